"""The choices that were made on gold, and what choosing on two sets gives on the third."""

from itertools import product
from unittest.mock import patch

import pandas as pd
from common import GOLD_SETS, SEEDS, report

from lscd import calibration, contextual
from lscd.data.opening import open_dataset
from lscd.spaces.projection import projection_for
from lscd.spaces.use_space import Design

NEAR, WIDE = ("NEAR", 3), ("WIDE", 10)
DESIGNS = {
    "3 and 10 words, 50 dimensions (chosen)": Design(),
    "3 words": Design((NEAR,)),
    "10 words": Design((WIDE,)),
    "5 and 25 words": Design((("NEAR", 5), ("WIDE", 25))),
    "100 dimensions": Design(dimensions=100),
}


def static_choices(dataset, settings):
    for name, design in DESIGNS.items():
        scores = (
            calibration.Calibrated(dataset.corpus, settings, design).result(dataset.targets).scores
        )
        yield "calibrated ranking", name, scores.score
        if design == Design():
            yield "calibrated ranking", "no peers", scores["shift"]
            for effect in (0.05, 0.1, 0.15, 0.2, 0.25):
                changed = (scores.score >= effect) & (scores.p_value <= calibration.SIGNIFICANCE)
                yield "calibrated verdict", f"effect {effect}", changed


def contextual_choices(dataset, settings):
    for label, projection in (("", projection_for), (", no projection", lambda encoder: None)):
        with patch("lscd.spaces.encoded.projection_for", projection):
            method = contextual.Contextual(dataset.corpus, settings)
            result = method.result(dataset.targets)
        yield "contextual ranking", f"by trust{label}", result.scores.score
        if not label:
            z = method.deviations(result.models.set_axis(["APD", "PRT", "STATIC"], axis=1))
            for members in (["APD"], ["PRT"], ["APD", "PRT"], ["PRT", "STATIC"], list(z)):
                yield "contextual ranking", " + ".join(members), z[members].sum(axis=1)
            significant = result.scores.p_value <= contextual.SIGNIFICANCE
            for threshold in (-0.5, -0.25, 0, 0.25, 0.5, 1):
                changed = (result.scores.score >= threshold) & significant
                yield "contextual verdict", f"threshold {threshold}", changed


def measurements():
    for name, seed, choices in product(GOLD_SETS, SEEDS, (static_choices, contextual_choices)):
        dataset = open_dataset(name)
        for question, choice, answer in choices(dataset, dataset.settings(seed=seed)):
            if question.endswith("verdict"):
                value = (answer == dataset.gold.binary[answer.index]).mean()
            else:
                value = answer.corr(dataset.gold.graded, "spearman")
            yield question, choice, name, value


if __name__ == "__main__":
    values = pd.DataFrame(measurements(), columns=["question", "choice", "data set", "value"])
    table = values.pivot_table("value", ["question", "choice"], "data set", sort=False)
    held_out = {
        (question, "leave one set out"): {
            name: rows[name][rows.drop(columns=name).mean(axis=1).idxmax()] for name in GOLD_SETS
        }
        for question, rows in table.groupby("question", sort=False)
    }
    table = pd.concat([table, pd.DataFrame(held_out).T]).rename_axis(table.index.names)
    report(
        "ablation", table.assign(mean=table.mean(axis=1)).sort_index(level=0, sort_remaining=False)
    )
