"""Scoring a whole vocabulary."""

from dataclasses import replace

import numpy as np

from lscd.cache import Step
from lscd.calibration import Calibrated
from lscd.data.dataset import Dataset
from lscd.data.screening import screen
from lscd.errors import TooSmall
from lscd.result import Result
from lscd.settings import Settings

FEWEST_USES = 20  # In each period.
FEWEST_DOCUMENTS, LARGEST_BURST = 5, 0.5
BURST = "its uses in a period crowd into a few documents"
TOP = 50  # The words that the slower methods take up.


def frequent_words(method: Calibrated) -> np.ndarray:
    fewest = max(FEWEST_USES, method.settings.min_count)
    frequent = np.flatnonzero(method.counts.min(axis=0) >= fewest)
    if not len(frequent):
        raise TooSmall(f"The corpus is too small: no word is seen {fewest} times in each period.")
    return frequent


def discover(method: Calibrated) -> Result:
    """Every word that is frequent enough in both periods. One that is set aside keeps its row."""
    frequent = frequent_words(method)
    reasons = Step(screen, method.corpus, method.counting).result()[frequent]
    words = method.text.words[frequent]
    result = method.result(list(words), dict(zip(words, reasons, strict=True)))
    scores = result.scores
    documents = scores[["documents_1", "documents_2"]].min(axis=1).astype(float)
    bursting = scores.index[(documents < FEWEST_DOCUMENTS) | (scores.burst > LARGEST_BURST)]
    if len(bursting) == scores.score.count():
        raise TooSmall(
            f"No word can be ranked: none is spread evenly over {FEWEST_DOCUMENTS} documents of "
            "each period. Split the largest texts, or name --targets."
        )
    return result.withholding(bursting, BURST)


def with_targets(dataset: Dataset, settings: Settings) -> Dataset:
    """The data set as it is if it has targets; else with the top of its ranking as its targets."""
    dataset.require_periods()
    if dataset.targets:
        return dataset
    ranking = discover(Calibrated(dataset.corpus, settings)).scores.score.dropna()
    return replace(dataset, targets=list(ranking.index[:TOP]), discovered=True)
