"""The lexical sample: uses of four words with their senses, and the features of a use."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from nltk.corpus import senseval
from nltk.tokenize import NLTKWordTokenizer

from lscd.course.lexicon import base_form, stop_words
from lscd.errors import LscdError, unknown

WORDS = {"line": "n", "hard": "a", "serve": "v", "interest": "n"}
# Readable names for the senses that the corpus only numbers.
_SENSE_NAMES = {
    "HARD1": "difficult",
    "HARD2": "harsh",
    "HARD3": "not soft",
    "SERVE2": "function as",
    "SERVE6": "provide a service",
    "SERVE10": "offer food",
    "SERVE12": "hold office",
    "interest_1": "attention",
    "interest_2": "appeal",
    "interest_3": "pastime",
    "interest_4": "advantage",
    "interest_5": "share",
    "interest_6": "money",
}


class Use(NamedTuple):
    """One occurrence of a word: the text around it, the tags of that text, and its place."""

    words: tuple[str, ...]
    tags: tuple[str, ...]
    position: int

    def excerpt(self, width: int = 7) -> str:
        before, after = self.words[: self.position], self.words[self.position + 1 :]
        return " ".join([*before[-width:], self.words[self.position].upper(), *after[:width]])


@cache
def labelled_uses(word: str) -> tuple[list[Use], np.ndarray]:
    """The uses of *line*, *hard*, *serve* or *interest*, and the sense of each."""
    if word not in WORDS:
        raise unknown("word", word, list(WORDS))
    uses, senses = [], []
    for instance in senseval.instances(f"{word}.pos"):
        # A few tokens come without a tag.
        tokens = [token if isinstance(token, tuple) else (token, "") for token in instance.context]
        words, tags = zip(*tokens, strict=True)
        uses.append(Use(words, tags, instance.position))
        senses.append(_SENSE_NAMES.get(instance.senses[0], instance.senses[0]))
    return uses, np.array(senses)


def typed_use(sentence: str) -> tuple[str, Use]:
    """The first of the four words in a reader's sentence, and its use there, without tags."""
    words = tuple(NLTKWordTokenizer().tokenize(sentence.lower()))
    for position, form in enumerate(words):
        for word, pos in WORDS.items():
            if base_form(form, pos) == word:
                return word, Use(words, (), position)
    raise LscdError(f"The sentence must contain one of these words: {', '.join(WORDS)}.")


def folds(uses: Sequence[Use], count: int) -> np.ndarray:
    """A fold for each use, drawn from its text, so that a repeated text stays in one fold."""
    return np.array([crc32(" ".join(use.words).encode()) % count for use in uses])


def collocations(use: Use) -> set[str]:
    """The words and tags at fixed places near the target, and the word pairs beside it."""
    words, tags = (dict(enumerate(row, -use.position)) for row in (use.words, use.tags))
    near = (-2, -1, 0, 1, 2)
    return {
        *(f"word{i:+}={words[i]}" for i in near if i in words),
        *(f"tag{i:+}={tags[i]}" for i in near if i in tags),
        *(
            f"words{i:+}{j:+}={words[i]} {words[j]}"
            for i, j in ((-2, -1), (-1, 1), (1, 2))
            if i in words and j in words
        ),
    }


def bag_of_words(use: Use, window: int = 50) -> set[str]:
    """The content words near the target, wherever they stand."""
    start, end = max(0, use.position - window), use.position + window + 1
    near = use.words[start : use.position] + use.words[use.position + 1 : end]
    return {word for word in near if word.isalpha()} - stop_words()


def both_kinds(use: Use) -> set[str]:
    return collocations(use) | bag_of_words(use)
