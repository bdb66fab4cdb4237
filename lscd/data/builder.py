"""Building a `Corpus` one sentence at a time, with the bulk on disk instead of in memory."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from lscd import limits
from lscd.cache import scratch_folder
from lscd.data.corpus import Corpus, Originals, Sentences, offsets_of
from lscd.errors import LscdError


class CorpusBuilder:
    """Call `start_document` where the source has documents, `add` each sentence, then `build`."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = defaultdict(count().__next__)
        self._tokens = TemporaryFile(dir=scratch_folder())  # noqa: SIM115
        self._text = TemporaryFile(dir=scratch_folder())  # noqa: SIM115
        self._lengths, self._text_lengths = array("i"), array("i")
        self._periods, self._documents = array("b"), array("i")
        self._titles: list[str] = []
        self._years: list[float] = []

    def start_document(self, title: str, year: float = np.nan) -> None:
        self._titles.append(title)
        self._years.append(year)

    def add(self, lemmas: Iterable[str], period: int = 0, original: str = "") -> None:
        """Append a sentence, unless it is empty."""
        if ids := array("i", map(self._ids.__getitem__, lemmas)):
            self._tokens.write(ids)
            self._lengths.append(len(ids))
            self._text_lengths.append(self._text.write(original.encode(errors="replace")))
            self._periods.append(period)
            self._documents.append(len(self._titles) - 1)
            if len(self._ids) > limits.MOST_WORDS:
                raise LscdError(
                    f"The corpus has more than {limits.MOST_WORDS:,} different words, which is "
                    "the limit. Remove identifiers and OCR noise, or use a sample of it."
                )

    def build(self) -> Corpus:
        tokens, text = _mapped(self._tokens, np.int32), _mapped(self._text, np.uint8)
        originals = Originals(text, offsets_of(np.array(self._text_lengths)))
        return Corpus(
            words=np.array(list(self._ids), dtype=object),
            sentences=Sentences(tokens, offsets_of(np.array(self._lengths)), len(self._ids)),
            periods=np.array(self._periods),
            documents=np.array(self._documents),
            titles=np.array(self._titles, dtype=object),
            years=np.array(self._years, dtype=float),
            originals=originals if len(text) else None,
        )


def _mapped(file: IO[bytes], dtype: type) -> np.ndarray:
    with file:
        file.flush()
        return np.asarray(np.memmap(file, dtype, "r")) if file.tell() else np.empty(0, dtype)


def corpus_of(old: Iterable[str], new: Iterable[str]) -> Corpus:
    """A corpus from two lists of lemmatised sentences, for examples."""
    builder = CorpusBuilder()
    for period, sentences in enumerate((old, new), 1):
        for sentence in sentences:
            builder.add(sentence.split(), period)
    return builder.build()
