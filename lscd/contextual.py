"""`contextual`: a transformer's vectors of uses, weighed against the static evidence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lscd import calibration, comparison
from lscd.cache import Step, seconds_by_stage
from lscd.data.corpus import Corpus
from lscd.data.uses import independent_units, sample_uses
from lscd.errors import TooSmall
from lscd.result import Result, word_counts
from lscd.settings import Settings
from lscd.spaces.encoded import EncodedUses, mean_and_deviation
from lscd.spaces.vectors import unit_rows

FEWEST_USES = 3
THRESHOLD, SIGNIFICANCE = 0.0, 0.01  # A changed word passes both.
DISTRUSTED, TRUSTED = 1.5, 2.0  # How many times the static model's accuracy the encoder has.
MEANING = (
    "The score says by how many standard deviations a word's old and new uses lie further apart, "
    "to a transformer, than those of the typical word. A word has changed if its score is positive "
    f"and at most {SIGNIFICANCE:.0%} of shuffles of its documents between the periods do as well."
)


class Trust(NamedTuple):
    """How often a hidden word is told from its context alone, by each kind of vector."""

    encoder: float
    static: float

    @property
    def weight(self) -> float:
        """1 for an encoder that knows the language, 0 for one no better than word counts."""
        ratio = self.encoder / max(self.static, 1e-9)
        return float(np.clip((ratio - DISTRUSTED) / (TRUSTED - DISTRUSTED), 0, 1))


def identification(groups: Sequence[np.ndarray]) -> float:
    """The share of vectors that lie nearest to the mean of the rest of their own group."""
    groups = [unit_rows(vectors) for vectors in groups]
    sums, hits = np.array([vectors.sum(axis=0) for vectors in groups]), []
    for own, vectors in enumerate(groups):
        cosines = vectors @ unit_rows(sums).T
        cosines[:, own] = (vectors * unit_rows(sums[own] - vectors)).sum(axis=1)
        hits.append(cosines.argmax(axis=1) == own)
    return float(np.concatenate(hits).mean())


def combine(deviations: pd.DataFrame, trust: float) -> pd.Series:
    """APD counts as far as the encoder is trusted, and the static score makes up the rest.

    PRT averages many uses before comparing, which even a poor encoder survives.
    """
    static = deviations.STATIC.fillna(deviations.PRT) if "STATIC" in deviations else deviations.PRT
    return (deviations.PRT + trust * deviations.APD + (1 - trust) * static) / 2


class Contextual:
    """The method on one corpus. All scales come from background words, never from the targets."""

    def __init__(self, corpus: Step[Corpus], settings: Settings) -> None:
        self.corpus, self.settings = corpus, settings
        self.encoded = EncodedUses(corpus, settings)
        self.text, self.counts = self.encoded.text, self.encoded.counts

    @cached_property
    def static(self) -> calibration.Calibrated | None:
        """Built after the encoder has loaded, so that their peaks of memory do not add up."""
        try:
            return calibration.Calibrated(self.corpus, self.settings)
        except TooSmall:
            return None

    @cached_property
    def trust(self) -> Trust | None:
        """None if there is no static evidence to fall back on."""
        if self.static is None:
            return None
        positions = [np.concatenate(uses)[::2] for uses in self.encoded.background_uses]
        hidden, space = self.encoded.raw(positions, hide=True), self.static.space.result()
        mean, deviation = mean_and_deviation(hidden)
        return Trust(
            identification([(vectors - mean) / deviation for vectors in hidden]),
            identification([space.vectors(self.text, at).reshape(len(at), -1) for at in positions]),
        )

    def measures(
        self, words: np.ndarray, uses: Sequence[tuple[np.ndarray, np.ndarray]]
    ) -> pd.DataFrame:
        """APD, PRT and the p-value of each word, and its static score if there is one."""
        units, rows = independent_units(self.text), []
        all_vectors = self.encoded.vectors([np.concatenate(each) for each in uses])
        for periods, vectors in zip(uses, all_vectors, strict=True):
            old, new = (
                comparison.summarise(part[:, None], units[self.text.sentences.sentence_of(at)])
                for part, at in zip(np.split(vectors, [len(periods[0])]), periods, strict=True)
            )
            found = comparison.similarities(old.sum(axis=0), new.sum(axis=0))
            shuffled = comparison.shuffled_shifts(old, new, self.settings.seed)
            shift = float(found.shift)
            rows.append((1 - found.between[0], shift, comparison.p_value(shift, shuffled)))
        index = pd.Index(self.text.words[words], name="word", dtype="str")
        table = pd.DataFrame(rows, index, ["APD", "PRT", "p_value"], dtype=float)
        if self.static:
            enough = self.counts[:, words].min(axis=0) >= calibration.FEWEST_USES
            table["STATIC"] = self.static.table(words[enough]).score
        return table

    @cached_property
    def background(self) -> pd.DataFrame:
        measures = self.measures(self.encoded.background, self.encoded.background_uses)
        return measures.drop(columns="p_value")

    def deviations(self, measures: pd.DataFrame) -> pd.DataFrame:
        """Each measure in standard deviations above the background's median."""
        return (
            measures[self.background.columns] - self.background.median()
        ) / self.background.std()

    def result(self, targets: Sequence[str]) -> Result:
        counts = word_counts(self.text.ids, self.counts, targets, FEWEST_USES)
        words = np.array([self.text.ids[w] for w in counts.index[counts.reason == ""]], np.int64)
        uses = sample_uses(self.text, self.counts, words, self.settings.uses, self.settings.seed)
        measures = self.measures(words, [uses[i] for i in range(len(words))])
        counts.loc[measures.index[measures.PRT.isna()], "reason"] = "in one document of a period"
        measures = measures.dropna(subset="PRT")
        deviations, trust = self.deviations(measures), self.trust
        score = combine(deviations, trust.weight if trust else 1)
        changed = (score >= THRESHOLD) & (measures.p_value <= SIGNIFICANCE)
        verdicts = pd.DataFrame({"score": score, "changed": changed.astype(int)})
        verdicts["p_value"] = measures.p_value
        names = {"APD": "ENCODER-APD", "PRT": "ENCODER-PRT", "STATIC": "CALIBRATED"}
        models = measures[self.background.columns].rename(columns=names)
        steps: list[Step[Any]] = [*self.encoded.steps, *(self.static.steps if self.static else ())]
        votes = deviations.rename(columns=names) >= THRESHOLD
        result = Result.of(verdicts, counts, models, votes, seconds_by_stage(steps))
        note = (
            f"The encoder tells {trust.encoder:.0%} of hidden words from their contexts, and "
            f"static vectors {trust.static:.0%}, so its APD is trusted to {trust.weight:.0%}."
            if trust
            else "The text is too small for static evidence, so the encoder stands alone."
        )
        return replace(result, notes=(note,))
