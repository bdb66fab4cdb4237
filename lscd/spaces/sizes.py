"""Estimates of the room that spaces take, from word counts alone, before any is built."""

import numpy as np

CELL, NUMBER = 8, 4  # Bytes of a sparse cell with its column, and of a dense number or a token.
SPARSE_COPIES = 2.5  # A stored matrix, one made from it, and what is needed on the way.


def expected_cells(counts: np.ndarray, window: int) -> float:
    """The filled cells of a count matrix if words fell at random. Real text fills fewer."""
    counts = counts[counts > 0]
    bands = (4 * np.log2(counts)).astype(int)
    words = np.bincount(bands)
    typical = np.bincount(bands, counts) / np.maximum(words, 1)
    meetings = 2 * window * np.outer(typical, typical) / counts.sum()
    return float(words @ -np.expm1(-meetings) @ words)


def counting_memory(counts: np.ndarray, window: int) -> float:
    """The bytes held at once in counting a text with these word counts, or in using the result."""
    return SPARSE_COPIES * CELL * expected_cells(counts, window) + NUMBER * int(counts.sum())
