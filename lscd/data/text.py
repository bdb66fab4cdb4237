"""Raw text to sentences of lemmas."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import simplemma

from lscd.data.builder import CorpusBuilder
from lscd.data.corpus import Corpus

_TYPED_DASH = re.compile(r"-{2,}")
_POSSESSIVE = re.compile(r"'s$")


class Document(NamedTuple):
    title: str
    year: float
    text: str


def sentences(text: str, language: str) -> list[str]:
    """The sentences of a text, each on one line."""
    # The tokeniser would take "peace--and" for one word.
    text = _TYPED_DASH.sub("—", unicodedata.normalize("NFC", text))
    return [" ".join(part.split()) for part in simplemma.split_sentences(text, language)]


class Lemmatiser(dict[str, str]):
    """Word form to lower-case lemma, or to '' for punctuation. Each form is looked up once."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __missing__(self, form: str) -> str:
        lemma = ""
        if any(map(str.isalnum, form)):
            plain = unicodedata.normalize("NFKC", form).replace("’", "'")
            if self.language == "en":
                # The English dictionary leaves capitalised forms such as "States" as they are.
                plain = _POSSESSIVE.sub("", plain.lower())
            lemma = simplemma.lemmatize(plain, self.language).lower()
        self[form] = lemma
        return lemma

    def lemmas(self, sentence: str) -> list[str]:
        return list(filter(None, map(self.__getitem__, simplemma.simple_tokenizer(sentence))))


def read_documents(documents: Iterable[Document], language: str) -> Corpus:
    """Split and lemmatise raw documents, keeping each original sentence."""
    builder, lemmatiser = CorpusBuilder(), Lemmatiser(language)
    for document in documents:
        builder.start_document(document.title, document.year)
        for sentence in sentences(document.text, language):
            builder.add(lemmatiser.lemmas(sentence), original=sentence)
    return builder.build()
