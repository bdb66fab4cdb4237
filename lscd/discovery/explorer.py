"""One data set opened for reading: its turnover of words, and the evidence on any word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lscd.cache import Step
from lscd.data.corpus import Corpus
from lscd.data.dataset import Dataset
from lscd.data.dates import spell_years
from lscd.data.lemmas import coverage
from lscd.data.periods import count_words
from lscd.data.screening import screen
from lscd.discovery.evidence import WINDOW, PeriodEvidence, gather_evidence, thesaurus
from lscd.discovery.turnover import exclusive_words, spelling_pairs
from lscd.limits import Need
from lscd.reporting.templating import render
from lscd.result import Result
from lscd.settings import Settings
from lscd.spaces.contexts import CONTEXT_WORDS
from lscd.spaces.sizes import counting_memory
from lscd.spaces.use_space import use_space_step

MOST_CARDS = 1000


@dataclass(frozen=True, eq=False)
class Evidence:
    """Why a word stands where it does. Jupyter shows it as a card; `print` shows it as text."""

    word: str
    old: PeriodEvidence
    new: PeriodEvidence
    periods: Sequence[str]
    verdict: pd.Series
    # A row for each model: its `score`, and whether that is `high`.
    models: pd.DataFrame

    @property
    def headline(self) -> str:
        if pd.isna(self.verdict.score):
            return f"Not scored: {self.verdict.reason.removesuffix('.')}"
        ends = self.verdict.get("low"), self.verdict.get("high")
        interval = "" if pd.isna(ends[0]) else " (95% interval {:.2f} to {:.2f})".format(*ends)
        return (
            f"{'Changed' if self.verdict.changed else 'No change shown'}: score "
            f"{self.verdict.score:.2f}{interval}; high in {self.models.high.sum()} of "
            f"{len(self.models)} models"
        )

    def _repr_html_(self) -> str:
        return render("evidence.html", card=self, standalone=True)

    def __str__(self) -> str:
        # Control characters in a corpus must not drive the reader's terminal.
        text = render("evidence.txt", card=self)
        return "".join(c for c in text if c == "\n" or c.isprintable())


def summarise_periods(corpus: Corpus, counts: np.ndarray) -> pd.DataFrame:
    """A row for each period: its years, its size and the lemmatiser's coverage, where known."""
    rows = []
    for period in (1, 2):
        documents = np.unique(corpus.documents[corpus.periods == period])
        documents = documents[documents >= 0]
        years = pd.Series(corpus.years[documents])
        rows.append((years.min(), years.max(), len(documents) or None, counts[period - 1].sum()))
    columns = ["first year", "last year", "documents", "tokens"]
    table = pd.DataFrame(rows, pd.Index([1, 2], name="period"), columns)
    return table.assign(coverage=coverage(corpus)).dropna(axis=1)


def _nothing(*_results: object) -> None:
    """A step that stands for its arguments."""


class Explorer:
    """Everything is computed on first use, and cached."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self.dataset, self.seed = dataset, settings.seed
        corpus = dataset.corpus
        counts = Step(count_words, corpus)
        common = corpus, counts, Step(screen, corpus, counts)
        space = use_space_step(corpus, settings)
        self._summary = Step(summarise_periods, corpus, counts)
        self._spelling = Step(spelling_pairs, *common, space, self.seed)
        self._exclusive = [Step(exclusive_words, *common, self._spelling, p) for p in (1, 2)]
        self._sources: Sequence[Step[Any]]
        self._sources = *common, space, *(Step(thesaurus, *common, space, p) for p in (1, 2))

    def preparation(self) -> Step[None]:
        """What the report needs, as one job, for a core that other work leaves idle."""
        counts, ids = self._sources[1].result().sum(axis=0), self.dataset.text.ids
        targets = [word for word in self.dataset.targets if word in ids and counts[ids[word]]]
        memory = counting_memory(np.sort(counts)[-CONTEXT_WORDS:], WINDOW)
        # Of more targets, the scores decide which get a card.
        cards = self._step(targets if len(targets) <= MOST_CARDS else targets[:1])
        parts = self._summary, *self._exclusive, cards
        return Step(_nothing, *parts, need=Need(memory))

    @cached_property
    def periods(self) -> pd.DataFrame:
        return self._summary.result()

    @property
    def spelling(self) -> pd.DataFrame:
        return self._spelling.result()

    @property
    def vanished(self) -> pd.DataFrame:
        return self._exclusive[0].result()

    @property
    def appeared(self) -> pd.DataFrame:
        return self._exclusive[1].result()

    @cached_property
    def period_names(self) -> list[str]:
        if "first year" not in self.periods:
            return ["Period 1", "Period 2"]
        return [spell_years(*years) for years in self.periods[["first year", "last year"]].values]

    def _step(self, words: Sequence[str]) -> Step[Any]:
        """In sorted order, so that it can be computed before the words are ranked."""
        ids = [self.dataset.text.ids[word] for word in sorted(words)]
        return Step(gather_evidence, *self._sources, ids, self.seed)

    def evidence(self, words: Sequence[str], result: Result) -> list[Evidence]:
        """For words of the corpus that have a row in `result`."""
        models, votes = result.models, result.votes.reindex(words, fill_value=False)
        found = dict(zip(sorted(words), self._step(words).result(), strict=True))
        return [
            Evidence(
                word,
                found[word][0],
                found[word][1],
                self.period_names,
                result.scores.loc[word],
                pd.DataFrame({"score": models.loc[word], "high": votes.loc[word]}).dropna(),
            )
            for word in words
        ]
