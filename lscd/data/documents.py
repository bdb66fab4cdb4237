"""A user's files and tables as dated documents, and those as a corpus of word forms."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import isnan, nan
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from lscd.cache import require_room
from lscd.data.builder import CorpusBuilder
from lscd.data.conllu import read_conllu
from lscd.data.corpus import Corpus
from lscd.data.dates import spell_year, year_in_name, year_of
from lscd.data.files import kind_of, read_lines
from lscd.data.tables import Columns, is_table, read_table
from lscd.data.text import BLOCK, Sentence, lemmatised_sentences, raw_sentences
from lscd.errors import LscdError
from lscd.limits import reading_need

MARKUP_KINDS = (".html", ".htm", ".xhtml", ".xml", ".tei", ".json", ".rtf", ".pdf")
CONLLU_KINDS = (".conllu", ".conll")


class Part(NamedTuple):
    """One file or table, its name within its folder, and its period if that is given."""

    content: Path | pd.DataFrame
    name: str
    period: int


class Document(NamedTuple):
    kind: str  # "row", "file" or "document", for messages.
    title: str
    year: float
    sentences: Iterable[Sentence]


def _year(read: Callable[[Any], float], date: Any, where: str, needed: bool) -> float:
    try:
        return read(date)
    except ValueError as error:
        if not needed:
            return nan
        raise LscdError(
            f"{where}: {error}. Write one year in full, as in 1850 or 44 BC."
        ) from error


def _documents(
    part: Part, columns: Columns, language: str | None, lemmatised: bool
) -> Iterator[Document]:
    content, name, _ = part
    if isinstance(content, pd.DataFrame) or is_table(content, columns):
        for row in read_table(content, name, columns):
            year = _year(year_of, row.date, f"{name}, row {row.number}", columns.dated)
            title = (
                row.title
                or f"{row.label} (row {row.number})" * bool(row.label)
                or f"row {row.number}"
            )
            yield Document(
                "row",
                title if isnan(year) else f"{title}, {spell_year(year)}",
                year,
                lemmatised_sentences(row.text.splitlines())
                if lemmatised
                else raw_sentences(row.text, language),
            )
        return
    if kind_of(content) in MARKUP_KINDS:
        raise LscdError(
            f"{name} is markup, whose tags would count as words: export its plain text."
        )
    year = _year(year_in_name, Path(name), name, columns.dated)
    if kind_of(content) in CONLLU_KINDS:
        for (title, date), rows in groupby(read_conllu(content), lambda row: row[:2]):
            own_year = _year(year_of, date, name, columns.dated) if date else year
            title = f"{name}: {title}" if title else name
            yield Document("document", title, own_year, (row[2] for row in rows))
    elif lemmatised:
        yield Document("file", name, year, lemmatised_sentences(read_lines(content)))
    else:
        pieces = read_lines(content, longest=BLOCK)
        yield Document("file", name, year, raw_sentences(pieces, language))


def read_forms(
    parts: Sequence[Part], columns: Columns, language: str | None, lemmatised: bool
) -> Corpus:
    """Rows that follow each other with one title and year are one document."""
    require_room(reading_need(part.content for part in parts if isinstance(part.content, Path)))
    builder, last = CorpusBuilder(), None
    left_out: Counter[tuple[str, str]] = Counter()
    for part in parts:
        for kind, title, year, sentences in _documents(part, columns, language, lemmatised):
            lacks = "date" if columns.dated and isnan(year) else "text"
            for sentence in () if lacks == "date" else sentences:
                if sentence.tokens:
                    if last != (last := (part.period, part.name, title, str(year))):
                        builder.start_document(title, year)
                    builder.add(sentence.tokens, part.period, sentence.original)
                    lacks = ""
            if lacks:
                left_out[kind, lacks] += 1
    notes = tuple(
        f"Left out {count:,} {kind}{'s' * (count > 1)} with no {lacks}."
        for (kind, lacks), count in left_out.items()
    )
    corpus = replace(builder.build(), notes=notes)
    years = [corpus.years[corpus.documents[corpus.periods == period]] for period in (1, 2)]
    if all(map(len, years)) and years[0].max() > years[1].min():
        # Numbers that contradict the user's two periods are probably not years.
        corpus = replace(corpus, years=corpus.years * nan)
    if not len(corpus.sentences):
        hint = " A file needs its year in its name." * (("file", "date") in left_out)
        raise LscdError(" ".join(["The corpus is empty.", *notes]) + hint)
    return corpus
