"""Comparing a word's old uses with its new ones, whatever made their vectors.

Uses in one document share an author and a topic. So pairs within a document are never counted,
and documents, not uses, are what is shuffled or left out.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

SHUFFLES = 999
MOST_UNITS = 2048


class Similarities(NamedTuple):
    """Mean cosines of pairs of uses. The last axis has one for each view of the uses."""

    within: np.ndarray  # Both from one period, but from different documents.
    between: np.ndarray  # One from each period.
    scale: np.ndarray  # As `within`, but of all pairs: the squared length of a period's mean.

    @property
    def shifts(self) -> np.ndarray:
        """The share of what a period's uses have in common that the other period lacks."""
        return (self.within - self.between) / self.scale

    @property
    def shift(self) -> np.ndarray:
        return self.shifts.mean(axis=-1)


def summarise(vectors: np.ndarray, units: np.ndarray) -> np.ndarray:
    """For each run of equal `units`: the sum of its vectors, its size, and the square of each.

    `vectors` has the axes use, view, dimension. Rows of the result add up, so any selection of
    documents costs one sum, and no pair is ever formed.
    """
    starts = np.flatnonzero(np.diff(units, prepend=-1))
    sums = vectors if len(starts) == len(units) else np.add.reduceat(vectors, starts)
    rows = np.empty((*sums.shape[:2], sums.shape[2] + 3), vectors.dtype)
    rows[..., :-3], rows[..., -3] = sums, np.diff(starts, append=len(units))[:, None]
    rows[..., -2], rows[..., -1] = _dot(sums, sums), rows[..., -3] ** 2
    return rows


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", first, second)


def similarities(old: np.ndarray, new: np.ndarray) -> Similarities:
    """From the summed rows of `summarise` for each period; NaN if one has a single document."""
    within, scale = [], []
    with np.errstate(divide="ignore", invalid="ignore"):
        for period in (old, new):
            square, size = _dot(period[..., :-3], period[..., :-3]), period[..., -3]
            pairs = size**2 - period[..., -1]
            within.append(np.where(pairs > 0, (square - period[..., -2]) / pairs, np.nan))
            scale.append(square / size**2)
        between = _dot(old[..., :-3], new[..., :-3]) / (old[..., -3] * new[..., -3])
    return Similarities((within[0] + within[1]) / 2, between, (scale[0] + scale[1]) / 2 + 1e-12)


def standard_error(old: np.ndarray, new: np.ndarray) -> float:
    """Of the shift, by leaving out one document at a time (the jackknife)."""
    totals = old.sum(axis=0), new.sum(axis=0)
    without = similarities(totals[0] - old, totals[1]), similarities(totals[0], totals[1] - new)
    return float(np.sqrt(sum((len(each.shift) - 1) * each.shift.var() for each in without)))


@cache
def _tickets(seed: int) -> np.ndarray:
    order = np.tile(np.arange(MOST_UNITS, dtype=np.int32), (SHUFFLES, 1))
    return np.random.default_rng(seed).permuted(order, axis=1)


def shuffled_shifts(old: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
    """The shift each time that the documents are dealt out to the two periods anew."""
    both = np.vstack([old, new])
    tickets = _tickets(seed)[:, : len(both)]
    first = tickets < np.partition(tickets, len(old))[:, len(old), None]
    dealt = np.tensordot(first.astype(both.dtype), both, 1)
    return similarities(dealt, both.sum(axis=0) - dealt).shift


def p_value(observed: float, shuffled: np.ndarray) -> float:
    """How often chance does as well as what was observed, which counts as one of the shuffles."""
    return (1 + np.count_nonzero(shuffled >= observed - 1e-6)) / (1 + len(shuffled))
