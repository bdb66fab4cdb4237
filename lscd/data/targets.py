"""Finding the words that a user asks about in the corpus, and making one token of each phrase."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from lscd.data.corpus import Corpus, Sentences
from lscd.data.lemmas import Lemmatiser


def as_in_corpus(typed: Iterable[str], corpus: Corpus, lemmatiser: Lemmatiser) -> list[str]:
    """Each word or phrase as the corpus spells its lemmas, once. A missing one stays as it is."""
    folded: dict[str, str] = {}

    def spelling(*candidates: str) -> str | None:
        for word in candidates:
            if word in corpus.ids:
                return word
            if not folded:
                folded.update(
                    (lemmatiser.key(known).lower(), known) for known in corpus.words[::-1]
                )
            if found := folded.get(lemmatiser.key(word).lower()):
                return found
        return None

    def resolve(target: str) -> str:
        if target in corpus.ids:  # A lemma from our own output must find itself again.
            return target
        lemmas = lemmatiser.lemmas(target)
        parts = [spelling(*lemmas, target)] if len(lemmas) < 2 else list(map(spelling, lemmas))
        return target if None in parts else " ".join(map(str, parts))

    return list(dict.fromkeys(resolve(" ".join(target.split())) for target in typed))


def join_phrases(corpus: Corpus, phrases: Sequence[str]) -> Corpus:
    """Each occurrence of a phrase becomes one token. Of two that overlap, the longer one wins."""
    text = corpus.sentences
    tokens, kept, words = np.array(text.tokens), np.ones(len(text.tokens), bool), [*corpus.words]
    for phrase in sorted(phrases, key=lambda phrase: -phrase.count(" ")):
        ids = [corpus.ids.get(word, -1) for word in phrase.split()]
        starts = np.flatnonzero(kept & (tokens == ids[0]))
        starts = starts[starts + len(ids) <= text.offsets[text.sentence_of(starts) + 1]]
        for gap in range(1, len(ids)):
            starts = starts[tokens[starts + gap] == ids[gap]]
        starts = starts[np.diff(starts, prepend=-len(ids)) >= len(ids)]
        tokens[starts] = len(words)
        kept[starts[:, None] + np.arange(1, len(ids))] = False
        words.append(phrase)
    offsets = text.offsets - np.searchsorted(np.flatnonzero(~kept), text.offsets)
    return replace(
        corpus,
        words=np.array(words, dtype=object),
        sentences=Sentences(tokens[kept], offsets, len(words)),
        flags=None if corpus.flags is None else corpus.flags[kept],
    )
