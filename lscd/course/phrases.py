"""A parse tree in which each phrase knows its parent, its words and its head."""

from collections.abc import Iterator
from functools import cached_property

from nltk.tree import Tree

from lscd.course.propositions import PUNCTUATION, Span

# For each kind of phrase: from which end to search, and the labels that may head it, best first.
_HEADS = {
    "NP": (-1, ["NN", "PRP", "NP", "CD", "JJ", "QP"]),
    "VP": (1, ["VP", "VB", "MD"]),
    "PP": (1, ["IN", "TO", "VB", "PP"]),
    "S": (1, ["VP", "S"]),
    "SINV": (1, ["VP", "VB"]),
    "SBAR": (1, ["IN", "WH", "S"]),
    "ADJP": (-1, ["JJ", "VB"]),
    "ADVP": (-1, ["RB"]),
}


class Phrase:
    def __init__(self, tree: Tree, parent: "Phrase | None" = None, start: int = 0) -> None:
        self.label: str = tree.label()
        self.parent = parent
        self.children: list[Phrase] = []
        self.word: str = tree[0].lower() if isinstance(tree[0], str) else ""
        end = start + bool(self.word)
        for child in [] if self.word else tree:
            self.children.append(Phrase(child, self, end))
            end = self.children[-1].span[1]
        self.span: Span = (start, end)

    def __iter__(self) -> Iterator["Phrase"]:
        """This phrase and all within it."""
        yield self
        for child in self.children:
            yield from child

    @cached_property
    def words(self) -> list["Phrase"]:
        return [self] if self.word else [word for child in self.children for word in child.words]

    @cached_property
    def upward(self) -> list["Phrase"]:
        """This phrase, its parent, and so on to the root."""
        return [self, *(self.parent.upward if self.parent else [])]

    @cached_property
    def sisters(self) -> list["Phrase"]:
        family = self.parent.children if self.parent else []
        return [other for other in family if other is not self and other.label not in PUNCTUATION]

    @cached_property
    def head(self) -> "Phrase":
        """The word that the phrase is about: *window* in *the old window of the shed*."""
        if self.word:
            return self
        direction, labels = _HEADS.get(self.label, (-1, []))
        for label in labels:
            for child in self.children[:: 1 if label == "NP" else direction]:
                if child.label.startswith(label):
                    return child.head
        return self.children[::direction][0].head
