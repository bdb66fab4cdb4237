"""The sparse spaces: co-occurrence counts and PPMI."""

import numpy as np
from scipy import sparse

from lscd.data.corpus import CHUNK, Sentences

SMOOTHING = 0.75


def count_space(text: Sentences, window: int) -> sparse.csr_array:
    """How often each word stands within `window` tokens of each other word, in one sentence."""
    size = text.vocabulary_size
    rightward = sparse.csr_array((size, size), dtype=np.float32)
    for chunk in text.chunks():
        tokens = chunk.tokens.astype(np.int64)
        sentence = np.repeat(np.arange(len(chunk), dtype=np.int32), chunk.lengths)
        pairs = [
            (tokens[:-gap] * size + tokens[gap:])[sentence[:-gap] == sentence[gap:]]
            for gap in range(1, window + 1)
        ]
        rightward += tally(np.concatenate(pairs), (size, size))
    return rightward + rightward.T


def tally(cells: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix that counts how often each cell, coded `row * columns + column`, is listed."""
    cells, counts = np.unique(cells, return_counts=True)
    row_starts = np.searchsorted(cells, np.arange(shape[0] + 1) * shape[1])
    columns = (cells % shape[1]).astype(np.int32)
    return sparse.csr_array(
        (counts.astype(np.float32), columns, row_starts.astype(np.int32)), shape
    )


def ppmi_space(
    counts: sparse.csr_array, shift: int = 1, totals: np.ndarray | None = None
) -> sparse.csr_array:
    """max(0, ln(P(context | word) / smoothed P(context)) - ln shift), cell by cell."""
    if totals is None:  # They are given when `counts` holds only some words' rows.
        totals = column_totals(counts)
    word_totals = counts.sum(axis=1).astype(np.float32)
    smoothed = totals**SMOOTHING
    expected = (shift * smoothed / smoothed.sum()).astype(np.float32)
    ppmi = counts.copy()
    ppmi.data /= np.repeat(word_totals, np.diff(counts.indptr))
    ppmi.data /= expected[counts.indices]
    np.log(np.maximum(ppmi.data, 1, out=ppmi.data), out=ppmi.data)
    ppmi.eliminate_zeros()
    return ppmi


def column_totals(space: sparse.csr_array) -> np.ndarray:
    """Summed in double precision, but without a copy of the whole matrix in it."""
    totals = np.zeros(space.shape[1])
    for at in range(0, space.nnz, CHUNK):
        totals += np.bincount(
            space.indices[at : at + CHUNK], space.data[at : at + CHUNK], len(totals)
        )
    return totals


def used_columns(space: sparse.csr_array) -> np.ndarray:
    """Which context words occur at all."""
    used = np.zeros(space.shape[1], bool)
    used[space.indices] = True
    return used
