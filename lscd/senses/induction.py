"""Sorting a word's uses into senses, without any labels."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from lscd.data.corpus import Corpus
from lscd.spaces.contexts import neighbouring_tokens
from lscd.spaces.vectors import highest, unit_rows

WIDTH = 25  # Words on each side, as in Rohrdantz et al.
NEAR, NEAR_WEIGHT = 4, 4  # The nearest words say most about the sense, so they count more often.
FUNCTION_WORD_SHARE = 1.5e-3
FITTED_USES, PASSES = 2000, 4
MOST_SENSES, USES_A_SENSE = 8, 10
SMOOTHED_OVER, SAME_SENSE = 10, 0.75  # For a transformer's vectors: uses, and a cosine.


class Bags(NamedTuple):
    """A row of counts for each use, and the word id of each column."""

    counts: sparse.csr_array
    words: np.ndarray


def wide_contexts(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """The words around each use: across sentences within its document, if it has one."""
    text = corpus.sentences
    first = text.sentence_of(positions)
    after_last = first + 1
    if len(corpus.titles):
        own = corpus.documents[first]
        first, after_last = (
            np.searchsorted(corpus.documents, own, side) for side in ("left", "right")
        )
    return neighbouring_tokens(
        text.tokens, positions, text.offsets[first], text.offsets[after_last], WIDTH
    )


def bags_of(contexts: np.ndarray, shares: np.ndarray) -> Bags:
    """Without function words, known by their share of the corpus, and words seen here only once."""
    seen = np.bincount(contexts[contexts >= 0], minlength=len(shares))
    words = np.flatnonzero((seen > 1) & (shares < FUNCTION_WORD_SHARE))
    rows, places = np.nonzero(np.isin(contexts, words))
    weights = np.where(np.abs(places - (WIDTH - 0.5)) < NEAR, NEAR_WEIGHT, 1).astype(np.float32)
    cells = rows, np.searchsorted(words, contexts[rows, places])
    return Bags(sparse.csr_array((weights, cells), (len(contexts), len(words))), words)


def _fitted(count: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).permutation(count)[:FITTED_USES]


def cluster(vectors: np.ndarray, senses: int, seed: int) -> np.ndarray:
    """Each vector's closeness to each of the centres that k-means finds."""
    from sklearn.cluster import KMeans

    fitted = vectors[_fitted(len(vectors), seed)]
    senses = min(senses, len(np.unique(fitted, axis=0)))
    with threadpool_limits(1):  # Threads would add in any order, and no two runs would agree.
        return -KMeans(senses, n_init=5, random_state=seed).fit(fitted).transform(vectors)


def merged_clusters(vectors: np.ndarray, senses: int | None, seed: int) -> np.ndarray:
    """Too many clusters, joined until `senses` are left or, without that, until none are alike."""
    count = len(vectors)
    near = highest(vectors @ vectors.T, min(SMOOTHED_OVER, count // 4))
    smoothed = unit_rows(vectors[near].mean(axis=1))  # Each use leans towards its nearest.
    labels = cluster(smoothed, max(senses or 0, min(MOST_SENSES, count // 5)), seed).argmax(axis=1)
    while True:
        members = labels == np.unique(labels)[:, None]
        centres = unit_rows(members @ vectors)
        alike = centres @ centres.T - 2 * np.eye(len(centres))
        if len(centres) <= (senses or 1) or (not senses and alike.max() < SAME_SENSE):
            return np.where(members.T, vectors @ centres.T, -np.inf)
        kept, joined = np.unravel_index(alike.argmax(), alike.shape)
        labels[members[joined]] = labels[members[kept]][0]


def suggest_senses(vectors: np.ndarray, seed: int) -> int:
    """The number of clusters that stand apart most clearly, by their silhouette."""
    from sklearn.metrics import silhouette_score

    sample = vectors[_fitted(len(vectors), seed)[:1000]]

    # The clearest split of static vectors is often one of style, so there are topics to spare.
    fewest = int(np.clip(len(vectors) // 50, 2, 4))

    def clarity(senses: int) -> float:
        labels = cluster(sample, senses, seed).argmax(axis=1)
        return silhouette_score(sample, labels, metric="cosine") if labels.any() else -1

    return max(
        range(fewest, min(MOST_SENSES, len(sample) // USES_A_SENSE) + 1),
        key=clarity,
        default=fewest,
    )


def lda(bags: Bags, start: np.ndarray, seed: int) -> np.ndarray:
    """How well each topic explains each context. The topics start from these rough labels.

    From a random start, LDA on short contexts needs many more passes and ends elsewhere each time.
    """
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel

    fitted, topics = _fitted(len(start), seed), int(start.max()) + 1
    counts = bags.counts[fitted]
    model = LdaModel(
        id2word=dict(enumerate(bags.words)),
        num_topics=topics,
        alpha=[0.1] * topics,
        eta=0.1,
        random_state=seed,
    )
    model.state.sstats[:] = (start[fitted] == np.arange(topics)[:, None]) @ counts
    model.state.numdocs = len(fitted)
    model.sync_state()
    documents = list(Sparse2Corpus(counts, documents_columns=False))
    model.update(documents, passes=PASSES, iterations=20, update_every=0, eval_every=0, offset=2)
    lengths = np.maximum(bags.counts.sum(axis=1), 1)[:, None]
    fit = bags.counts @ np.log(model.get_topics()).T / lengths
    return fit - fit.mean(axis=1, keepdims=True)


def static_view(vectors: np.ndarray) -> np.ndarray:
    """Uses' static vectors, with what all uses of the word share taken away."""
    flat = vectors.reshape(len(vectors), -1)
    return unit_rows(flat - flat.mean(axis=0))


def assign(fit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each use's sense, numbered from the commonest, and how well it fits there."""
    labels = fit.argmax(axis=1)
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(by_size)[labels], fit.max(axis=1)


def telling_words(bags: Bags, labels: np.ndarray, sense: int) -> np.ndarray:
    """The word ids that are both common in a sense's contexts and rare in the others'."""
    here, there = (bags.counts[mask].sum(axis=0) for mask in (labels == sense, labels != sense))
    share, other = here / max(here.sum(), 1), (there + 1) / (there + 1).sum()
    merit = share * np.log(np.maximum(share / other, 1))
    recurring = (bags.counts[labels == sense] > 0).sum(axis=0) > 1
    order = np.argsort(-merit, kind="stable")
    return bags.words[order[((merit > 0) & recurring)[order]]]
