"""Raw text to sentences of word forms."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import simplemma

from lscd.data.tokens import SOFT_HYPHEN, WORD, is_wordlike

BLOCK = 1 << 20  # Characters handled at a time.
RUNAWAY = 10_000  # A longer "sentence" is text without full stops.
_TYPED_DASH = re.compile(r"-{2,}")
_BROKEN_WORD = re.compile(r"[-\u00ad¬⸗](?<=\w.)[ \t]*\n[ \t]*(?=\w)")
_LINE_PIECE = re.compile(r"\S.{0,2000}(?!\S)|\S{1,2000}")


class Sentence(NamedTuple):
    tokens: list[str]
    original: str


def sentences(text: str | Iterable[str], language: str | None = None) -> Iterator[str]:
    """The sentences of a text, or of its pieces in order. Only a blank line ends a paragraph."""
    waiting: list[str] = []
    size = 0
    for piece in [text] if isinstance(text, str) else text:
        waiting.append(piece)
        size += len(piece)
        if size >= BLOCK:
            block = _tidy("".join(waiting))
            *whole, last = _split(block, language) or [""]
            yield from (" ".join(sentence.split()) for sentence in whole)
            waiting, size = [block[block.rfind(last) :]], 0  # It may go on in the next piece.
    yield from (" ".join(part.split()) for part in _split(_tidy("".join(waiting)), language))


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    # "peace--and" is two words, and "govern-" at the end of a line is half of one.
    return _BROKEN_WORD.sub(SOFT_HYPHEN, _TYPED_DASH.sub("—", text))


def _split(text: str, language: str | None) -> list[str]:
    return [
        piece
        for sentence in simplemma.split_sentences(text, language)
        for piece in (_LINE_PIECE.findall(sentence) if len(sentence) > RUNAWAY else [sentence])
    ]


def raw_sentences(text: str | Iterable[str], language: str | None) -> Iterator[Sentence]:
    return (Sentence(WORD.findall(sentence), sentence) for sentence in sentences(text, language))


def lemmatised_sentences(lines: Iterable[str]) -> Iterator[Sentence]:
    """One sentence a line, with spaces between its lemmas."""
    for line in lines:
        for piece in _LINE_PIECE.findall(line) if len(line) > RUNAWAY else [line]:
            yield Sentence(list(filter(is_wordlike, piece.split())), piece.strip())
