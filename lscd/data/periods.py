"""From a corpus to the two pruned periods that the models see, and the words that they score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lscd.data.corpus import Corpus, Sentences
from lscd.data.dates import spell_year
from lscd.errors import LscdError

SAMPLE_MIN_COUNT = 30
MOST_FREQUENT_LEFT_OUT = 100
SMALLEST_SAMPLE = 30
Years = tuple[float, float]  # The first and the last.


@dataclass(frozen=True, eq=False)
class Periods:
    """Two periods over one vocabulary, most frequent word first."""

    words: np.ndarray
    old: Sentences
    new: Sentences

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def ids_of(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self.ids[word] for word in words], dtype=np.int64)

    @property
    def counts(self) -> np.ndarray:
        return np.stack([self.old.counts, self.new.counts])

    def counts_of(self, word: str) -> tuple[int, int]:
        index = self.ids.get(word)
        return (0, 0) if index is None else (self.old.counts[index], self.new.counts[index])


def period(periods: Periods, number: int) -> Sentences:
    """Period 1 or 2."""
    return periods.old if number == 1 else periods.new


def cut(corpus: Corpus, ranges: tuple[Years, Years]) -> Corpus:
    """A dated corpus with each sentence in the period whose years hold it, if any does."""
    inside = [(first <= corpus.years) & (corpus.years <= last) for first, last in ranges]
    for number, documents in enumerate(inside, 1):
        if not documents.any():
            raise LscdError(
                f"Period {number} is empty: no text is dated in it. The texts run from "
                f"{spell_year(corpus.years.min())} to {spell_year(corpus.years.max())}."
            )
    return replace(corpus, periods=np.select(inside, [1, 2]).astype(np.int8)[corpus.documents])


def count_words(corpus: Corpus) -> np.ndarray:
    """Each word's count in each period, neither of which may be empty."""
    counts = corpus.period_counts()
    for number, period_counts in enumerate(counts, 1):
        if not period_counts.any():
            raise LscdError(f"Period {number} is empty: it has no text.")
    return counts


def prune(corpus: Corpus, min_count: int, keep: Sequence[str] = ()) -> Periods:
    """In each period drop rare words, except `keep`, and then sentences left with one token."""
    protected = [corpus.ids[word] for word in keep if word in corpus.ids]
    size = len(corpus.words)
    pruned = []
    for number, counts in enumerate(count_words(corpus), 1):
        new_ids = np.where(counts >= min_count, np.arange(size), -1)
        new_ids[protected] = protected
        text = corpus.period(number).recode(new_ids, size)
        pruned.append(text.select(np.flatnonzero(text.lengths > 1)))

    total = pruned[0].counts + pruned[1].counts
    by_frequency = np.argsort(-total, kind="stable")[: np.count_nonzero(total)]
    ranks = np.full(size, -1)
    ranks[by_frequency] = np.arange(len(by_frequency))
    old, new = (text.recode(ranks, len(by_frequency)) for text in pruned)
    # Reading `counts` here stores them with the cached result.
    if not (old.counts.any() and new.counts.any()):
        raise LscdError(
            f"Period {2 if old.counts.any() else 1} is empty once words seen fewer than "
            f"{min_count} times and one-word sentences are dropped."
        )
    return Periods(corpus.words[by_frequency], old, new)


def draw_sample(periods: Periods, targets: Sequence[str], size: int, seed: int) -> list[str]:
    """Random words, well attested in both periods, that are neither targets nor the commonest."""
    eligible = np.minimum(periods.old.counts, periods.new.counts) > SAMPLE_MIN_COUNT
    eligible[:MOST_FREQUENT_LEFT_OUT] = False
    eligible[periods.ids_of([word for word in targets if word in periods.ids])] = False
    candidates = np.flatnonzero(eligible)
    if len(candidates) < SMALLEST_SAMPLE:
        raise LscdError(
            f"The corpus is too small: thresholds need {SMALLEST_SAMPLE} words, besides the "
            f"targets and the {MOST_FREQUENT_LEFT_OUT} most frequent, seen more than "
            f"{SAMPLE_MIN_COUNT} times in each period, and it has {len(candidates)} (in "
            f"{len(periods.old.tokens):,} and {len(periods.new.tokens):,} tokens)."
        )
    drawn = np.random.default_rng(seed).permutation(candidates)[:size]
    return list(periods.words[np.sort(drawn)])
