"""False alarms where nothing changed, and power where change was planted. All on `sotu`."""

import sys
from dataclasses import replace
from itertools import product

import pandas as pd
from common import SEEDS, report

from lscd import controls, evaluation
from lscd.cache import Step
from lscd.calibration import Calibrated
from lscd.contextual import Contextual
from lscd.data.controls import halve_frequency
from lscd.data.opening import open_dataset
from lscd.data.planted import open_planted
from lscd.detection import run_method

SIZES = {"equal": None, "1:5": 1 / 6}
USES = 30  # For `contextual`, to keep five more encodings of the corpus short.
SOTU = open_dataset("sotu")


def null_controls(method, seeds):
    for by, sizes, seed in product(("document", "sentence"), SIZES, seeds):
        corpus, settings = (
            controls.shuffled(SOTU.corpus, seed, by, SIZES[sizes]),
            SOTU.settings(seed=seed),
        )
        if method == "calibrated":
            scores = controls.vocabulary_scores(corpus, settings)
        else:
            scores = Contextual(corpus, replace(settings, uses=USES)).result(SOTU.targets).scores
        yield {"control": f"shuffled by {by}, {sizes}"} | controls.false_alarms(scores)
    for seed in seeds:
        corpus = Step(
            halve_frequency, controls.shuffled(SOTU.corpus, seed), SOTU.targets, seed, store=False
        )
        scores = run_method(
            replace(SOTU, corpus=corpus), method, SOTU.settings(seed=seed, uses=USES)
        ).scores
        yield {"control": "shuffled, targets' frequency halved"} | controls.false_alarms(scores)


def planted_power(seed):
    """The AUC on `planted`, and the ranks of ten large changes in a whole-vocabulary ranking."""
    graded, settings = open_planted(SOTU, seed=seed), SOTU.settings(seed=seed)
    scores = Calibrated(graded.corpus, settings).result(graded.targets).scores
    large = open_planted(SOTU, (0.5, 0.5, 0.6, 0.7, 0.8) * 2, seed)
    ranking = run_method(replace(large, targets=[]), "calibrated", settings).scores
    changed = large.gold.index[large.gold.binary == 1]
    return {
        "auc": evaluation.auc(scores.score, graded.gold.binary),
        "in top 25": changed.isin(ranking.index[:25]).mean(),
    }


if __name__ == "__main__":
    for method in sys.argv[1:] or ("calibrated", "contextual"):
        rows = pd.DataFrame(null_controls(method, SEEDS if method == "calibrated" else SEEDS[:1]))
        report(f"controls_{method}", rows.groupby("control", sort=False).mean())
    report("planted", pd.DataFrame(map(planted_power, range(5))).rename_axis("seed"))
