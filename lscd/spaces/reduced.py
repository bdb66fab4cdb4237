"""Dense spaces made from sparse ones: truncated SVD and random indexing."""

import numpy as np
from scipy import sparse

from lscd.spaces.counts import used_columns

POWER_ITERATIONS = 5


def svd_space(
    ppmi: sparse.csr_array, dimensions: int, seed: int, iterations: int = POWER_ITERATIONS
) -> np.ndarray:
    """The leading left singular vectors, not weighted by their singular values."""
    from sklearn.utils.extmath import randomized_svd

    rows, columns = np.flatnonzero(np.diff(ppmi.indptr)), np.flatnonzero(used_columns(ppmi))
    left, _, _ = randomized_svd(
        ppmi[rows][:, columns],
        dimensions,
        n_iter=iterations,
        transpose=False,
        random_state=seed,
    )
    space = np.zeros((ppmi.shape[0], dimensions), np.float32)
    space[rows, : left.shape[1]] = left
    return space


def random_vectors(contexts: np.ndarray, dimensions: int, seed: list[int]) -> sparse.csr_array:
    """A very sparse vector of 1, 0 and -1 for each context word that is marked True."""
    rng = np.random.default_rng(seed)
    rows = np.flatnonzero(contexts).astype(np.int32)
    cells = len(rows) * dimensions
    filled = rng.choice(cells, rng.binomial(cells, max(len(rows), 1) ** -0.5), replace=False)
    signs = rng.choice(np.array([-1, 1], np.float32), len(filled))
    where = rows[filled // dimensions], (filled % dimensions).astype(np.int32)
    return sparse.csr_array((signs, where), shape=(len(contexts), dimensions))


def random_indexing_space(counts: sparse.csr_array, dimensions: int, seed: list[int]) -> np.ndarray:
    """Each word as the sum of the random vectors of its context words."""
    return (counts @ random_vectors(used_columns(counts), dimensions, seed)).toarray()
