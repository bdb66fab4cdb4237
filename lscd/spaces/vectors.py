"""Arithmetic that is the same for sparse and dense spaces."""

from typing import TypeAlias

import numpy as np
from scipy import sparse

Space: TypeAlias = np.ndarray | sparse.csr_array


def row_lengths(space: Space) -> np.ndarray:
    """The Euclidean length of each row."""
    if isinstance(space, np.ndarray):
        return np.sqrt(np.einsum("ij,ij->i", space, space))
    squares = sparse.csr_array((space.data**2, space.indices, space.indptr), space.shape)
    return np.sqrt(squares @ np.ones(space.shape[1], space.dtype))


def reciprocal(values: np.ndarray) -> np.ndarray:
    """1 / x, and 0 where x is 0."""
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def unit_rows(space: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1; rows of zeros stay as they are."""
    return space * reciprocal(row_lengths(space))[:, None]


def row_cosines(first: Space, second: Space) -> np.ndarray:
    """The cosine of each row with the same row of the other matrix; NaN for a row of zeros."""
    first, second = first.astype(np.float64), second.astype(np.float64)
    with np.errstate(invalid="ignore"):
        return (first * second).sum(axis=1) / (row_lengths(first) * row_lengths(second))


def similarities(space: Space, rows: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The cosine of each of these rows with every row, given the lengths of all rows."""
    scale = reciprocal(lengths)
    if isinstance(space, np.ndarray):
        cosines = (space[rows] * scale[rows, None]) @ space.T
    else:
        cosines = np.ascontiguousarray((space @ (space[rows].T.toarray("C") * scale[rows])).T)
    cosines *= scale
    return cosines


def highest(values: np.ndarray, count: int) -> np.ndarray:
    """The columns of the `count` highest values in each row, in no order."""
    count = min(count, values.shape[1])
    return np.array([np.argpartition(row, -count)[-count:].copy() for row in values])


def nearest(space: Space, row: int, count: int) -> np.ndarray:
    """The rows most like this one, nearest first, without the row itself."""
    cosines = similarities(space, np.array([row]), row_lengths(space))[0]
    order = np.argsort(-cosines, kind="stable")
    return order[(order != row) & (cosines[order] > 0)][:count]
