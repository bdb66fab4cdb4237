"""`calibrated` and `contextual` against human gold, over three seeds. Needs $LSCD_DATA."""

import pandas as pd
from common import DWUGS, GOLD_SETS, SEEDS, report

import lscd
from lscd import evaluation
from lscd.contextual import Contextual, combine


def measured(scores: pd.DataFrame, gold: pd.DataFrame) -> dict[str, float]:
    return {m: evaluation.bootstrap(scores, gold, m)[0] for m in ("spearman", "accuracy", "f1")}


def run(method: str, name: str, seed: int) -> dict[str, object]:
    found = lscd.detect(name, method=method, seed=seed)
    row = {"method": method, "data set": name, "seed": seed, "words": found.scores.score.count()}
    return row | measured(found.scores, found.dataset.gold)


def trust(name: str, encoder: str) -> dict[str, object]:
    """The sign of trust, and what the ranking would be with full trust and with none."""
    found = lscd.detect(name, method="contextual", encoder=encoder)
    method = Contextual(found.dataset.corpus, found.settings)
    deviations = method.deviations(found.models.set_axis(["APD", "PRT", "STATIC"], axis=1))
    weights = {"as chosen": method.trust.weight, "full trust": 1, "no trust": 0}
    return {
        "data set": name,
        "model": encoder,
        **method.trust._asdict(),
        "trust": method.trust.weight,
    } | {
        f"spearman, {label}": combine(deviations, weight).corr(
            found.dataset.gold.graded, "spearman"
        )
        for label, weight in weights.items()
    }


if __name__ == "__main__":
    cases = [(name, seed) for name in GOLD_SETS for seed in SEEDS] + [(name, 0) for name in DWUGS]
    runs = pd.DataFrame(run(m, *case) for m in ("calibrated", "contextual") for case in cases)
    report("quality_runs", runs.set_index("method"))
    means = runs.drop(columns="seed").groupby(["method", "data set"], sort=False).mean()
    overall = means.drop(list(DWUGS), level=1).groupby("method").mean()
    overall = overall.assign(**{"data set": "mean of the three"}).set_index("data set", append=True)
    report("quality", pd.concat([means, overall]))
    encoders = [(name, lscd.Settings.encoder) for name in GOLD_SETS]
    encoders.append(("german-uses", "google-bert/bert-base-uncased"))
    report("trust", pd.DataFrame(trust(*case) for case in encoders).set_index("data set"))
