"""The senses that a dictionary lists, to set beside those that were found."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from math import isnan
from pathlib import Path
from typing import NamedTuple

from lscd.data.dates import year_of
from lscd.data.tables import USUAL_NAMES, Columns, read_table
from lscd.data.tokens import untagged
from lscd.errors import LscdError

_NAMES = {
    "text": "senses sense definitions definition meanings meaning glosses gloss",
    "date": USUAL_NAMES["date"],
    "title": "word lemma headword target",
}
WORDNET_YEAR = 2006  # Of version 3.0, which NLTK carries.


class Entry(NamedTuple):
    source: str
    year: float
    senses: int
    glosses: list[str]


def read_dictionary(path: Path, spell: Callable[[str], str]) -> dict[str, list[Entry]]:
    """A table of word, year and senses: their number, or glosses with `;` between or one a row."""
    listed: dict[tuple[str, float], list[str]] = {}
    for row in read_table(path, path.name, Columns(None, None, True, _NAMES)):
        try:
            year = year_of(row.date)
        except ValueError as error:
            raise LscdError(f"{path.name}, row {row.number}: {error}.") from error
        if isnan(year) or not (row.title and row.text):
            raise LscdError(f"{path.name}, row {row.number}: expected a word, a year and senses.")
        glosses = filter(None, map(str.strip, re.split(r"[;|\n]", row.text)))
        listed.setdefault((spell(row.title), year), []).extend(glosses)
    entries: dict[str, list[Entry]] = {}
    for (word, year), senses in sorted(listed.items()):
        number = re.fullmatch(r"(\d+)([.,]0+)?", "; ".join(senses))
        if (
            not number
            and len(senses) == 1
            and re.search(r"^\S*\d\S*$|^#|^n/?an?$", senses[0], re.I)
        ):
            raise LscdError(f"{path.name}: {senses[0]!r} is neither a whole number nor a gloss.")
        entry = (int(number[1]), []) if number else (len(senses), senses)
        entries.setdefault(word, []).append(Entry(path.name, year, *entry))
    return entries


def wordnet_entries(word: str) -> list[Entry]:
    """One entry if NLTK's WordNet is installed and has the word; `make course` installs it."""
    if not find_spec("nltk"):
        return []
    from nltk.corpus import wordnet

    from lscd.course.resources import missing_corpora

    if "wordnet" in missing_corpora():
        return []
    lemmas = wordnet.lemmas(untagged(word).replace(" ", "_"))
    glosses = [lemma.synset().definition() for lemma in lemmas]
    return [Entry("WordNet", WORDNET_YEAR, len(glosses), glosses)] if glosses else []
