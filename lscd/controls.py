"""What a method reports when nothing changed, and how much change it takes to be noticed."""

import numpy as np
import pandas as pd

from lscd.cache import Step
from lscd.calibration import Calibrated
from lscd.data.controls import shuffle_periods, without_documents
from lscd.data.corpus import Corpus
from lscd.discovery.ranking import frequent_words
from lscd.settings import Settings


def shuffled(
    corpus: Step[Corpus], seed: int, by: str = "document", early_share: float | None = None
) -> Step[Corpus]:
    """The corpus with its periods dealt out anew, by "document" (if it has any) or "sentence"."""
    if by == "sentence":
        corpus = Step(without_documents, corpus, store=False)
    return Step(shuffle_periods, corpus, seed, early_share, store=False)


def vocabulary_scores(corpus: Step[Corpus], settings: Settings) -> pd.DataFrame:
    """`calibrated` on every frequent word, with none set aside."""
    method = Calibrated(corpus, settings)
    return method.result(list(method.text.words[frequent_words(method)])).scores.dropna(
        subset="score"
    )


def false_alarms(scores: pd.DataFrame) -> dict[str, float]:
    """Of scores where nothing changed: the share flagged, and how far they follow frequency."""
    frequency = np.log(scores.count_1 + scores.count_2)
    return {
        "words": scores.score.count(),
        "flagged": scores.changed.mean(),
        "rho_frequency": scores.score.corr(frequency, "spearman"),
    }
