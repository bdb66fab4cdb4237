"""Words that came or went, and pairs of them that are only one word respelt."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from lscd.data.corpus import Corpus
from lscd.data.screening import NUMBER, near_misses
from lscd.data.uses import independent_units, sample_uses
from lscd.spaces.use_space import UseSpace
from lscd.spaces.vectors import unit_rows

FEWEST_USES, FEWEST_DOCUMENTS = 20, 5
RARER_BY = 20  # A word has gone when it is this many times rarer, per token.
RESPELT_USES, RESPELT_RATIO, RESPELT_SIMILARITY = 8, 4, 0.55
_OLD_LETTERS = str.maketrans("vjyk", "uiic", "h-'")


def _skewed(counts: np.ndarray, period: int, fewest: int, ratio: float) -> np.ndarray:
    """Words far commoner in one period. The added use keeps a small period from proving absence."""
    sizes, other = counts.sum(axis=1), 1 - period
    here, there = counts[period] / sizes[period], (counts[other] + 0.5) / sizes[other]
    return np.flatnonzero((counts[period] >= fewest) & (here >= ratio * there))


def _spelling_keys(word: str) -> set[str]:
    skeleton = re.sub(r"(.)\1|e$", r"\1", word.lower().translate(_OLD_LETTERS))
    return {f"={skeleton}", *(near_misses(word.lower()) if len(word) > 3 else ())}


def spelling_pairs(
    corpus: Corpus, counts: np.ndarray, reasons: np.ndarray, space: UseSpace, seed: int
) -> pd.DataFrame:
    """An old word and a new one that are alike in looks, in frequency and in company."""
    old, new = (
        _skewed(counts, 0, RESPELT_USES, RESPELT_RATIO),
        _skewed(counts, 1, RESPELT_USES, 1.2),
    )
    rates, lookalikes = counts / counts.sum(axis=1, keepdims=True), defaultdict(list)
    for word in new[reasons[new] != NUMBER]:
        for key in _spelling_keys(corpus.words[word]):
            lookalikes[key].append(word)
    candidates = {
        (before, after)
        for before in old[reasons[old] != NUMBER]
        for key in _spelling_keys(corpus.words[before])
        for after in lookalikes.get(key, ())
        if 1 / RARER_BY < rates[0, before] / rates[1, after] < RARER_BY
    }
    pairs = np.array(sorted(candidates), dtype=np.int64).reshape(-1, 2)
    company = []
    for period, column in enumerate(pairs.T):
        words, places = np.unique(column, return_inverse=True)
        uses = sample_uses(corpus, counts, words, 200, seed)
        means = np.zeros((len(words), space.centres[0].size))
        for i in range(len(words)):
            means[i] = space.vectors(corpus, uses[i][period]).mean(axis=0).ravel()
        company.append(unit_rows(means)[places])
    table = pd.DataFrame(
        {
            "variant": corpus.words[pairs[:, 0]],
            "standard": corpus.words[pairs[:, 1]],
            "variant_count_1": counts[0, pairs[:, 0]],
            "standard_count_2": counts[1, pairs[:, 1]],
            "similarity": (company[0] * company[1]).sum(axis=1),
        }
    )
    table = table[table.similarity >= RESPELT_SIMILARITY].sort_values("similarity", ascending=False)
    return table.drop_duplicates("variant").set_index("variant")


def exclusive_words(
    corpus: Corpus, counts: np.ndarray, reasons: np.ndarray, spelling: pd.DataFrame, period: int
) -> pd.DataFrame:
    """Ordinary words that are in general use in one period, and all but absent from the other."""
    words = _skewed(counts, period - 1, FEWEST_USES, RARER_BY)
    respelt = {*spelling.index, *spelling.standard}
    words = words[[not reasons[w] and corpus.words[w] not in respelt for w in words]]
    uses, units = sample_uses(corpus, counts, words, 200, 0), independent_units(corpus)
    spread = [units[corpus.sentences.sentence_of(uses[i][period - 1])] for i in range(len(words))]
    words = words[[len(np.unique(each)) >= FEWEST_DOCUMENTS for each in spread]]
    words = words[np.argsort(-counts[period - 1, words], kind="stable")]
    index = pd.Index(corpus.words[words], name="word", dtype="str")
    return pd.DataFrame(counts[:, words].T, index, ["count_1", "count_2"])
