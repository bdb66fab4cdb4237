"""A vector for each use of a word, made from the words around it. It needs no neural model."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lscd.data.corpus import Corpus, Sentences
from lscd.errors import TooSmall
from lscd.limits import require_memory
from lscd.spaces.counts import count_space, ppmi_space
from lscd.spaces.reduced import svd_space
from lscd.spaces.sizes import counting_memory
from lscd.spaces.vectors import unit_rows

FEWEST_WORDS, CONTEXT_WORDS = 15, 20_000
FUNCTION_WORD_SHARE = 1e-3  # A word with this share of all tokens counts half as a context.


class Embedding(NamedTuple):
    """Word id `i` has the vector `vectors[rows[i]]`. The last one is zero, for rare words."""

    rows: np.ndarray
    vectors: np.ndarray


def pooled_embedding(
    corpus: Corpus, min_count: int, window: int, dimensions: int, seed: int
) -> Embedding:
    """One PPMI-SVD space for the whole text. It never sees the periods, so needs no alignment."""
    text = corpus.sentences
    known = np.argsort(-text.counts, kind="stable")[:CONTEXT_WORDS]
    known = known[text.counts[known] >= min_count]
    if len(known) < FEWEST_WORDS:
        raise TooSmall(
            f"The corpus is too small: it has {len(known)} words seen {min_count} times or more, "
            f"and word vectors need {FEWEST_WORDS}."
        )
    require_memory(counting_memory(text.counts[known], window))
    rows = np.full(text.vocabulary_size, -1, np.int32)
    rows[known] = np.arange(len(known))
    ppmi = ppmi_space(count_space(text.recode(rows, len(known)), window))
    vectors = unit_rows(svd_space(ppmi, dimensions, seed, iterations=3))
    shares = text.counts[known] / text.counts[known].sum()
    vectors -= shares @ vectors
    vectors *= (FUNCTION_WORD_SHARE / (FUNCTION_WORD_SHARE + shares))[:, None]
    rows[rows < 0] = len(known)
    return Embedding(rows, np.vstack([vectors, np.zeros_like(vectors[:1])]))


def neighbouring_tokens(
    tokens: np.ndarray, positions: np.ndarray, start: np.ndarray, end: np.ndarray, width: int
) -> np.ndarray:
    """A row of word ids around each position; -1 outside its bounds and for the word itself."""
    around = positions[:, None] + np.r_[-width:0, 1 : width + 1]
    words = np.asarray(tokens).take(around, mode="clip")
    inside = (around >= start[:, None]) & (around < end[:, None])
    return np.where(inside & (words != tokens[positions][:, None]), words, -1)


def sentence_contexts(text: Sentences, positions: np.ndarray, width: int) -> np.ndarray:
    """The words around each position, within its sentence."""
    sentences = text.sentence_of(positions)
    bounds = text.offsets[sentences], text.offsets[sentences + 1]
    return neighbouring_tokens(text.tokens, positions, *bounds, width)


def context_vectors(contexts: np.ndarray, embedding: Embedding) -> np.ndarray:
    """For each row of context words, the direction of the sum of their vectors."""
    present = contexts >= 0
    bags = sparse.csr_array(
        (
            np.ones(present.sum(), np.float32),
            np.asarray(embedding.rows)[contexts[present]],
            np.r_[0, np.cumsum(present.sum(axis=1))].astype(np.int32),
        ),
        shape=(len(contexts), len(embedding.vectors)),
    )
    return unit_rows(bags @ np.asarray(embedding.vectors))
