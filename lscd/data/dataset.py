"""What the rest of the package knows about a data set."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lscd.cache import Step
from lscd.data.corpus import Corpus
from lscd.data.lemmas import Lemmatiser
from lscd.data.targets import as_in_corpus, join_phrases
from lscd.errors import LscdError, did_you_mean
from lscd.settings import Settings


@dataclass(frozen=True, eq=False)
class Dataset:
    """A corpus that is read on demand, its target words and, for the evaluation alone, gold."""

    name: str
    description: str
    corpus: Step[Corpus]
    targets: list[str]
    files: list[Path]
    # Indexed by word, with a column `binary`, a column `graded` or both.
    gold: pd.DataFrame | None = None
    # The file of human sense clusters of each word that has one.
    sense_gold: dict[str, Path] = field(default_factory=dict)
    simulated: bool = False
    # Only sentences that hold a target were collected, so frequencies mean nothing.
    sampled: bool = False
    # Anything that is not one of the named data sets: its results stay out of version control.
    private: bool = True
    defaults: dict[str, Any] = field(default_factory=dict)
    # How the text became lemmas; what the user types goes the same way.
    lemmatiser: Lemmatiser = field(default_factory=lambda: Lemmatiser(None, lemmatised=True))
    reading: dict[str, str] = field(default_factory=dict)  # The options, for the record.
    # False for dated text that has not been cut.
    two_periods: bool = True
    # Words whose senses make good examples.
    showcase: tuple[str, ...] = ()
    # The targets are not the user's: they are the top of the whole vocabulary's ranking.
    discovered: bool = False

    @property
    def label(self) -> str:
        """The name as figures show it."""
        return f"{self.name} (simulated)" if self.simulated else self.name

    @cached_property
    def text(self) -> Corpus:
        return self.corpus.result()

    def asking_about(self, typed: Iterable[str]) -> "Dataset":
        """With these words or phrases as its targets, spelt as in the corpus."""
        corpus, text = self.corpus, self.text
        targets = as_in_corpus(typed, text, self.lemmatiser)
        if phrases := sorted(t for t in targets if " " in t and t not in text.ids):
            corpus = Step(join_phrases, corpus, phrases)
        return replace(self, targets=targets, corpus=corpus)

    def spelling_of(self, typed: str) -> str:
        """A word or phrase as the corpus spells it."""
        return as_in_corpus([typed], self.text, self.lemmatiser)[0]

    def suggestion(self, word: str) -> str:
        """' Did you mean ...?' for a word that the corpus lacks, if it has one like it."""
        corpus = self.text
        common = corpus.words[np.argsort(-corpus.sentences.counts)[:50_000]]
        return did_you_mean(word, [known for known in common if known != word])

    def occurring(self, typed: Iterable[str]) -> "Dataset":
        """As `asking_about`, but a word that does not occur is an error."""
        dataset = self.asking_about(typed)
        corpus = dataset.text
        for word in dataset.targets:
            if word not in corpus.ids or (
                " " in word and not corpus.sentences.counts[corpus.ids[word]]
            ):
                raise LscdError(f"{word!r} does not occur in {self.name}.{self.suggestion(word)}")
        return dataset

    def require_periods(self) -> None:
        if not self.two_periods:
            raise LscdError(
                f"Say where to cut {self.name}, with --split YEAR or --periods FROM-TO FROM-TO, or "
                "give two sources, the old and the new."
            )

    def settings(self, **chosen: Any) -> Settings:
        """The user's choices, then this data set's own defaults, then the general ones."""
        return Settings.of(self.defaults | chosen)
