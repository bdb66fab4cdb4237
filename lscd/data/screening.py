"""Tokens that would top any ranking without having a meaning to change: names, numbers, debris."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from lscd.data.corpus import CAPITALISED, UNKNOWN, Corpus
from lscd.data.tokens import untagged

NAME, NUMBER, DEBRIS = "probably a name", "a number", "probably a fragment or a misprint"
FEWEST_USES = 5
NOUNS_ARE_CAPITALISED = 0.3  # If this share of the common known words is, as in German.
MISPRINT_RATIO = 20  # How many times commoner than a misprint the right word is.
COMMONEST_MISPRINT = 2e-4  # As a share of all tokens.


def near_misses(word: str) -> Iterator[str]:
    """The word, and it without each letter. Two words one slip apart share one of these."""
    yield word
    yield from (word[:i] + word[i + 1 :] for i in range(len(word)))


def _shares(corpus: Corpus, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
    """How often each word is capitalised in each period, and whether a dictionary lacks it."""
    if corpus.flags is None:
        return np.array([word[0].isupper() for word in corpus.words]) * (counts > 0), None
    capitalised, unknown = (
        corpus.period_counts(corpus.flags & f > 0) for f in (CAPITALISED, UNKNOWN)
    )
    lacking = 2 * unknown.sum(axis=0) > counts.sum(axis=0)
    return capitalised / np.maximum(counts, 1), lacking if lacking.any() else None


def screen(corpus: Corpus, counts: np.ndarray) -> np.ndarray:
    """For each word id, why it is set aside, or '' if it is an ordinary word."""
    reasons, total = np.full(len(corpus.words), "", dtype=object), counts.sum(axis=0)
    capitalised, unknown = _shares(corpus, counts)
    for period_counts, shares in zip(counts, capitalised, strict=True):
        mostly = (shares > 0.5) & (period_counts >= np.minimum(total, FEWEST_USES))
        common = mostly[period_counts >= 4 * FEWEST_USES]
        if common.sum() < NOUNS_ARE_CAPITALISED * len(common):
            reasons[mostly] = NAME
        elif unknown is not None:  # A capital proves nothing here without the dictionary's doubt.
            reasons[mostly & unknown] = NAME

    seen, tokens = np.flatnonzero(total >= FEWEST_USES), total.sum()
    commonest: dict[str, int] = defaultdict(int)
    for word in seen[total[seen] >= FEWEST_USES * MISPRINT_RATIO]:
        for key in near_misses(corpus.words[word]):
            commonest[key] = max(commonest[key], total[word])
    for word in seen:
        text = untagged(corpus.words[word])
        doubted = unknown is not None and unknown[word] and not reasons[word]
        doubted = doubted and total[word] < COMMONEST_MISPRINT * tokens
        if any(map(str.isdigit, text)):
            reasons[word] = NUMBER
        elif _is_no_word(text) or (
            doubted
            and max(commonest.get(key, 0) for key in near_misses(text))
            >= MISPRINT_RATIO * total[word]
        ):
            reasons[word] = DEBRIS
    return reasons


def _is_no_word(text: str) -> bool:
    """A lone letter, where the script spells words with several, or letters without a vowel."""
    if len(text) == 1:
        return unicodedata.east_asian_width(text) != "W"
    return not any(map(str.isalpha, text)) or not text.lower().strip("bcdfghjkmnpqstxz.-'")
