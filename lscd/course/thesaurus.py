"""Similarity of nouns, from their places in WordNet's taxonomy."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from math import log
from typing import TypeAlias

from nltk.corpus import wordnet as wn
from nltk.corpus.reader.wordnet import Synset

from lscd.course.lexicon import ancestors, senses

Counts: TypeAlias = Mapping[Synset, float]
Measure: TypeAlias = Callable[[Synset, Synset], float]


def subsumers(a: Synset, b: Synset) -> list[Synset]:
    """The concepts that both senses fall under."""
    return [concept for concept in ancestors(a) if concept in ancestors(b)]


def path_length(a: Synset, b: Synset) -> int:
    """The number of nodes on the shortest way up from one sense and down to the other."""
    return 1 + min(ancestors(a)[top] + ancestors(b)[top] for top in subsumers(a, b))


def path_similarity(a: Synset, b: Synset) -> float:
    return 1 / path_length(a, b)


def log_path_similarity(a: Synset, b: Synset) -> float:
    return log(path_similarity(a, b))


def concept_shares(noun: str) -> dict[Synset, float]:
    """One use of a noun, split evenly among its senses and credited to all above them."""
    shares: dict[Synset, float] = defaultdict(float)
    for sense in (candidates := wn.synsets(noun, "n")):
        for concept in ancestors(sense):
            shares[concept] += 1 / len(candidates)
    return shares


def concept_counts(nouns: Mapping[str, int]) -> dict[Synset, float]:
    """How often each concept is mentioned, given how often each noun is."""
    counts: dict[Synset, float] = defaultdict(float)
    for noun, count in nouns.items():
        for concept, share in concept_shares(noun).items():
            counts[concept] += count * share
    return dict(counts)


def information_content(concept: Synset, counts: Counts) -> float:
    """-log P(concept). One is added to each count, so that none is zero."""
    return log((counts[wn.synset("entity.n.01")] + 1) / (counts.get(concept, 0) + 1))


def lowest_common_subsumer(a: Synset, b: Synset, counts: Counts) -> Synset:
    """The most specific concept that both senses fall under."""
    return min(subsumers(a, b), key=lambda concept: counts.get(concept, 0))


def resnik_similarity(a: Synset, b: Synset, counts: Counts) -> float:
    return information_content(lowest_common_subsumer(a, b, counts), counts)


def lin_similarity(a: Synset, b: Synset, counts: Counts) -> float:
    total = information_content(a, counts) + information_content(b, counts)
    return 2 * resnik_similarity(a, b, counts) / total if total else 1.0


def word_similarity(first: str, second: str, measure: Measure) -> float:
    """Two nouns are as similar as their closest senses."""
    return max(measure(a, b) for a in senses(first, "n") for b in senses(second, "n"))
