"""Time in bins, and what shuffled dates would put into them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lscd.data.corpus import Corpus
from lscd.data.dates import spell_year, spell_years
from lscd.errors import LscdError

ROUND_WIDTHS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 10_000)
SHUFFLES, SIGNIFICANCE = 499, 0.03


class Timeline(NamedTuple):
    """Only bins that hold text are kept. Two undated periods are the times 1 and 2."""

    dated: bool
    first: np.ndarray  # The earliest and latest time that each bin can hold.
    last: np.ndarray
    times: np.ndarray  # Of each sentence.
    bins: np.ndarray

    @property
    def labels(self) -> list[str]:
        if not self.dated:
            return ["period 1", "period 2"]
        return list(map(spell_years, self.first, self.last))

    @property
    def middles(self) -> np.ndarray:
        return (self.first + self.last) / 2

    def start_of(self, index: int) -> str:
        return spell_year(self.first[index]) if self.dated else self.labels[index]


def timeline_of(corpus: Corpus, about: int) -> Timeline:
    """About so many bins, of a round number of years each."""
    years = np.unique(corpus.years)
    dated = len(years) > 1 and not np.isnan(years).any()
    times = corpus.years[corpus.documents] if dated else corpus.periods.astype(float)
    points = np.unique(times)
    if len(points) < 2:
        raise LscdError("All the texts have one date, so there is no time to follow a word over.")
    width = next(w for w in ROUND_WIDTHS if len(points) <= about or np.ptp(points) <= about * w)
    starts, bins = np.unique(times // width * width, return_inverse=True)
    first, last = np.maximum(starts, points[0]), np.minimum(starts + width - 1, points[-1])
    return Timeline(dated, first, last, times.astype(np.float32), bins.astype(np.int8))


def by_bin(corpus: Corpus, timeline: Timeline) -> Corpus:
    """The corpus with a period for each bin."""
    return replace(corpus, periods=timeline.bins + 1)


def in_halves(corpus: Corpus, timeline: Timeline) -> Corpus:
    """The corpus in two periods of about equal size."""
    sizes = np.cumsum(np.bincount(timeline.bins, corpus.sentences.lengths))
    last_early = np.abs(sizes[:-1] - sizes[-1] / 2).argmin()
    return replace(corpus, periods=(1 + (timeline.bins > last_early)).astype(np.int8))


def binned_totals(rows: np.ndarray, bins: np.ndarray, size: int, seed: int) -> np.ndarray:
    """Documents' rows summed by bin: as they are dated, then once for each shuffle of the dates."""
    rng, flat = np.random.default_rng(seed), rows.reshape(len(rows), -1)
    ones, columns = np.ones(len(rows), rows.dtype), np.arange(len(rows) + 1)
    totals = [
        sparse.csc_array(
            (ones, rng.permutation(bins) if shuffle else bins, columns), (size, len(rows))
        )
        @ flat
        for shuffle in range(SHUFFLES + 1)
    ]
    return np.reshape(totals, (SHUFFLES + 1, size, *rows.shape[1:]))


def before_and_after(totals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each border between bins, the totals on either side of it."""
    return totals.cumsum(axis=1)[:, :-1], totals[:, ::-1].cumsum(axis=1)[:, -2::-1]
