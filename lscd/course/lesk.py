"""Choosing a sense by the words that its dictionary entry shares with the context."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeVar

from nltk.corpus.reader.wordnet import Synset

from lscd.course.lexicon import content_words

Sense = TypeVar("Sense")


@cache
def signature(sense: Synset) -> set[str]:
    """The content words of a sense's gloss and examples."""
    return content_words(" ".join([sense.definition(), *sense.examples()]))


def overlaps(signatures: Mapping[Sense, set[str]], context: set[str]) -> dict[Sense, set[str]]:
    """What each sense has in common with the context."""
    return {sense: words & context for sense, words in signatures.items()}


def simplified_lesk(signatures: Mapping[Sense, set[str]], context: set[str]) -> list[Sense]:
    """The senses that share most with the context: several if they tie, in dictionary order."""
    shared = overlaps(signatures, context)
    most = max(map(len, shared.values()))
    return [sense for sense, words in shared.items() if len(words) == most]


def original_lesk(
    signatures: Mapping[Sense, set[str]], neighbours: Iterable[set[str]]
) -> list[Sense]:
    """The same, with the signatures of the neighbouring words' senses as the context."""
    return simplified_lesk(signatures, set().union(*neighbours))
