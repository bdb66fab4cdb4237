"""How far a word moved. Each measure gives one score a word, or NaN where it has none."""

import numpy as np
from scipy import sparse, special

from lscd.alignment import Pair
from lscd.spaces.counts import used_columns
from lscd.spaces.vectors import highest, row_cosines, row_lengths, similarities

BATCH = 128  # Words whose neighbours are sought at once.


def cosine_distance(pair: Pair) -> np.ndarray:
    """CD: one minus the cosine of a word's two vectors."""
    return 1 - row_cosines(pair.old[pair.old_rows], pair.new[pair.new_rows])


def neighbourhood_distance(pair: Pair, neighbours: int) -> np.ndarray:
    """LND: the cosine distance of a word's similarities to its neighbours from both periods."""
    old_lengths, new_lengths = row_lengths(pair.old), row_lengths(pair.new)
    in_both = (old_lengths > 0) & (new_lengths > 0)
    distances = []
    for start in range(0, len(pair.old_rows), BATCH):
        old_rows, new_rows = (rows[start : start + BATCH] for rows in pair[2:])
        old = similarities(pair.old, old_rows, old_lengths)
        new = similarities(pair.new, new_rows, new_lengths)
        near = np.sort(np.hstack([highest(old, neighbours), highest(new, neighbours)]))
        counted = in_both[near] & (near != old_rows[:, None]) & (near != new_rows[:, None])
        counted[:, 1:] &= near[:, 1:] != near[:, :-1]  # A neighbour in both periods counts once.
        old, new = (np.take_along_axis(cosines, near, 1) * counted for cosines in (old, new))
        distances.append(1 - row_cosines(old, new))
    return np.concatenate(distances)


def log_frequency(frequencies: np.ndarray, words: np.ndarray) -> np.ndarray:
    """For FD: log2 of a word's share of all tokens."""
    return np.log2(frequencies[words] / frequencies.sum())


def log_context_types(counts: sparse.csr_array, words: np.ndarray) -> np.ndarray:
    """For TD: log2 of the share of the vocabulary that a word occurs with."""
    return np.log2(np.diff(counts.indptr)[words] / used_columns(counts).sum())


def context_entropy(counts: sparse.csr_array, words: np.ndarray) -> np.ndarray:
    """For HD: the entropy of a word's contexts, as a share of the most that it could be."""
    rows = counts[words].astype(np.float64)
    types = np.diff(rows.indptr)
    rows.data = special.entr(rows.data / np.repeat(rows.sum(axis=1), types))
    with np.errstate(invalid="ignore"):
        return rows.sum(axis=1) / np.log(types)
