"""The all-words task on SemCor: every content word of a text gets a WordNet sense."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd
from nltk.corpus import semcor
from nltk.corpus import wordnet as wn
from nltk.corpus.reader.wordnet import Lemma, Synset
from nltk.tree import Tree

from lscd.course.lesk import original_lesk, signature, simplified_lesk
from lscd.course.lexicon import PARTS_OF_SPEECH, content_words


class Token(NamedTuple):
    lemma: str
    pos: str
    candidates: list[Synset]
    answer: Synset


class Sentence(NamedTuple):
    text: str
    tokens: list[Token]


def _token(entry: Lemma) -> Token:
    pos = entry.synset().pos().replace("s", "a")  # WordNet has two kinds of adjective.
    candidates = dict.fromkeys(lemma.synset() for lemma in wn.lemmas(entry.name(), pos))
    return Token(entry.name().lower(), pos, list(candidates), entry.synset())


def semcor_sentences(every: int) -> Iterator[Sentence]:
    """One in `every` of the fully tagged texts. Names and tags unknown to WordNet get no token."""
    texts = [name for name in semcor.fileids() if not name.startswith("brownv")]
    for chunks in semcor.tagged_sents(texts[::every], tag="sem"):
        words = [
            w for chunk in chunks for w in (chunk.leaves() if isinstance(chunk, Tree) else chunk)
        ]
        tagged = [c for c in chunks if isinstance(c, Tree) and not isinstance(c[0], Tree)]
        tokens = [_token(c.label()) for c in tagged if isinstance(c.label(), Lemma)]
        yield Sentence(" ".join(words), tokens)


def choices(token: Token, sentence: Sentence) -> dict[str, list[Synset]]:
    """The senses that each method would pick among. No method looks at an answer."""
    own = content_words(token.lemma.replace("_", " "))
    signatures = {sense: signature(sense) - own for sense in token.candidates}
    others = [other for other in sentence.tokens if other.lemma != token.lemma]
    return {
        "no context": token.candidates,
        "simplified Lesk": simplified_lesk(signatures, content_words(sentence.text)),
        "original Lesk": original_lesk(
            signatures, (signature(sense) for other in others for sense in other.candidates)
        ),
    }


def marks(sentences: Iterable[Sentence]) -> pd.DataFrame:
    """A row for each token and method: its credit under either way of breaking ties."""
    rows = [
        {
            "method": method,
            "part of speech": PARTS_OF_SPEECH[token.pos],
            "senses": len(token.candidates),
            "tied": len(best) > 1,
            "ties at random": (token.answer in best) / len(best),
            "ties to the first sense": float(best[0] == token.answer),
        }
        for sentence in sentences
        for token in sentence.tokens
        for method, best in choices(token, sentence).items()
    ]
    return pd.DataFrame(rows)
