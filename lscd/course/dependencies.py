"""Grammatical relations between words, read off part-of-speech tags with patterns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import pandas as pd
from nltk.corpus import brown, dependency_treebank

from lscd.course.lexicon import base_form

Tagged: TypeAlias = Sequence[tuple[str, str]]

# One letter for each kind of word, from the tags of either Brown or the Penn Treebank.
_LETTERS = {
    "NNP|NP": "m",
    "NN.?\\$|AT|DT|AP|CD|OD|PP\\$|PRP\\$": "d",
    "NN": "n",
    "VBN": "e",
    "VB": "v",
    "JJ": "a",
    "RB": "r",
    "IN": "p",
    "CC": "c",
    "MD|BE|HV|DO": "x",
}
_WORDNET_POS = {"n": "n", "v": "v", "e": "v", "a": "a", "r": "r"}
# d determiner, a adjective, n noun, m name, v verb, e participle, x auxiliary, r adverb,
# p preposition, c conjunction. The last noun of a run is its head.
PATTERNS = {
    "object": "(?P<head>[ve])d*[anm]*(?P<dependent>n)(?![nm])",
    "subject": "(?<![pdanm])d*[anm]*(?P<dependent>n)r?(?P<head>v)",
    "adjective": "(?P<dependent>a)a*n*(?P<head>n)(?![nm])",
    "compound": "(?P<dependent>n)(?P<head>n)(?![nm])",
    "preposition": "(?P<head>[nve])pd*[anm]*(?P<dependent>n)(?![nm])",
    "conjunct": "(?P<head>[nav])c(?P<dependent>(?P=head))(?![nm])",
}


class Link(NamedTuple):
    relation: str
    head: int
    dependent: int


@cache
def letter(tag: str) -> str:
    return next((kind for tags, kind in _LETTERS.items() if re.match(tags, tag)), ".")


def links(sentence: Tagged) -> Iterator[Link]:
    """Every match of every pattern, with words given by their positions."""
    letters = "".join(letter(tag) for _, tag in sentence)
    for relation, pattern in PATTERNS.items():
        for match in re.finditer(f"(?={pattern})", letters):  # Matches may overlap.
            yield Link(relation, match.start("head"), match.start("dependent"))


def lemma(word: str, tag: str) -> str:
    pos = _WORDNET_POS.get(letter(tag))
    return base_form(word, pos) if pos else word.lower()


def triples(sentences: Iterable[Tagged]) -> list[tuple[str, str, str]]:
    """(relation, head, dependent) for each link, with words in their dictionary forms."""
    return [
        (relation, lemma(*sentence[head]), lemma(*sentence[dependent]))
        for sentence in sentences
        for relation, head, dependent in links(sentence)
    ]


def noun_counts(sentences: Iterable[Tagged]) -> Counter[str]:
    """How often each common noun occurs."""
    return Counter(lemma(w, tag) for s in sentences for w, tag in s if letter(tag) == "n")


@cache
def brown_texts() -> list[list[Tagged]]:
    """The 500 texts of the Brown corpus, each a list of tagged sentences."""
    return [list(brown.tagged_sents(name)) for name in brown.fileids()]


def pattern_precision() -> pd.DataFrame:
    """How many of each pattern's links the dependency treebank confirms."""
    rows = []
    for graph in dependency_treebank.parsed_sents():
        nodes = [graph.nodes[position] for position in range(1, len(graph.nodes))]
        above = {i: node["head"] - 1 for i, node in enumerate(nodes)}
        for relation, head, dependent in links([(node["word"], node["tag"]) for node in nodes]):
            if relation == "preposition":  # The treebank hangs the noun from the preposition.
                right = above.get(above[dependent]) == head
            elif relation == "conjunct":  # Either conjunct may be the head.
                right = above[dependent] == head or above[head] == dependent
            else:
                right = above[dependent] == head
            rows.append((relation, right))
    table = pd.DataFrame(rows, columns=["relation", "right"])
    return table.groupby("relation").right.agg(links="size", precision="mean")
