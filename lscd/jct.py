"""The JCT system (Amar and Liebeskind 2020), from a corpus to verdicts."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from lscd import ensemble
from lscd.cache import Step, seconds_by_stage
from lscd.data.corpus import Corpus
from lscd.data.periods import draw_sample, prune
from lscd.models import Models
from lscd.result import Result, word_counts
from lscd.settings import Settings

MEANING = (
    "The score is the weighted mean of the paper's 27 models. A word has changed if most of those "
    "that are certain rank it among the highest of a random sample. Rare words tend to score high."
)


class Jct:
    """One run of the system. The notebooks look at each of its stages."""

    def __init__(self, corpus: Step[Corpus], targets: Sequence[str], settings: Settings) -> None:
        self.settings = settings
        pruned = Step(prune, corpus, settings.min_count, sorted(targets))
        self.periods = pruned.result()
        self.counts = word_counts(self.periods.ids, self.periods.counts, targets)
        self.targets = list(self.counts.index[self.counts.reason == ""])
        self.sample = draw_sample(self.periods, targets, settings.sample_size, settings.seed)
        self.models = Models(pruned, sorted(self.targets) + self.sample, settings)

    @cached_property
    def scores(self) -> pd.DataFrame:
        return self.models.scores()

    @property
    def target_scores(self) -> pd.DataFrame:
        return self.scores.loc[self.targets]

    @property
    def sample_scores(self) -> pd.DataFrame:
        return self.scores.loc[self.sample]

    def verdicts(self, ct: float, mrc: float) -> pd.DataFrame:
        """The ensemble's score and vote for each target, highest score first."""
        verdicts = ensemble.combine(self.target_scores, self.sample_scores, ct, mrc)
        return verdicts.sort_values("score", ascending=False, kind="stable")

    def result(self) -> Result:
        return Result.of(
            self.verdicts(self.settings.ct, self.settings.mrc),
            self.counts,
            self.target_scores,
            ensemble.votes(self.target_scores, self.sample_scores, self.settings.ct),
            seconds_by_stage(self.models.steps().values()),
        )
