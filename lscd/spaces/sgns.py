"""Skip-gram with negative sampling, trained by gensim."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from lscd.cache import scratch_folder
from lscd.data.corpus import Sentences
from lscd.parallel import progress_bar

# gensim silently drops what overflows a batch of 10,000 tokens, so long sentences are cut first.
LONGEST_LINE = 500


class Sgns(NamedTuple):
    """A trained model: all that is needed to go on training it."""

    vectors: np.ndarray
    context_vectors: np.ndarray
    counts: np.ndarray


def train_sgns(
    text: Sentences,
    window: int,
    dimensions: int,
    negative: int,
    epochs: int,
    seed: int,
    start: Sgns | None = None,
    workers: int = 1,
) -> Sgns:
    """Train a new model, or go on training `start` and add the new words to it."""
    from gensim.models import Word2Vec

    counts = text.counts + (start.counts if start else 0)
    known = np.flatnonzero(counts)
    model = Word2Vec(
        sg=1,
        vector_size=dimensions,
        window=window,
        negative=negative,
        epochs=epochs,
        sample=0,
        min_count=1,
        sorted_vocab=0,
        seed=seed,
        workers=workers,  # Several race each other, so that no two runs agree.
    )
    codes = _codes(len(counts))
    model.build_vocab_from_freq({codes[i, :-1].tobytes().decode(): int(counts[i]) for i in known})
    if start:
        trained = start.counts[known] > 0
        model.wv.vectors[trained] = start.vectors[known[trained]]
        model.syn1neg[trained] = start.context_vectors[known[trained]]

    bar = progress_bar("SGNS epochs", epochs)
    with bar, TemporaryDirectory(dir=scratch_folder()) as scratch:
        # From a file, gensim trains without the GIL and without a Python call for each word.
        path = Path(scratch) / "text"
        _write_lines(text, codes, path)
        model.train(
            corpus_file=str(path),
            total_words=len(text.tokens),
            epochs=epochs,
            callbacks=[_advance_each_epoch(bar)],
        )

    vectors, context_vectors = np.zeros((2, len(counts), dimensions), np.float32)
    vectors[known], context_vectors[known] = model.wv.vectors, model.syn1neg
    return Sgns(vectors, context_vectors, counts)


def word_vectors(model: Sgns) -> np.ndarray:
    return model.vectors


def _codes(size: int) -> np.ndarray:
    """For each word id, four printable bytes and a space: text that NumPy can write in bulk."""
    digits = np.arange(size)[:, None] // 90 ** np.arange(4) % 90
    return np.column_stack([digits + ord("!"), np.full(size, ord(" "))]).astype(np.uint8)


def _write_lines(text: Sentences, codes: np.ndarray, path: Path) -> None:
    with path.open("wb") as file:
        for chunk in text.chunks():
            coded = codes[chunk.tokens]
            place = np.arange(len(coded)) - np.repeat(chunk.offsets[:-1], chunk.lengths)
            coded[place % LONGEST_LINE == LONGEST_LINE - 1, -1] = ord("\n")
            coded[chunk.offsets[1:] - 1, -1] = ord("\n")
            file.write(coded.tobytes())


def _advance_each_epoch(bar: Any) -> Any:
    from gensim.models.callbacks import CallbackAny2Vec

    class Advance(CallbackAny2Vec):
        def on_epoch_end(self, model: object) -> None:
            bar.update()

    return Advance()
