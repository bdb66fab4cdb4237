"""`calibrated`: how far a word's contexts moved, beyond what words of like frequency show."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from lscd import comparison
from lscd.cache import Step, compute_all, seconds_by_stage
from lscd.data.corpus import Corpus
from lscd.data.periods import count_words
from lscd.data.uses import Uses, independent_units, lottery, sample_uses
from lscd.errors import TooSmall
from lscd.limits import Need
from lscd.result import Result, word_counts
from lscd.settings import Settings
from lscd.spaces.use_space import DESIGN, Design, UseSpace, use_space_step

SMALLEST_PERIOD = 20_000  # Tokens.
FEWEST_USES, MOST_USES, FEWEST_UNITS = 5, 1000, 3  # Of a word, in each period.
PEERS, PEERS_AN_OCTAVE = 100, 300
EFFECT, SIGNIFICANCE = 0.15, 0.001  # A changed word passes both.
WORDS_A_JOB, JOB_BYTES, WORDS_A_BATCH = 1500, 200e6, 16
MEANING = (
    "The score is the share of what a word's contexts have in common within a period that the "
    "other period lacks, less the usual share for words of like frequency. A word has changed if "
    f"it scores {EFFECT} or more and none of {comparison.SHUFFLES} shuffles of its documents "
    "between the periods does as well."
)


def _summaries(
    corpus: Corpus, space: UseSpace, uses: Uses
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each word's old and new uses, summed by document. Batches spare Python's time and its GIL."""
    units, words = independent_units(corpus), range(len(uses))
    for first in words[::WORDS_A_BATCH]:
        groups = [group for word in words[first : first + WORDS_A_BATCH] for group in uses[word]]
        positions, ends = np.concatenate(groups), np.cumsum(list(map(len, groups)))[:-1]
        columns = space.vectors(corpus, positions), units[corpus.sentences.sentence_of(positions)]
        rows = list(map(comparison.summarise, *(np.split(each, ends) for each in columns)))
        yield from zip(rows[::2], rows[1::2], strict=True)


def measure_shifts(
    corpus: Corpus, counts: np.ndarray, space: UseSpace, words: np.ndarray, seed: int, test: bool
) -> dict[str, np.ndarray]:
    """Each word's shift in each view and, with `test`, its standard error and p-value."""
    uses = sample_uses(corpus, counts, words, MOST_USES, seed)
    shifts = np.full((len(words), len(space.widths)), np.nan)
    errors, p_values = np.full((2, len(words)), np.nan)
    documents, bursts = np.zeros((len(words), 2), int), np.zeros(len(words))
    for i, (old, new) in enumerate(_summaries(corpus, space, uses)):
        documents[i] = len(old), len(new)
        bursts[i] = max(rows[:, 0, -3].max() / rows[:, 0, -3].sum() for rows in (old, new))
        if min(documents[i]) >= FEWEST_UNITS:
            shifts[i] = comparison.similarities(old.sum(axis=0), new.sum(axis=0)).shifts
            if test:
                errors[i] = comparison.standard_error(old, new)
                shuffled = comparison.shuffled_shifts(old, new, seed)
                p_values[i] = comparison.p_value(shifts[i].mean(), shuffled)
    return {
        "shifts": shifts,
        "error": errors,
        "p": p_values,
        "documents": documents,
        "burst": bursts,
    }


def _octaves(counts: np.ndarray) -> np.ndarray:
    """Both frequencies in one number, on a log scale: noise goes with 1 / n1 + 1 / n2."""
    return -np.log2((1 / np.minimum(counts, MOST_USES)).mean(axis=0))


def choose_peers(counts: np.ndarray, seed: int) -> np.ndarray:
    """Random words, equally many for each doubling of frequency, whatever the targets are."""
    words = np.flatnonzero(counts.min(axis=0) >= FEWEST_USES)
    words = words[np.argsort(lottery(words, seed))]
    octaves = pd.Series(_octaves(counts[:, words]).astype(int))
    return np.sort(words[octaves.groupby(octaves).cumcount() < PEERS_AN_OCTAVE])


