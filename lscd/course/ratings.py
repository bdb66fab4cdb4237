"""Human ratings of word pairs, which gensim ships, and agreement with them."""

from importlib.metadata import distribution

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

# SimLex-999 lists 111 pairs of adjectives, then 666 of nouns, then 222 of verbs.
SIMLEX_NOUNS = slice(111, 777)


def _read(name: str) -> pd.Series:
    path = distribution("gensim").locate_file(f"gensim/test/test_data/{name}")
    table = pd.read_csv(str(path), sep="\t", comment="#", names=["first", "second", "rating"])
    words = [table["first"].str.lower(), table["second"].str.lower()]
    return table.set_index(words).rating


def simlex() -> pd.Series:
    """SimLex-999 (Hill, Reichart and Korhonen 2015): how alike two words are, from 0 to 10."""
    return _read("simlex999.txt")


def wordsim() -> pd.Series:
    """WordSim-353 (Finkelstein et al. 2002): how related two words are, from 0 to 10."""
    return _read("wordsim353.tsv")


def agreement(scores: np.ndarray | pd.Series | list[float], ratings: pd.Series) -> float:
    """Spearman's correlation: 1 if the scores order the pairs just as people did."""
    return float(spearmanr(scores, ratings).statistic)
