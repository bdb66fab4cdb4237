"""What it takes to judge a word: its neighbours, collocates and sentences in each period."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from lscd.data.corpus import Corpus
from lscd.data.uses import Quotation, independent_units, quote, sample_uses
from lscd.spaces.contexts import sentence_contexts
from lscd.spaces.counts import count_space, ppmi_space, tally
from lscd.spaces.use_space import UseSpace
from lscd.spaces.vectors import reciprocal, row_lengths, unit_rows

USES, WINDOW, SHOWN, SENTENCES = 1000, 4, 8, 4
NEIGHBOUR_USES, NEIGHBOUR_WORDS = 10, 10_000
FUNCTION_WORD_SHARE = 3e-3  # Commoner words are near everything.
READABLE = (8, 50)  # Tokens in a sentence that makes a good example.
TELLING = 6.6  # The log-likelihood ratio of a collocate, for p < .01.


class Example(NamedTuple):
    quotation: Quotation
    source: str


class PeriodEvidence(NamedTuple):
    """One word in one period. The collocates are those that it lacks in the other."""

    uses: int
    per_million: float
    neighbours: list[str]
    collocates: list[str]
    examples: list[Example]


class Thesaurus(NamedTuple):
    """The words that may be named as neighbours in one period, and their unit PPMI rows."""

    words: np.ndarray
    rows: sparse.csr_array
    totals: np.ndarray


def thesaurus(
    corpus: Corpus, counts: np.ndarray, reasons: np.ndarray, space: UseSpace, period: int
) -> Thesaurus:
    ids, size = space.embedding.rows, len(space.embedding.vectors) - 1
    matrix = count_space(corpus.period(period).recode(np.where(ids < size, ids, -1), size), WINDOW)
    own = counts[period - 1]
    content = own < FUNCTION_WORD_SHARE * own.sum()
    words = np.flatnonzero((own >= NEIGHBOUR_USES) & (ids < size) & (reasons == "") & content)
    words = words[np.argsort(-own[words], kind="stable")[:NEIGHBOUR_WORDS]]
    totals = matrix.sum(axis=0, dtype=np.float64) + 1
    rows = ppmi_space(matrix[ids[words]], totals=totals)
    rows.data *= np.repeat(reciprocal(row_lengths(rows)), np.diff(rows.indptr))
    return Thesaurus(words, rows.tocsc(), totals)


def neighbours(contexts: np.ndarray, word: int, space: UseSpace, book: Thesaurus) -> np.ndarray:
    """The words whose contexts are most like these."""
    columns = space.embedding.rows[contexts[contexts >= 0]].astype(np.int64)
    row = tally(columns[columns < len(book.totals)], (1, len(book.totals)))
    row = ppmi_space(row, totals=book.totals)
    cosines = book.rows[:, row.indices] @ row.data * (book.words != word)
    order = np.argsort(-cosines, kind="stable")[:SHOWN]
    return book.words[order[cosines[order] > 0]]


def collocates(
    contexts: np.ndarray, units: np.ndarray, others: np.ndarray, shares: np.ndarray
) -> np.ndarray:
    """Words that are drawn to these contexts, in several documents, and not to the `others`."""
    present = contexts >= 0
    words, here = np.unique(contexts[present], return_counts=True)
    sorted_others = np.sort(others[others >= 0])
    there = np.searchsorted(sorted_others, words, "right") - np.searchsorted(sorted_others, words)
    in_documents = np.unique((contexts.astype(np.int64) << 32 | units[:, None])[present]) >> 32
    documents = np.unique(in_documents, return_counts=True)[1]
    share = present.sum() / max(present.sum() + len(sorted_others), 1)
    expected = (here + there) * share, (here + there) * (1 - share) + 1e-9
    ratio = 2 * (xlogy(here, here / expected[0]) + xlogy(there, there / expected[1]))
    drawn = here > 3 * present.sum() * shares[words]
    kept = (here > expected[0]) & drawn & (documents >= 3) & (ratio >= TELLING)
    return words[kept][np.argsort(-ratio[kept], kind="stable")]


def best_examples(
    corpus: Corpus, positions: np.ndarray, merit: np.ndarray, count: int
) -> list[Example]:
    """The uses of most merit, preferring a readable length and different documents."""
    sentences = corpus.sentences.sentence_of(positions)
    lengths = corpus.sentences.offsets[sentences + 1] - corpus.sentences.offsets[sentences]
    order = np.lexsort((-merit, (lengths < READABLE[0]) | (lengths > READABLE[1])))
    order = order[np.sort(np.unique(sentences[order], return_index=True)[1])]
    again = np.ones(len(order), bool)
    again[np.unique(corpus.documents[sentences[order]], return_index=True)[1]] = False
    return [
        Example(quote(corpus, positions[i]).shortened(), corpus.source(sentences[i]))
        for i in order[np.argsort(again, kind="stable")][:count]
    ]


def gather_evidence(
    corpus: Corpus,
    counts: np.ndarray,
    reasons: np.ndarray,
    space: UseSpace,
    old: Thesaurus,
    new: Thesaurus,
    words: Sequence[int],
    seed: int,
) -> list[list[PeriodEvidence]]:
    """For each word id, its evidence in period 1 and in period 2."""
    uses = sample_uses(corpus, counts, np.array(words, dtype=np.int64), USES, seed)
    units, text = independent_units(corpus), corpus.sentences
    shares = counts / counts.sum(axis=1, keepdims=True)
    found: list[list[PeriodEvidence]] = []
    for i, word in enumerate(words):
        contexts = [sentence_contexts(text, at, WINDOW) for at in uses[i]]
        vectors = [
            space.vectors(corpus, at).reshape(len(at), space.centres[0].size) for at in uses[i]
        ]
        means = unit_rows(np.array([each.sum(axis=0) for each in vectors]))
        found.append([])
        for p, (at, book) in enumerate(zip(uses[i], (old, new), strict=True)):
            company = collocates(
                contexts[p], units[text.sentence_of(at)], contexts[1 - p], shares[p]
            )
            found[-1].append(
                PeriodEvidence(
                    int(counts[p, word]),
                    1e6 * shares[p, word],
                    list(corpus.words[neighbours(contexts[p], word, space, book)]),
                    list(corpus.words[company[reasons[company] == ""][:SHOWN]]),
                    # Typical of its own period, and unlike the other.
                    best_examples(corpus, at, vectors[p] @ (means[p] - means[1 - p]), SENTENCES),
                )
            )
    return found
