"""Predictions against gold. This is the only place where gold labels are used.

A prediction is a table indexed by word, with the columns `score` and `changed`.
"""

from collections.abc import Callable, Mapping
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from lscd import ensemble

RESAMPLES = 2000
CONFIGURATIONS = list(product((95, 90, 80, 70), (0.5, 0.4, 0.3)))


def accuracy(changed: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The share of right verdicts, along the last axis."""
    return (changed == truth).mean(axis=-1)


def f1(changed: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The harmonic mean of precision and recall on the changed words, along the last axis."""
    return 2 * (changed * truth).sum(axis=-1) / (changed + truth).sum(axis=-1)


def spearman(score: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The correlation of ranks along the last axis; NaN if either side is constant."""
    middle = (score.shape[-1] + 1) / 2
    x, y = rankdata(score, axis=-1) - middle, rankdata(truth, axis=-1) - middle
    return (x * y).sum(axis=-1) / np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))


def auc(score: pd.Series, truth: pd.Series) -> float:
    """The chance that a changed word scores above an unchanged one."""
    ranks, changed = score.rank(), truth[score.index] == 1
    return float((ranks[changed].mean() - (changed.sum() + 1) / 2) / (~changed).sum())


METRICS: dict[str, tuple[Callable[[np.ndarray, np.ndarray], np.ndarray], str, str]] = {
    "accuracy": (accuracy, "changed", "binary"),
    "f1": (f1, "changed", "binary"),
    "spearman": (spearman, "score", "graded"),
}


def bootstrap(prediction: pd.DataFrame, gold: pd.DataFrame, metric: str) -> np.ndarray:
    """The metric on the scored words, followed by its values on resamples of them.

    Every prediction gets the same resamples, so the difference of two results is paired.
    """
    function, predicted, true = METRICS[metric]
    scored = prediction.dropna(subset="score").sort_index()
    scored = scored[scored.index.isin(gold.index)]
    if true not in gold or scored.empty:
        return np.full(RESAMPLES + 1, np.nan)
    draws = np.random.default_rng(0).integers(len(scored), size=(RESAMPLES + 1, len(scored)))
    draws[0] = np.arange(len(scored))
    ours, theirs = scored[predicted].to_numpy(float), gold.loc[scored.index, true].to_numpy(float)
    with np.errstate(invalid="ignore"):
        return function(ours[draws], theirs[draws])


def estimate(values: np.ndarray) -> tuple[float, float, float]:
    """The value and the ends of its 95% interval, from the result of `bootstrap`."""
    low, high = pd.Series(values[1:]).quantile([0.025, 0.975])
    return values[0], low, high


def sense_agreement(found: pd.Series, human: pd.Series) -> float:
    """The adjusted Rand index on the uses that people clustered; NaN if they saw one sense."""
    from sklearn.metrics import adjusted_rand_score

    both = pd.concat([found[~found.index.duplicated()], human], axis=1, join="inner")
    return adjusted_rand_score(*both.values.T) if both.iloc[:, 1].nunique() > 1 else np.nan


def evaluate(predictions: Mapping[str, pd.DataFrame], gold: pd.DataFrame) -> pd.DataFrame:
    """A row for each system: words scored, and each metric with its interval."""
    rows = {}
    for name, prediction in predictions.items():
        rows[name] = {"words": prediction.score.count()}
        for metric in METRICS:
            columns = metric, f"{metric}_low", f"{metric}_high"
            rows[name] |= zip(columns, estimate(bootstrap(prediction, gold, metric)), strict=True)
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("system")


def baselines(scores: pd.DataFrame, gold: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The task's baselines, from the targets' model scores. A score above the mean is a change."""

    def constant(verdict: bool) -> pd.DataFrame:
        return pd.DataFrame({"score": 0.0, "changed": int(verdict)}, index=scores.index)

    def above_mean(model: str) -> pd.DataFrame:
        score = _without_gaps(scores)[model]
        return pd.DataFrame({"score": score, "changed": (score > score.mean()).astype(int)})

    return {
        "Baseline: nothing changed": constant(False),
        "Baseline: majority class of the gold": constant(
            "binary" in gold and gold.binary.mean() > 0.5
        ),
        "Baseline: frequency": above_mean("COUNT-FD"),
        "Baseline: count vectors": above_mean("COUNT-CI-CD"),
    }


def single_models(
    targets: pd.DataFrame, sample: pd.DataFrame, ct: float
) -> dict[str, pd.DataFrame]:
    """Each model as a system of its own, with its own threshold."""
    votes, scores = ensemble.votes(targets, sample, ct).astype(int), _without_gaps(targets)
    return {name: pd.DataFrame({"score": scores[name], "changed": votes[name]}) for name in targets}


def _without_gaps(scores: pd.DataFrame) -> pd.DataFrame:
    """A model that abstains on a word ranks it in the middle, so that all face the same words."""
    return scores.fillna(scores.median()).fillna(0)


def table2(targets: pd.DataFrame, sample: pd.DataFrame, gold: pd.DataFrame) -> pd.DataFrame:
    """Accuracy and Spearman under the paper's twelve configurations."""
    rows = {}
    for ct, mrc in CONFIGURATIONS:
        verdicts = ensemble.combine(targets, sample, ct, mrc)
        rows[ct, mrc] = {m: bootstrap(verdicts, gold, m)[0] for m in ("accuracy", "spearman")}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["CT", "MRC"])


def oracle(table: pd.DataFrame) -> pd.DataFrame:
    """Each column's best value in Table 2, and where it is. Picked by gold, so no result."""
    table = table.dropna(axis=1, how="all")
    where = [f"CT {ct}, MRC {mrc}" for ct, mrc in table.idxmax()]
    return pd.DataFrame({"oracle": table.max(), "configuration": where}).rename_axis("metric")
