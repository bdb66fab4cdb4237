"""Making the two periods' vectors comparable."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lscd.spaces.counts import used_columns
from lscd.spaces.reduced import random_vectors
from lscd.spaces.vectors import Space, unit_rows


class Pair(NamedTuple):
    """Two spaces with the same axes, and the row of each scored word in each of them."""

    old: Space
    new: Space
    old_rows: np.ndarray
    new_rows: np.ndarray


def already_aligned(old: Space, new: Space, words: np.ndarray) -> Pair:
    """For spaces that share their axes from the start, as under vector initialisation."""
    return Pair(old, new, words, words)


def column_intersection(old: sparse.csr_array, new: sparse.csr_array, words: np.ndarray) -> Pair:
    """Keep the context words that both periods have."""
    shared = np.flatnonzero(used_columns(old) & used_columns(new))
    return Pair(old[:, shared], new[:, shared], words, words)


def shared_random_vectors(
    old: sparse.csr_array, new: sparse.csr_array, words: np.ndarray, dimensions: int, seed: int
) -> Pair:
    """Project both count matrices with one random matrix over their shared context words."""
    projection = random_vectors(used_columns(old) & used_columns(new), dimensions, [seed])
    return Pair((old @ projection).toarray(), (new @ projection).toarray(), words, words)


def centred(space: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1, less their mean. Absent words stay zero."""
    space, present = unit_rows(space), space.any(axis=1, keepdims=True)
    mean = space.sum(axis=0, dtype=np.float64) / present.sum()
    return np.subtract(space, mean.astype(space.dtype), out=space, where=present)


def orthogonal_procrustes(old: np.ndarray, new: np.ndarray, words: np.ndarray) -> Pair:
    """Rotate period 1 onto period 2, as closely as possible over all shared words."""
    old, new = centred(old), centred(new)
    # A word that either period lacks is a row of zeros, and adds nothing to this product.
    left, _, right = np.linalg.svd(old.T @ new)
    return Pair(old @ (left @ right), new, words, words)


def word_injection(space: Space, words: np.ndarray) -> Pair:
    """In the one space of an injected text, the renamed forms are the last rows."""
    return Pair(space, space, np.arange(space.shape[0] - len(words), space.shape[0]), words)
