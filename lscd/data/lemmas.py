"""Word forms to lemmas. Each distinct form is looked up once, after the text has been read."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from lscd.data.corpus import CAPITALISED, UNKNOWN, Corpus, Sentences
from lscd.data.tokens import SOFT_HYPHEN, WORD, plain
from lscd.errors import LscdError, did_you_mean

_POSSESSIVE = re.compile(r"'s$")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe"})
_LEMMATISER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
LONGEST_ENDING = 3


def language_code(typed: str) -> str:
    """The code for a language given as `de`, `de-AT` or `German`."""
    from babel import Locale

    names = {code: name for code, name in Locale("en").languages.items() if code.isalpha()}
    codes = {name.casefold(): code for code, name in names.items()}
    code = codes.get(typed.strip().casefold()) or re.split("[-_]", typed.strip().lower())[0]
    if code not in names and code not in SUPPORTED_LANGUAGES:
        raise LscdError(
            f"Unknown language {typed!r}.{did_you_mean(typed, names.values())} Give an ISO 639 "
            "code such as en, de or la, or an English name."
        )
    return code if code in SUPPORTED_LANGUAGES else _LEMMATISER_CODES.get(code, code)


class Lemmatiser:
    """`variants` maps old spellings to the standard one. `lemmatised` text is only respelt."""

    def __init__(
        self, language: str | None, variants: Mapping[str, str] = {}, lemmatised: bool = False
    ) -> None:
        self.language = language if language in SUPPORTED_LANGUAGES else ""
        self.variants = {plain(old).lower(): plain(new) for old, new in variants.items()}
        self.lemmatised = lemmatised

    def knows(self, form: str) -> bool:
        return bool(self.language and form) and simplemma.is_known(form, str(self.language))

    def respell(self, form: str) -> str:
        form = plain(form)
        if self.language == "en" and not self.lemmatised:
            # The English dictionary leaves capitalised forms such as "States" as they are.
            form = _POSSESSIVE.sub("", form.lower())
        if form.lower() in self.variants:
            return self.variants[form.lower()]
        if (self.variants or not form.isascii()) and not self.knows(form):
            # One row for Thier also mends Thiere and Thieren, if that makes them known words.
            ends = range(len(form) - 1, max(len(form) - 1 - LONGEST_ENDING, 1), -1)
            stems = (end for end in ends if form[:end].lower() in self.variants)
            guesses = [self.variants[form[:end].lower()] + form[end:].lower() for end in stems]
            return next(filter(self.knows, [*guesses, form.translate(_LIGATURES)]), form)
        return form

    def lemma(self, form: str) -> str:
        form = self.respell(form)
        if self.lemmatised:
            return form
        lemma = simplemma.lemmatize(form, self.language) if self.language and form else form
        if lemma == form and "'" in form and self.language:  # L'État, at a sentence's start.
            lemma = simplemma.lemmatize(form.lower(), self.language)
        lemma = self.variants.get(lemma.lower(), lemma)
        return lemma.lower() if self.language in ("", "en") else lemma

    def key(self, lemma: str) -> str:
        """What lemmas that count as one word share. Habits of capitalising are not meaning."""
        return lemma if self.lemmatised else lemma.lower().translate(_LIGATURES)

    def lemmas(self, text: str) -> list[str]:
        return list(map(self.lemma, text.split() if self.lemmatised else WORD.findall(text)))


def lemmatise(
    forms: Corpus, language: str | None, variants: Mapping[str, str], lemmatised: bool
) -> Corpus:
    """The same text with each form replaced by its lemma, spelt as it most often is."""
    lemmatiser, text = Lemmatiser(language, variants, lemmatised), forms.sentences
    whole = [
        _rejoin(form, forms, lemmatiser) if SOFT_HYPHEN in form else form for form in forms.words
    ]
    table = pd.DataFrame({"lemma": list(map(lemmatiser.lemma, whole)), "count": text.counts})
    table["id"] = pd.factorize(table.lemma.map(lemmatiser.key))[0]
    spellings = table.groupby(["id", "lemma"], as_index=False)["count"].sum()
    words = spellings.lemma[spellings.groupby("id")["count"].idxmax()].to_numpy(object)

    flags = CAPITALISED * np.array([form[0].isupper() for form in whole], np.uint8)
    if lemmatiser.language:
        unknown = [not (f[0].isdigit() or lemmatiser.knows(lemmatiser.respell(f))) for f in whole]
        flags |= UNKNOWN * np.array(unknown, np.uint8)
    flags = flags[text.tokens]
    flags[text.offsets[:-1]] &= UNKNOWN  # Any word is capitalised at the start of a sentence.
    tokens = table.id.to_numpy(np.int32)[text.tokens]
    notes = forms.notes
    if not (lemmatiser.language or lemmatised):
        cause = f"There is no lemmatiser for {language!r}" if language else "No language was given"
        notes += (f"{cause}, so the words are lower-cased word forms, not lemmas.",)
    sentences = Sentences(tokens, text.offsets, len(words))
    return replace(forms, words=words, sentences=sentences, flags=flags, notes=notes)


def _rejoin(form: str, forms: Corpus, lemmatiser: Lemmatiser) -> str:
    """A word broken at a line's end: "well-known" keeps its hyphen, "govern-ment" does not."""
    joined, hyphenated = form.replace(SOFT_HYPHEN, ""), form.replace(SOFT_HYPHEN, "-")
    seen = [
        forms.sentences.counts[forms.ids[f]] if f in forms.ids else 0 for f in (joined, hyphenated)
    ]
    if any(seen):
        return joined if seen[0] >= seen[1] else hyphenated
    parts_are_words = all(map(lemmatiser.knows, hyphenated.split("-")))
    return hyphenated if parts_are_words and not lemmatiser.knows(joined) else joined


def coverage(corpus: Corpus) -> np.ndarray | None:
    """The share of each period's tokens that the lemmatiser's dictionary has, if there was one."""
    if corpus.flags is None or not (unknown := corpus.flags & UNKNOWN > 0).any():
        return None
    return 1 - corpus.period_counts(unknown).sum(axis=1) / corpus.period_counts().sum(axis=1)
