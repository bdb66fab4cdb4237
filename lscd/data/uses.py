"""The uses of a word: where they are, a fair sample of them, and how they were written."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from lscd.data.corpus import CHUNK, Corpus, offsets_of
from lscd.data.tokens import SOFT_HYPHEN, WORD, is_wordlike, untagged

FEWEST_DOCUMENTS = 20
PASSAGE_TOKENS = 1000
_SPACED = re.compile(r"\S+")


@dataclass(frozen=True, eq=False)
class Uses:
    """Token positions, by word, then by period, then in the order of the text."""

    positions: np.ndarray
    offsets: np.ndarray

    def __len__(self) -> int:
        return len(self.offsets) // 2

    def __getitem__(self, word: int) -> tuple[np.ndarray, np.ndarray]:
        start, middle, end = self.offsets[2 * word : 2 * word + 3]
        return np.asarray(self.positions[start:middle]), np.asarray(self.positions[middle:end])


def lottery(numbers: np.ndarray, seed: int) -> np.ndarray:
    """A random 32-bit ticket for each number, whatever other numbers take part (SplitMix64)."""
    mixed = (numbers.astype(np.uint64) + np.uint64(seed + 1 << 32)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return (mixed >> np.uint64(32)).astype(np.int64)


def sample_uses(
    corpus: Corpus, counts: np.ndarray, words: np.ndarray, most: int, seed: int
) -> Uses:
    """Up to `most` random uses of each word in each period: the same alone as in any list."""
    text = corpus.sentences
    slots = np.full(len(corpus.words), -1)
    slots[words] = np.arange(len(words))
    wanted = slots >= 0
    # Tickets that cannot be among a frequent word's lowest are dropped as they come.
    limits = 2.0**32 * (most + 6 * most**0.5 + 20) / np.maximum(counts[:, words].T.ravel(), 1)
    found, keys = [], []
    for start in range(0, len(text.tokens), CHUNK):
        positions = start + np.flatnonzero(wanted[text.tokens[start : start + CHUNK]])
        periods = corpus.periods[text.sentence_of(positions)]
        groups, tickets = 2 * slots[text.tokens[positions]] + periods - 1, lottery(positions, seed)
        kept = (periods > 0) & (tickets < limits[groups])
        found.append(positions[kept])
        keys.append((groups << 32 | tickets)[kept])
    positions, key = np.concatenate(found), np.concatenate(keys)
    del found, keys
    positions = positions[np.argsort(key, kind="stable")]
    starts = offsets_of(np.bincount(key >> 32, minlength=2 * len(words)))
    sizes = np.minimum(np.diff(starts), most)
    drawn = [np.sort(positions[at : at + size]) for at, size in zip(starts, sizes, strict=False)]
    return Uses(np.concatenate([positions[:0], *drawn]), offsets_of(sizes))


def independent_units(corpus: Corpus) -> np.ndarray:
    """For each sentence, the stretch of text that it shares an author and a topic with.

    That is its document; a passage of it if documents are few; or itself if there are none.
    """
    if not len(corpus.titles):
        return np.arange(len(corpus.sentences), dtype=np.int32)
    starts = np.diff(corpus.documents, prepend=-1) != 0
    periods = (1, 2) if corpus.periods.any() else (0,)
    documents = min(len(np.unique(corpus.documents[corpus.periods == p])) for p in periods)
    if documents < FEWEST_DOCUMENTS:
        starts |= np.diff(corpus.sentences.offsets[:-1] // PASSAGE_TOKENS, prepend=0) != 0
    return np.cumsum(starts, dtype=np.int32)


class Quotation(NamedTuple):
    """A use as it was written: its sentence, cut at the word."""

    left: str
    word: str
    right: str

    def clipped(self, width: int) -> "Quotation":
        """With at most `width` words on each side."""
        before = [found.start() for found in _SPACED.finditer(self.left)]
        after = [found.end() for found in _SPACED.finditer(self.right)]
        return Quotation(
            self.left[before[-width] :] if len(before) > width else self.left,
            self.word,
            self.right[: after[width - 1]] if len(after) > width else self.right,
        )

    def shortened(self, width: int = 30) -> "Quotation":
        """Clipped for a reader, who is shown where words were left out."""
        left, word, right = self.clipped(width)
        return Quotation(
            "… " * (left != self.left) + left, word, right + " …" * (right != self.right)
        )


def quote(corpus: Corpus, position: int) -> Quotation:
    """The use at a token position."""
    sentence = int(corpus.sentences.sentence_of(np.asarray(position)))
    place, text = position - corpus.sentences.offsets[sentence], corpus.text(sentence)
    if corpus.marks is not None and corpus.marks[sentence, 0] == place:
        start, end = corpus.marks[sentence, 1:]
    else:
        start, end = _span(text, corpus.lemmas(sentence), place)
    return Quotation(
        *(p.replace(SOFT_HYPHEN, "") for p in (text[:start], text[start:end], text[end:]))
    )


def _span(text: str, lemmas: list[str], place: int) -> tuple[int, int]:
    """By counting words if text and lemmas have equally many; else the likeliest word nearby."""
    widths = [lemma.count(" ") + 1 for lemma in lemmas]  # A phrase is one lemma of several words.
    first, total = sum(widths[:place]), sum(widths)
    spans = [found.span() for found in WORD.finditer(text)] or [(0, len(text))]
    if len(spans) != total:
        spaced = list(_SPACED.finditer(text))
        wordlike = [found for found in spaced if is_wordlike(found[0])]
        if parallel := next((each for each in (wordlike, spaced) if len(each) == total), None):
            spans = [found.span() for found in parallel]
    if len(spans) != total:
        matcher = SequenceMatcher(b=untagged(lemmas[place]).casefold())
        expected = min(round(first * len(spans) / total), len(spans) - 1)

        def likelihood(index: int) -> float:
            matcher.set_seq1(text[slice(*spans[index])].casefold())
            return matcher.ratio() - 0.02 * abs(index - expected)

        first = max(range(max(expected - 25, 0), min(expected + 26, len(spans))), key=likelihood)
    return spans[first][0], spans[min(first + widths[place], len(spans)) - 1][1]
