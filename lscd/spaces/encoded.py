"""A corpus's uses as a transformer's vectors, cached word by word and put on a common scale."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import joblib
import numpy as np

from lscd.cache import Step, compute_all
from lscd.data.corpus import Corpus
from lscd.data.periods import MOST_FREQUENT_LEFT_OUT, count_words
from lscd.data.screening import screen
from lscd.data.tokens import plain, untagged
from lscd.data.uses import lottery, quote, sample_uses
from lscd.errors import TooSmall
from lscd.fingerprint import file_hash
from lscd.settings import Settings
from lscd.spaces.encoder import WIDTH, Use, encode_uses, model_files, require_extra
from lscd.spaces.projection import projection_for
from lscd.spaces.vectors import unit_rows

USES_A_JOB = 250
BACKGROUND_WORDS, FEWEST_BACKGROUND_WORDS, BACKGROUND_USES = 60, 15, 20


def choose_background(counts: np.ndarray, reasons: np.ndarray, seed: int) -> np.ndarray:
    """Random ordinary words that are well attested or, in a small text, the best attested."""
    seen = np.count_nonzero(counts.min(axis=0) >= 3)
    words = np.argsort(-counts.sum(axis=0), kind="stable")[min(MOST_FREQUENT_LEFT_OUT, seen // 4) :]
    words = words[(counts[:, words].min(axis=0) >= 3) & (reasons[words] == "")]
    if len(words) < FEWEST_BACKGROUND_WORDS:
        raise TooSmall(
            f"The corpus is too small: vectors are scaled on {FEWEST_BACKGROUND_WORDS} "
            f"ordinary words seen 3 times in each period, and it has {len(words)} (in "
            f"{counts[0].sum():,} and {counts[1].sum():,} tokens)."
        )
    evidence = np.minimum(counts[:, words].min(axis=0), BACKGROUND_USES)
    return words[np.lexsort((lottery(words, seed), -evidence))[:BACKGROUND_WORDS]]


def mean_and_deviation(groups: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Of each dimension, over the vectors of all groups."""
    pooled = np.vstack(groups)
    return pooled.mean(axis=0), pooled.std(axis=0) + 1e-6


class EncodedUses:
    def __init__(self, corpus: Step[Corpus], settings: Settings) -> None:
        require_extra()
        self.settings, self.text = settings, corpus.result()
        counting = Step(count_words, corpus)
        self.counts = np.asarray(counting.result())
        reasons = Step(screen, corpus, counting).result()
        self.background = choose_background(self.counts, reasons, settings.seed)
        uses = sample_uses(self.text, self.counts, self.background, BACKGROUND_USES, settings.seed)
        self.background_uses = [uses[i] for i in range(len(uses))]
        files = model_files(settings.encoder)
        self.version = joblib.hash(list(map(file_hash, files))) if files else ""
        self.steps: list[Step[np.ndarray]] = []

    def as_encoded(self, position: int) -> Use:
        """The lemma stands in for the form, or new inflections would pass for a new sense."""
        lemma = untagged(self.text.words[self.text.sentences.tokens[position]])
        left, _, right = quote(self.text, position).clipped(WIDTH)
        return plain(left), lemma, plain(right)

    def raw(self, groups: Sequence[np.ndarray], hide: bool = False) -> list[np.ndarray]:
        """The encoder's own vectors for each group of positions."""
        model = self.settings.encoder, self.version, hide
        uses = [list(map(self.as_encoded, at)) for at in groups]
        # In sorted order the same uses are found in the cache, whoever asks for them.
        distinct = [sorted(set(group)) for group in uses]
        jobs = [
            group[at : at + USES_A_JOB]
            for group in distinct
            for at in range(0, len(group), USES_A_JOB)
        ]
        steps = [Step(encode_uses, job, *model) for job in jobs]
        self.steps += steps
        rows = chain.from_iterable(map(np.array, compute_all(steps, self.settings, "Encoding")))
        known = [dict(zip(group, rows, strict=False)) for group in distinct]
        return [
            np.array([vectors[use] for use in group], np.float32)
            for group, vectors in zip(uses, known, strict=True)
        ]

    @cached_property
    def _scale(self) -> tuple[np.ndarray, np.ndarray]:
        return mean_and_deviation(self.raw(list(map(np.concatenate, self.background_uses))))

    def scaled(self, raw: np.ndarray) -> np.ndarray:
        """Unit vectors with standardised dimensions; raw, a few huge ones drown the rest."""
        mean, deviation = self._scale
        vectors = (raw - mean) / deviation
        projection = None if self.version else projection_for(self.settings.encoder)
        return unit_rows(vectors if projection is None else vectors @ projection)

    def vectors(self, groups: Sequence[np.ndarray]) -> list[np.ndarray]:
        return list(map(self.scaled, self.raw(groups)))
