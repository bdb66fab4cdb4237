"""The static vectors of uses, as `calibrated` and the evidence see them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lscd.cache import Step
from lscd.data.corpus import Corpus
from lscd.settings import Settings
from lscd.spaces.contexts import Embedding, context_vectors, pooled_embedding, sentence_contexts
from lscd.spaces.vectors import unit_rows


class Design(NamedTuple):
    """The method's own choices. Only the ablation changes them."""

    views: tuple[tuple[str, int], ...] = (("NEAR", 3), ("WIDE", 10))  # Words on each side.
    dimensions: int = 50


DESIGN = Design()


class UseSpace(NamedTuple):
    """Turns uses into vectors from which the ordinary use of their period has been taken away."""

    embedding: Embedding
    widths: tuple[int, ...]
    centres: np.ndarray  # Period, view, dimension.

    def vectors(self, corpus: Corpus, positions: np.ndarray) -> np.ndarray:
        """The axes are use, view and dimension."""
        widest = max(self.widths)
        contexts = sentence_contexts(corpus.sentences, positions, widest)
        centres = np.asarray(self.centres)[corpus.periods[corpus.sentences.sentence_of(positions)]]
        views = [
            context_vectors(contexts[:, widest - w : widest + w], self.embedding)
            for w in self.widths
        ]
        vectors = np.stack(views, axis=1) - centres
        return unit_rows(vectors.reshape(-1, vectors.shape[2])).reshape(vectors.shape)


def use_space(corpus: Corpus, embedding: Embedding, widths: Sequence[int], seed: int) -> UseSpace:
    """A period's style and favourite topics colour all of its contexts, so they are subtracted."""
    centres = np.zeros(
        (corpus.periods.max() + 1, len(widths), embedding.vectors.shape[1]), np.float32
    )
    space, text = UseSpace(embedding, tuple(widths), centres.copy()), corpus.sentences
    rng = np.random.default_rng(seed)
    for period in range(1, len(centres)):
        lengths = text.lengths * (corpus.periods == period)
        sentences = np.sort(rng.choice(len(text), 30_000, p=lengths / lengths.sum()))
        positions = text.offsets[sentences] + rng.integers(lengths[sentences])
        centres[period] = space.vectors(corpus, positions).mean(axis=0, dtype=np.float64)
    return space._replace(centres=centres)


def use_space_step(
    corpus: Step[Corpus],
    settings: Settings,
    design: Design = DESIGN,
    divided: Step[Corpus] | None = None,
) -> Step[UseSpace]:
    """`divided` is the same text in other periods, which can share its embedding."""
    options = settings.min_count, settings.window, design.dimensions, settings.seed
    embedding, widths = Step(pooled_embedding, corpus, *options), [w for _, w in design.views]
    return Step(use_space, divided or corpus, embedding, widths, settings.seed)
