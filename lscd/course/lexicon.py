"""Words, their senses and the relations between senses, as WordNet has them."""

from collections import Counter
from functools import cache

import pandas as pd
from nltk.corpus import stopwords
from nltk.corpus import wordnet as wn
from nltk.corpus.reader.wordnet import Synset

from lscd.data.lemmas import Lemmatiser
from lscd.errors import LscdError, did_you_mean

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_LEMMATISER = Lemmatiser("en")


def senses(word: str, pos: str | None = None) -> list[Synset]:
    """The senses of a word, the most frequent first within each part of speech."""
    entry = "_".join(word.lower().split())
    if found := wn.synsets(entry, pos):
        return list(dict.fromkeys(found))
    alike = (name for name in wn.all_lemma_names(pos) if name[:1] == entry[:1])
    kind = PARTS_OF_SPEECH.get(pos or "", "word")
    raise LscdError(f"WordNet has no {kind} {word!r}.{did_you_mean(entry, alike)}")


def sense_table(word: str, pos: str | None = None) -> pd.DataFrame:
    """Each sense of a word, with its synonyms and its gloss."""
    rows = [(s.name(), ", ".join(s.lemma_names()), s.definition()) for s in senses(word, pos)]
    return pd.DataFrame(rows, columns=["sense", "synonyms", "gloss"]).set_index("sense")


def tagged_uses(pos: str) -> Counter[str]:
    """How often each word was tagged in the texts that WordNet's makers counted."""
    kinds = {"n": "1", "v": "2", "a": "35", "r": "4"}[pos]
    uses: Counter[str] = Counter()
    for line in wn.raw("cntlist.rev").splitlines():  # A line is "bow%1:06:01:: 2 3".
        word, key = line.split("%")
        if key[0] in kinds:
            uses[word] += int(key.split()[-1])
    return uses


def parents(sense: Synset) -> list[Synset]:
    """The senses that this one is a kind of, or an instance of."""
    return sorted(sense.hypernyms() + sense.instance_hypernyms())


@cache
def ancestors(sense: Synset) -> dict[Synset, int]:
    """The sense itself and everything above it, each with the fewest links that lead there."""
    found, level, links = {}, [sense], 0
    while level:
        found.update(dict.fromkeys(level, links))
        level = [parent for child in level for parent in parents(child) if parent not in found]
        links += 1
    return found


def relations(sense: Synset) -> dict[str, list[str]]:
    """The words that stand in each of the classic relations to a sense."""
    linked = {
        "hypernyms": parents(sense),
        "hyponyms": sense.hyponyms(),
        "meronyms": sense.part_meronyms(),
        "holonyms": sense.part_holonyms(),
    }
    return {
        "synonyms": sense.lemma_names(),
        "antonyms": [other.name() for lemma in sense.lemmas() for other in lemma.antonyms()],
        **{name: sorted(s.lemma_names()[0] for s in found) for name, found in linked.items()},
    }


@cache
def base_form(word: str, pos: str) -> str:
    """The dictionary form of a word whose part of speech is known."""
    lemma = _LEMMATISER.lemma(word)
    return lemma if wn.morphy(lemma, pos) == lemma else wn.morphy(word.lower(), pos) or word.lower()


@cache
def stop_words() -> frozenset[str]:
    return frozenset(stopwords.words("english"))


def content_words(text: str) -> set[str]:
    """The dictionary forms in a text, without punctuation, numbers and stop words."""
    return {word for word in _LEMMATISER.lemmas(text) if word[0].isalpha()} - stop_words()
