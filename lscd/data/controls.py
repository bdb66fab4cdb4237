"""Corpora in which nothing has changed, to see what a method reports all the same."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lscd.data.corpus import Corpus


def shuffle_periods(corpus: Corpus, seed: int, early_share: float | None = None) -> Corpus:
    """Deal out the periods and dates anew: to whole documents if there are any, else to sentences.

    The periods keep their sizes, unless period 1 is to get `early_share` of the text.
    """
    rng = np.random.default_rng(seed)
    units = corpus.documents if len(corpus.titles) else np.arange(len(corpus.sentences))
    periods = np.zeros(len(corpus.titles) or len(units), np.int8)
    periods[units] = corpus.periods
    if early_share:
        periods = np.where(np.arange(len(periods)) < early_share * len(periods), 1, 2).astype(
            np.int8
        )
    order = rng.permutation(len(periods))
    years = corpus.years[order] if len(corpus.titles) else corpus.years
    return replace(corpus, periods=periods[order][units], years=years)


def without_documents(corpus: Corpus) -> Corpus:
    """Loose sentences, as in the SemEval corpora."""
    documents = np.full(len(corpus.sentences), -1, np.int32)
    return replace(corpus, documents=documents, titles=corpus.titles[:0], years=corpus.years[:0])


def halve_frequency(corpus: Corpus, words: Sequence[str], seed: int) -> Corpus:
    """Period 2 loses a random half of the sentences that hold any of these words."""
    text, periods = corpus.sentences, np.array(corpus.periods)
    positions = np.flatnonzero(np.isin(text.tokens, [corpus.ids[word] for word in words]))
    holding = np.unique(text.sentence_of(positions))
    later = np.random.default_rng(seed).permutation(holding[periods[holding] == 2])
    periods[later[::2]] = 0
    return replace(corpus, periods=periods)
