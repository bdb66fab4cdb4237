"""The paper's 27 models, as data, and the cached steps that score words with them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lscd import alignment, measures
from lscd.alignment import Pair
from lscd.cache import Step, compute_missing
from lscd.data.periods import Periods, period
from lscd.limits import Need
from lscd.settings import Settings
from lscd.spaces import sizes
from lscd.spaces.counts import count_space, ppmi_space
from lscd.spaces.injection import inject
from lscd.spaces.reduced import random_indexing_space, svd_space
from lscd.spaces.sgns import Sgns, train_sgns, word_vectors


class Model(NamedTuple):
    representation: str
    alignment: str
    measure: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, self))


ALIGNMENTS = {
    "COUNT": ("CI", "WI"),
    "PPMI": ("CI", "WI"),
    "RI": ("OP", "SRV", "WI"),
    "SGNS": ("OP", "VI", "WI"),
    "SVD": ("OP", "WI"),
}
PAIRS = [(space, aligned) for space, choices in ALIGNMENTS.items() for aligned in choices]
DISPERSION_MODELS = [Model("COUNT", "", measure) for measure in ("FD", "HD", "TD")]
MODELS = sorted(
    [Model(*pair, measure) for pair in PAIRS for measure in ("CD", "LND")] + DISPERSION_MODELS,
    key=lambda model: model.name,
)
OLD, NEW, INJECTED = 1, 2, 3  # The three texts that spaces are built from.


def similarity_scores(pair: Pair, neighbours: int) -> dict[str, np.ndarray]:
    return {
        "CD": measures.cosine_distance(pair),
        "LND": measures.neighbourhood_distance(pair, neighbours),
    }


def dispersion_scores(
    periods: Periods, old: sparse.csr_array, new: sparse.csr_array, words: np.ndarray
) -> dict[str, np.ndarray]:
    compared = {
        "FD": (measures.log_frequency, periods.old.counts, periods.new.counts),
        "TD": (measures.log_context_types, old, new),
        "HD": (measures.context_entropy, old, new),
    }
    return {
        name: np.abs(statistic(before, words) - statistic(after, words))
        for name, (statistic, before, after) in compared.items()
    }


class Models:
    """The spaces, aligned pairs and scores of some words. Nothing is computed until asked for."""

    def __init__(self, periods: Step[Periods], words: Sequence[str], settings: Settings) -> None:
        self.periods, self.words, self.settings = periods, list(words), settings
        pruned = periods.result()
        self.ids, counts = pruned.ids_of(words), pruned.counts
        self.counts = {OLD: counts[0], NEW: counts[1], INJECTED: counts.sum(axis=0)}
        old, new = (Step(period, periods, number, store=False) for number in (OLD, NEW))
        self.texts = {OLD: old, NEW: new, INJECTED: Step(inject, old, new, self.ids, settings.seed)}

    def space(self, representation: str, text: int) -> Step[Any]:
        """One representation of period 1, period 2 or the injected text."""
        s = self.settings
        match representation:
            case "COUNT":
                return Step(count_space, self.texts[text], s.window)
            case "PPMI":
                return Step(ppmi_space, self.space("COUNT", text), s.negative)
            case "SVD":
                ppmi = self.space("PPMI", text)
                return Step(svd_space, ppmi, s.dimensions, s.seed, need=self._need("SVD", text))
            case "RI":
                counts = self.space("COUNT", text)
                return Step(random_indexing_space, counts, s.dimensions, [s.seed, text])
            case "SGNS":
                return Step(word_vectors, self._sgns(text), store=False)
        raise ValueError(f"No representation {representation!r}")

    def _sgns(self, text: int, start: Step[Sgns] | None = None) -> Step[Sgns]:
        s = self.settings
        options = s.window, s.dimensions, s.negative, s.epochs, s.seed + text
        return Step(
            train_sgns, self.texts[text], *options, start, s.workers, need=self._need("SGNS", text)
        )

    def _need(self, representation: str, text: int) -> Need:
        """For building a space with all that it rests on, or for scoring with it."""
        counts, s = self.counts[text], self.settings
        dense, tokens = sizes.NUMBER * len(counts) * s.dimensions, sizes.NUMBER * int(counts.sum())
        if representation == "SGNS":  # Two matrices each in gensim, the result and the start.
            return Need(6 * dense + 2 * tokens, 3 * dense + 2 * tokens)
        cells = sizes.CELL * sizes.expected_cells(counts, s.window)
        return Need(sizes.counting_memory(counts, s.window) + 4 * dense, 2 * (cells + dense))

    def pair(self, representation: str, aligned_by: str) -> Step[Pair]:
        """The two periods in one representation, made comparable."""
        if aligned_by == "WI":
            space = self.space(representation, INJECTED)
            return Step(alignment.word_injection, space, self.ids, store=False)
        base = "COUNT" if aligned_by == "SRV" else representation
        old, new = self.space(base, OLD), self.space(base, NEW)
        match aligned_by:
            case "CI":
                return Step(alignment.column_intersection, old, new, self.ids, store=False)
            case "OP":
                return Step(alignment.orthogonal_procrustes, old, new, self.ids, store=False)
            case "SRV":
                options = self.ids, self.settings.dimensions, self.settings.seed
                return Step(alignment.shared_random_vectors, old, new, *options, store=False)
            case "VI":
                new = Step(word_vectors, self._sgns(NEW, start=self._sgns(OLD)), store=False)
                return Step(alignment.already_aligned, old, new, self.ids, store=False)
        raise ValueError(f"No alignment {aligned_by!r}")

    def steps(self) -> dict[tuple[str, str], Step[dict[str, np.ndarray]]]:
        """The step that scores each representation and alignment. SGNS is the last to be ready."""
        steps = {}
        for pair in sorted(PAIRS, key=lambda pair: pair[0] == "SGNS"):
            need = Need(self._need(pair[0], INJECTED).memory)
            steps[pair] = Step(
                similarity_scores, self.pair(*pair), self.settings.neighbours, need=need
            )
        counts = self.space("COUNT", OLD), self.space("COUNT", NEW)
        return {("COUNT", ""): Step(dispersion_scores, self.periods, *counts, self.ids)} | steps

    def queue(self, beside: Step[Any] | None = None) -> list[Step[Any]]:
        """All the work, as independent jobs, the longest first. One more may run `beside` them."""
        trainings = self._sgns(INJECTED), self._sgns(NEW, start=self._sgns(OLD)), self._sgns(NEW)
        factorings = (self.space("SVD", text) for text in (INJECTED, OLD, NEW))
        return [*trainings, *factorings, *([beside] if beside else []), *self.steps().values()]

    @property
    def spare_jobs(self) -> int:
        """Sharing cores slows trainings. It pays only where period 2's would long run alone."""
        return int(self.counts[NEW].sum() > 2 * self.counts[OLD].sum())

    def scores(self) -> pd.DataFrame:
        """A row for each word and a column for each model."""
        compute_missing(self.queue(), self.settings, "Models", self.spare_jobs)
        results = {pair: step.result() for pair, step in self.steps().items()}
        return pd.DataFrame(
            {model.name: np.array(results[model[:2]][model.measure]) for model in MODELS},
            index=pd.Index(self.words, name="word"),
        )
