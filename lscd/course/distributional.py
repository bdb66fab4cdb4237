"""Word vectors from a tagged corpus: what counts as context, how to weight it, how to compare."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from lscd.course.dependencies import Tagged, lemma
from lscd.data.builder import CorpusBuilder
from lscd.data.corpus import Corpus
from lscd.errors import LscdError, did_you_mean
from lscd.spaces.counts import count_space, ppmi_space, tally
from lscd.spaces.vectors import nearest, reciprocal, row_cosines, row_lengths

Matrix: TypeAlias = sparse.csr_array


class Vectors(NamedTuple):
    """A row for each word and a column for each context."""

    matrix: Matrix
    words: pd.Index
    contexts: pd.Index

    def rows(self, words: Iterable[str]) -> Matrix:
        return self.matrix[[self._row(word) for word in words]]

    def _row(self, word: str) -> int:
        if word not in self.words or not self._has_contexts(self.words.get_loc(word)):
            hint = did_you_mean(word, self.words.drop(word, errors="ignore"))
            raise LscdError(f"This space has no contexts for {word!r}.{hint}")
        return self.words.get_loc(word)

    def _has_contexts(self, row: int) -> bool:
        return self.matrix.indptr[row] < self.matrix.indptr[row + 1]

    def top_contexts(self, word: str, count: int = 8) -> list[str]:
        weights = pd.Series(self.rows([word]).toarray()[0], self.contexts)
        return list(weights[weights > 0].nlargest(count).index)

    def neighbours(self, word: str, count: int = 8) -> list[str]:
        return list(self.words[nearest(self.matrix, self._row(word), count)])


def lemmatised(sentences: Iterable[Tagged]) -> Corpus:
    """The dictionary forms of a tagged text, without punctuation and numbers."""
    builder = CorpusBuilder()
    for sentence in sentences:
        builder.add(lemma(word, tag) for word, tag in sentence if word[0].isalpha())
    return builder.build()


def window_vectors(
    corpus: Corpus, window: int, stop: Collection[str] = (), min_count: int = 5
) -> Vectors:
    """Counts of the words within `window` places, once stop words and rare words are gone."""
    words = pd.Index(corpus.words)
    kept = (corpus.sentences.counts >= min_count) & ~words.isin(stop)
    text = corpus.sentences.recode(np.where(kept, np.cumsum(kept) - 1, -1), kept.sum())
    return Vectors(count_space(text, window), words[kept], words[kept])


def dependency_vectors(triples: Iterable[tuple[str, str, str]], words: pd.Index) -> Vectors:
    """Counts of (relation, other word), for both ends of each link."""
    ends = [
        end
        for relation, head, dependent in triples
        for end in ((head, f"{relation}: {dependent}"), (dependent, f"{relation} of: {head}"))
    ]
    table = pd.DataFrame(ends, columns=["word", "context"])
    table = table[table.word.isin(words)]
    columns, contexts = pd.factorize(table.context)
    cells = words.get_indexer(table.word) * len(contexts) + columns
    return Vectors(tally(cells, (len(words), len(contexts))), words, contexts)


def binary(counts: Matrix) -> Matrix:
    return counts.sign()


def probability(counts: Matrix) -> Matrix:
    """P(context | word): each row divided by its sum."""
    return Matrix(counts * reciprocal(counts.sum(axis=1))[:, None])


WEIGHTS = {"binary": binary, "count": Matrix.copy, "probability": probability, "PPMI": ppmi_space}


def weighted(vectors: Vectors, weight: str) -> Vectors:
    return vectors._replace(matrix=WEIGHTS[weight](vectors.matrix))


def manhattan(v: Matrix, w: Matrix) -> np.ndarray:
    return abs(v - w).sum(axis=1)


def euclidean(v: Matrix, w: Matrix) -> np.ndarray:
    return row_lengths(v - w)


def dot_product(v: Matrix, w: Matrix) -> np.ndarray:
    return (v * w).sum(axis=1)


# A distance is negated, so that more always means more alike.
COMPARISONS = {
    "Manhattan": lambda v, w: -manhattan(v, w),
    "Euclidean": lambda v, w: -euclidean(v, w),
    "dot product": dot_product,
    "cosine": row_cosines,
}


def pair_scores(vectors: Vectors, pairs: pd.MultiIndex, comparison: str = "cosine") -> np.ndarray:
    """How alike the two words of each pair are."""
    first, second = (vectors.rows(side) for side in zip(*pairs, strict=True))
    return COMPARISONS[comparison](first, second)
