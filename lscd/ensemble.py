"""From many models' scores to one verdict and one rank, as the JCT paper does it.

Every table here has a row for each word and a column for each model. `sample` holds the scores
of the random words, `targets` those of the words in question. A NaN is a model that abstains.
"""

import numpy as np
import pandas as pd

from lscd.errors import LscdError


def skewness(sample: pd.DataFrame) -> pd.Series:
    """The adjusted Fisher–Pearson skewness of each model's scores."""
    n = sample.count()
    standardised = (sample - sample.mean()) / sample.std()
    return n / ((n - 1) * (n - 2)) * (standardised**3).sum()


def positively_skewed(sample: pd.DataFrame) -> pd.Index:
    """The models under which most words are stable and a few stand out."""
    return sample.columns[skewness(sample) > 0]


def thresholds(sample: pd.DataFrame, ct: float) -> pd.Series:
    """NCT: each model's score at percentile CT of the sample."""
    return sample.quantile(ct / 100)


def votes(targets: pd.DataFrame, sample: pd.DataFrame, ct: float) -> pd.DataFrame:
    """True where a model says that a word has changed."""
    return targets >= thresholds(sample, ct)


def percentiles(targets: pd.DataFrame, sample: pd.DataFrame) -> pd.DataFrame:
    """The percentage of the sample that scores lower, with ties counted half."""
    columns = {}
    for model, scores in targets.items():
        ranked = np.sort(sample[model].dropna())
        below, up_to = ranked.searchsorted(scores), ranked.searchsorted(scores, side="right")
        columns[model] = 50 * (below + up_to) / len(ranked)
    return pd.DataFrame(columns, index=targets.index).where(targets.notna())


def certainty(targets: pd.DataFrame, sample: pd.DataFrame, ct: float) -> pd.DataFrame:
    """The distance from CT in percentiles, as a share of the room on that side of it."""
    room = np.where(votes(targets, sample, ct), 100 - ct, ct)
    # Rounded, so that a certainty of exactly MRC is not lost to floating point.
    return ((percentiles(targets, sample) - ct).abs() / room).round(12)


def scaled(targets: pd.DataFrame, sample: pd.DataFrame) -> pd.DataFrame:
    """Each model's scores between 0 and 1, by the extremes of sample and targets together."""
    both = pd.concat([targets, sample])
    return (targets - both.min()) / (both.max() - both.min())


def aggregate(targets: pd.DataFrame, sample: pd.DataFrame, ct: float, mrc: float) -> pd.DataFrame:
    """The majority vote and the certainty-weighted mean of the models that are sure enough."""
    weights = certainty(targets, sample, ct)
    voting = weights >= mrc
    uncertain = ~voting.any(axis=1)
    voting.loc[uncertain] = weights.loc[uncertain].notna()

    ayes = (votes(targets, sample, ct) & voting).sum(axis=1)
    scores, weights = scaled(targets, sample).where(voting), weights.where(voting)
    weighted = (weights * scores).sum(axis=1) / weights.sum(axis=1)
    return pd.DataFrame(
        {
            "score": weighted.fillna(scores.mean(axis=1)),  # All certainties can be zero.
            "changed": (ayes > voting.sum(axis=1) / 2).astype(int),
            "votes_changed": ayes,
            "models_voting": voting.sum(axis=1),
            "uncertain": uncertain.astype(int),
        }
    )


def combine(targets: pd.DataFrame, sample: pd.DataFrame, ct: float, mrc: float) -> pd.DataFrame:
    """The whole ensemble: keep the positively skewed models, then aggregate them."""
    kept = positively_skewed(sample)
    if kept.empty:
        raise LscdError("No model's scores are positively skewed, so the ensemble has no members.")
    return aggregate(targets[kept], sample[kept], ct, mrc)
