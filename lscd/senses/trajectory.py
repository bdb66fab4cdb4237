"""A word's path through time, whatever its senses: how far it moves, when, and towards what."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lscd import comparison
from lscd.senses.timeline import SIGNIFICANCE, before_and_after, binned_totals
from lscd.spaces.vectors import unit_rows

FEWEST_USES = 5  # On each side of a comparison.


class Trajectory(NamedTuple):
    """`distances` has, for each bin, its shift from all earlier uses and the shuffled band."""

    distances: pd.DataFrame
    change_point: int | None  # The first bin after the change.
    p_value: float


def trace(
    vectors: np.ndarray, units: np.ndarray, bins: np.ndarray, size: int, seed: int
) -> Trajectory:
    """From uses in the order of the text. Whole documents' dates are shuffled."""
    rows = comparison.summarise(vectors, units).astype(float)
    dates = bins[np.diff(units, prepend=-1) != 0]
    totals = binned_totals(rows, dates, size, seed)
    past, present = before_and_after(totals)[0], totals[:, 1:]
    enough = np.minimum(past[..., 0, -3], present[..., 0, -3]) >= FEWEST_USES
    shifts = pd.DataFrame(np.where(enough, comparison.similarities(past, present).shift, np.nan))
    band = shifts[1:].quantile([0.025, 0.975]).set_axis(["shuffled_low", "shuffled_high"])
    distances = band.T.assign(distance=shifts.iloc[0]).set_axis(range(1, size)).reindex(range(size))

    # The change point is the border that explains most of the variance among the uses.
    weighted = rows[..., :-2] / np.sqrt(rows[..., -3:-2])  # A long document is not many witnesses.
    explained = sum(
        (side[..., :-1] ** 2).sum(axis=(2, 3)) / np.maximum(side[..., 0, -1], 1e-9)
        for side in before_and_after(binned_totals(weighted, dates, size, seed))
    )
    best = np.max(explained, axis=1)
    p_value = float(np.mean(best >= best[0] * (1 - 1e-9)))
    border = int(np.argmax(explained, axis=1)[0])
    return Trajectory(distances, border + 1 if p_value <= SIGNIFICANCE else None, p_value)


def eras_of(bins: np.ndarray, most: int = 4, fewest_uses: int = 20) -> np.ndarray:
    """For each use, one of a few runs of whole bins with about equally many uses."""
    counts = np.bincount(bins)
    eras = max(2, min(most, len(bins) // fewest_uses))
    middles = (np.cumsum(counts) - counts / 2) / len(bins)
    return np.unique((middles * eras).astype(int)[bins], return_inverse=True)[1]


def lay_out(vectors: np.ndarray) -> np.ndarray:
    """Two coordinates for each vector: the plane that keeps most of their spread."""
    centred = unit_rows(vectors) - unit_rows(vectors).mean(axis=0)
    left, spread, _ = np.linalg.svd(centred, full_matrices=False)
    return (left * spread)[:, :2]
