"""Dense spaces made from sparse ones: truncated SVD and random indexing."""

import numpy as np
from scipy import sparse

from lscd.spaces.counts import used_columns

POWER_ITERATIONS, OVERSAMPLING = 5, 10
BAND = 4096  # Rows of the sparse matrix whose dense vectors fit in a processor's cache.
NEGLIGIBLE = 1e-7  # An eigenvalue, as a share of the largest, that is only rounding error.


def svd_space(
    ppmi: sparse.csr_array, dimensions: int, seed: int, iterations: int = POWER_ITERATIONS
) -> np.ndarray:
    """The leading left singular vectors, not weighted by their singular values.

    This is randomised SVD (Halko, Martinsson and Tropp 2011). Multiplying band by band, and
    factorising only small square matrices, makes it much faster than scikit-learn's.
    """
    rows = [slice(start, start + BAND) for start in range(0, ppmi.shape[0], BAND)]
    bands = [ppmi[each].tocsc() for each in rows]
    used = used_columns(ppmi)
    right = np.zeros((len(used), dimensions + OVERSAMPLING), np.float32)
    right[used] = np.random.RandomState(seed).normal(size=(used.sum(), right.shape[1]))
    for _ in range(iterations + 1):
        left = _orthonormal(np.vstack([band @ right for band in bands]))
        right = np.zeros((len(used), left.shape[1]), np.float32)
        for band, each in zip(bands, rows, strict=True):
            right += band.T @ left[each]
        lengths, axes = _principal_axes(right)
        right = right @ (axes / lengths)
    space = left @ axes[:, :dimensions]
    return np.pad(space, ((0, 0), (0, dimensions - space.shape[1])))


def _principal_axes(tall: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The singular values, largest first, and right singular vectors, up to the matrix's rank."""
    values, vectors = np.linalg.eigh((tall.T @ tall).astype(np.float64))
    kept = np.flatnonzero(values > NEGLIGIBLE * values.max(initial=0))[::-1]
    return np.sqrt(values[kept]).astype(np.float32), vectors[:, kept].astype(np.float32)


def _orthonormal(tall: np.ndarray) -> np.ndarray:
    lengths, axes = _principal_axes(tall)
    return tall @ (axes / lengths)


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