def expected_shifts(counts: np.ndarray, peer_counts: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """The median shift of the peers that are nearest to each word in frequency."""
    octaves = _octaves(peer_counts)
    order = np.argsort(octaves, kind="stable")
    medians = np.median(sliding_window_view(shifts[order], PEERS, axis=0), axis=-1)
    middles = np.searchsorted(octaves[order], _octaves(counts))
    return medians[np.clip(middles - PEERS // 2, 0, len(medians) - 1)]


class Calibrated:
    """The method on one corpus. A word's result never depends on which others are asked about."""

    def __init__(self, corpus: Step[Corpus], settings: Settings, design: Design = DESIGN) -> None:
        self.corpus, self.settings, self.design = corpus, settings, design
        self.text, self.counting = corpus.result(), Step(count_words, corpus)
        self.counts = np.asarray(self.counting.result())
        for period, size in enumerate(self.counts.sum(axis=1), 1):
            if size < SMALLEST_PERIOD:
                raise TooSmall(
                    f"Period {period} is too small: it has {size:,} tokens, and `calibrated` "
                    f"needs {SMALLEST_PERIOD:,} in each period."
                )
        self.peers = choose_peers(self.counts, settings.seed)
        self._require_peers(len(self.peers))
        self.space = use_space_step(corpus, settings, design)
        self.steps: list[Step[Any]] = []
        self._peer_shifts = self._measure_peers()

    @staticmethod
    def _require_peers(found: int) -> None:
        if found < PEERS:
            raise TooSmall(
                f"The corpus is too small: `calibrated` needs {PEERS} words seen {FEWEST_USES} "
                f"times, in {FEWEST_UNITS} documents or passages, in each period; it has {found}."
            )

    def _measure(self, words: np.ndarray, test: bool) -> dict[str, np.ndarray]:
        # Dealt out like cards, so that each job gets its share of the frequent words.
        jobs = min(len(words) // 200, 2 * -(-len(words) // (2 * WORDS_A_JOB))) or 1
        hands = [np.arange(first, len(words), jobs) for first in range(jobs)]
        common = self.corpus, self.counting, self.space
        options, need = (self.settings.seed, test), Need(JOB_BYTES)
        steps = [Step(measure_shifts, *common, words[h], *options, need=need) for h in hands]
        self.steps += steps
        results = compute_all(steps, self.settings, "Words")
        order = np.argsort(np.concatenate(hands))
        return {key: np.concatenate([each[key] for each in results])[order] for key in results[0]}

    def _measure_peers(self) -> tuple[np.ndarray, np.ndarray]:
        shifts = self._measure(self.peers, test=False)["shifts"]
        measured = ~np.isnan(shifts[:, 0])
        self._require_peers(measured.sum())
        return self.counts[:, self.peers[measured]], shifts[measured]

    def table(self, words: np.ndarray) -> pd.DataFrame:
        """All that is known of the words with these ids, each seen `FEWEST_USES` times or more."""
        found = self._measure(words, test=True)
        excess = found["shifts"] - expected_shifts(self.counts[:, words], *self._peer_shifts)
        score, margin = excess.mean(axis=1), 1.96 * found["error"]
        columns = {
            "score": score,
            "changed": ((score >= EFFECT) & (found["p"] <= SIGNIFICANCE)).astype(int),
            "low": score - margin,
            "high": score + margin,
            "p_value": found["p"],
            "shift": found["shifts"].mean(axis=1),
            "documents_1": found["documents"][:, 0],
            "documents_2": found["documents"][:, 1],
            "burst": found["burst"],
        } | dict(zip(self.models, excess.T, strict=True))
        return pd.DataFrame(
            columns, index=pd.Index(self.text.words[words], name="word", dtype="str")
        )

    @property
    def models(self) -> list[str]:
        return [f"CONTEXTS-{name}" for name, _ in self.design.views]

    def result(self, targets: Sequence[str], reasons: Mapping[str, str] = {}) -> Result:
        """`reasons` may say why some of the words are not to be scored."""
        counts = word_counts(self.text.ids, self.counts, targets, FEWEST_USES)
        counts["reason"] = [reasons.get(word) or why for word, why in counts.reason.items()]
        words = [self.text.ids[word] for word in counts.index[counts.reason == ""]]
        table = self.table(np.array(words, dtype=np.int64))
        counts.loc[table.index[table.score.isna()], "reason"] = (
            f"in fewer than {FEWEST_UNITS} documents or passages of a period"
        )
        table = table.dropna(subset="score")
        verdicts = table.drop(columns=self.models)
        models = table[self.models]
        return Result.of(verdicts, counts, models, models >= EFFECT, seconds_by_stage(self.steps))
