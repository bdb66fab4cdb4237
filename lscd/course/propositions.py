"""The treebank sample with PropBank's roles, cut down to what a parser could have produced."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from nltk.corpus import propbank, treebank
from nltk.corpus.reader.propbank import PropbankPointer
from nltk.tree import Tree

Span: TypeAlias = tuple[int, int]  # The first word of a phrase, and the one after its last.
Roles: TypeAlias = dict[Span, str]
EMPTY = "-NONE-"
PUNCTUATION = {",", ".", ":", "``", "''"}


class Sentence(NamedTuple):
    """A tree, and for the position of each predicate the roles of its arguments."""

    file: int
    tree: Tree
    propositions: dict[int, Roles]


def bare(tree: Tree) -> Tree | None:
    """A tree without empty elements and without function tags, such as the SBJ of NP-SBJ."""
    if isinstance(tree[0], str):
        return None if tree.label() == EMPTY else Tree(tree.label(), [tree[0]])
    children = list(filter(None, map(bare, tree)))
    return Tree(re.split("[-=|]", tree.label())[0], children) if children else None


def _pieces(pointer: PropbankPointer) -> Iterator[PropbankPointer]:
    if hasattr(pointer, "pieces"):
        for piece in pointer.pieces:
            yield from _pieces(piece)
    else:
        yield pointer


def _roles(tree: Tree, arguments: list[tuple[PropbankPointer, str]]) -> Roles:
    """The overt phrases of each argument. Positions skip empty elements, as `bare` does."""
    tags = [tag for _, tag in tree.pos()]
    roles = {}
    for pointer, label in arguments:
        role = label if label.startswith("ARGM") else label[:4]  # ARG2-to is ARG2.
        for piece in _pieces(pointer):
            own = tags[piece.wordnum : piece.wordnum + len(piece.select(tree).leaves())]
            if set(own) - PUNCTUATION - {EMPTY}:
                start = piece.wordnum - tags[: piece.wordnum].count(EMPTY)
                roles[start, start + len(own) - own.count(EMPTY)] = role
    return roles


def read_sentences() -> list[Sentence]:
    """Every sentence of the treebank sample. PropBank covers more files than the sample has."""
    files = set(treebank.fileids())
    instances = defaultdict(list)
    for instance in takewhile(lambda instance: instance.fileid in files, propbank.instances()):
        instances[instance.fileid, instance.sentnum].append(instance)
    sentences = []
    for name in sorted(files):
        for number, tree in enumerate(treebank.parsed_sents(name)):
            tags = [tag for _, tag in tree.pos()]
            propositions = {
                each.wordnum - tags[: each.wordnum].count(EMPTY): _roles(tree, each.arguments)
                for each in instances[name, number]
            }
            sentences.append(Sentence(int(name[4:8]), bare(tree), propositions))
    return sentences


def split(sentences: list[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """Sentences to train on, and those of every fifth file to test on."""
    return [s for s in sentences if s.file % 5], [s for s in sentences if not s.file % 5]
