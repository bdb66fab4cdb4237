"""Text as integers: one array of word ids, and where each sentence starts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

CHUNK = 1 << 20  # Tokens handled at a time, which bounds the size of temporary arrays.
CAPITALISED, UNKNOWN = 1, 2  # Bits of `Corpus.flags`: inside a sentence; to the lemmatiser.


def offsets_of(lengths: np.ndarray) -> np.ndarray:
    """Where each of these runs starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


@dataclass(frozen=True, eq=False)
class Sentences:
    """Sentence `i` is `tokens[offsets[i]:offsets[i + 1]]`, ids below `vocabulary_size`."""

    tokens: np.ndarray
    offsets: np.ndarray
    vocabulary_size: int

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, sentence: int) -> np.ndarray:
        return self.tokens[self.offsets[sentence] : self.offsets[sentence + 1]]

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each word id occurs."""
        counts = np.zeros(self.vocabulary_size, np.int64)
        for chunk in self.chunks():
            counts += np.bincount(chunk.tokens, minlength=self.vocabulary_size)
        return counts

    def chunks(self) -> Iterator["Sentences"]:
        """Runs of whole sentences, of about `CHUNK` tokens each."""
        starts = np.searchsorted(self.offsets, np.arange(CHUNK, len(self.tokens), CHUNK))
        for first, last in pairwise(np.unique([0, *starts, len(self)])):
            offsets = np.asarray(self.offsets[first : last + 1])
            tokens = np.asarray(self.tokens[offsets[0] : offsets[-1]])
            yield Sentences(tokens, offsets - offsets[0], self.vocabulary_size)

    def select(self, sentences: np.ndarray) -> "Sentences":
        """The sentences with these indices, in this order."""
        offsets = offsets_of(self.lengths[sentences])
        chosen = Sentences(np.empty(offsets[-1], np.int32), offsets, self.vocabulary_size)
        first = 0
        for chunk in chosen.chunks():
            shift = self.offsets[sentences[first : first + len(chunk)]] - chunk.offsets[:-1]
            chunk.tokens[:] = self.tokens[
                np.repeat(shift, chunk.lengths) + np.arange(len(chunk.tokens))
            ]
            first += len(chunk)
        return chosen

    def recode(self, new_ids: np.ndarray, vocabulary_size: int) -> "Sentences":
        """Replace each id `i` by `new_ids[i]`, and drop the tokens for which that is -1."""
        parts = []
        for chunk in self.chunks():
            tokens = new_ids[chunk.tokens].astype(np.int32)
            kept = tokens >= 0
            parts.append(Sentences(tokens[kept], offsets_of(kept)[chunk.offsets], vocabulary_size))
        return join(parts, vocabulary_size)

    def sentence_of(self, positions: np.ndarray) -> np.ndarray:
        """The sentence that each token position lies in."""
        return np.searchsorted(self.offsets, positions, side="right") - 1


def join(parts: Iterable[Sentences], vocabulary_size: int) -> Sentences:
    """The sentences of all parts, one after the other."""
    parts, nothing = list(parts), np.empty(0, np.int32)
    return Sentences(
        np.concatenate([nothing, *(part.tokens for part in parts)]),
        offsets_of(np.concatenate([nothing, *(part.lengths for part in parts)])),
        vocabulary_size,
    )


@dataclass(frozen=True, eq=False)
class Originals:
    """The sentences as they were written, as one memory-mappable run of UTF-8."""

    data: np.ndarray
    offsets: np.ndarray

    def __getitem__(self, sentence: int) -> str:
        return self.data[self.offsets[sentence] : self.offsets[sentence + 1]].tobytes().decode()


@dataclass(frozen=True, eq=False)
class Corpus:
    """All the text of a data set, over one vocabulary.

    `periods` holds 1 or 2 for each sentence, or 0 where it is in neither. `documents` holds
    its index into `titles` and `years`, or -1 where the source has no documents.
    """

    words: np.ndarray
    sentences: Sentences
    periods: np.ndarray
    documents: np.ndarray
    titles: np.ndarray
    years: np.ndarray
    originals: Originals | None
    # For each token, where we lemmatised the text ourselves.
    flags: np.ndarray | None = None
    # Where each sentence is one marked use: the token's place, and its span in the original.
    marks: np.ndarray | None = None
    # What the user should know about how the text was read.
    notes: tuple[str, ...] = ()

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def period(self, number: int) -> Sentences:
        return self.sentences.select(np.flatnonzero(self.periods == number))

    def period_counts(self, where: np.ndarray | None = None) -> np.ndarray:
        """Each word's count in period 1 (first row) and 2, of all tokens or of some."""
        size = len(self.words)
        counts, sentence, token = np.zeros(3 * size, np.int64), 0, 0
        for chunk in self.sentences.chunks():
            periods = self.periods[sentence : sentence + len(chunk)].astype(np.int64)
            cells = np.repeat(periods * size, chunk.lengths) + chunk.tokens
            chosen = cells if where is None else cells[where[token : token + len(cells)]]
            counts += np.bincount(chosen, minlength=3 * size)
            sentence, token = sentence + len(chunk), token + len(cells)
        return counts.reshape(3, size)[1:]

    def source(self, sentence: int) -> str:
        """The title of a sentence's document or, if it has none, its period."""
        document = self.documents[sentence]
        return str(self.titles[document]) if document >= 0 else f"period {self.periods[sentence]}"

    def lemmas(self, sentence: int) -> list[str]:
        return list(self.words[self.sentences[sentence]])

    def text(self, sentence: int) -> str:
        """A sentence as it was written or, if that is not known, its lemmas."""
        return self.originals[sentence] if self.originals else " ".join(self.lemmas(sentence))
