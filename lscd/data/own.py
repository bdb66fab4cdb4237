"""A user's own corpus as a data set: two sources of text, or one dated source and a cut."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf, isnan
from pathlib import Path

import pandas as pd

from lscd.cache import Step
from lscd.data.corpus import Corpus
from lscd.data.dataset import Dataset
from lscd.data.dates import spell_year, spell_years, year_of
from lscd.data.documents import CONLLU_KINDS, Part, read_forms
from lscd.data.files import kind_of, read_variants, visible_files
from lscd.data.lemmas import Lemmatiser, language_code, lemmatise
from lscd.data.periods import Years, cut
from lscd.data.tables import Columns
from lscd.errors import LscdError
from lscd.settings import Reading

_RECORDED = ("language", "split", "periods", "text_column", "date_column", "lemmatised")
_RANGE = re.compile(r"(?i)\s*(-?[^-–:]+?)\s*(?:[-–:]|\.\.| to )\s*(-?[^-–:]+)")


def _year(typed: object, option: str) -> float:
    try:
        if not isnan(year := year_of(typed)):
            return year
    except ValueError:
        pass
    raise LscdError(f"--{option} needs years such as 1900 or 44BC, not {typed!r}.")


def year_ranges(reading: Reading) -> tuple[Years, Years] | None:
    """The first and last year of each period, if the user chose any."""
    if reading.split is not None and reading.periods:
        raise LscdError("Give --split or --periods, not both.")
    if reading.split is not None:
        year = _year(reading.split, "split")
        return (-inf, year - 1), (year, inf)
    if not reading.periods:
        return None
    ranges = []
    for typed in reading.periods:
        found = _RANGE.fullmatch(typed) if isinstance(typed, str) else None
        ends = found.groups() if found else typed if isinstance(typed, list | tuple) else [typed]
        ranges.append((_year(ends[0], "periods"), _year(ends[-1], "periods")))
    if len(ranges) != 2 or not ranges[0][0] <= ranges[0][1] < ranges[1][0] <= ranges[1][1]:
        raise LscdError(
            "--periods needs two year ranges in order and apart, such as 1800-1850 1950-2000."
        )
    return ranges[0], ranges[1]


def describe(ranges: tuple[Years, Years]) -> str:
    if ranges[1][1] == inf:
        return f"before {spell_year(ranges[1][0])} against the years since"
    return " against ".join(spell_years(*years) for years in ranges)


def from_forms(dataset: Dataset, reading: Reading) -> Dataset:
    """A data set of word forms, lemmatised and cut as the user asks."""
    variants = read_variants(Path(reading.variants).expanduser()) if reading.variants else {}
    options = reading.language, variants, reading.lemmatised
    corpus: Step[Corpus] = Step(lemmatise, dataset.corpus, *options)
    if ranges := year_ranges(reading):
        corpus = Step(cut, corpus, ranges, store=False)
    return replace(
        dataset,
        corpus=corpus,
        description=dataset.description.replace("{}", describe(ranges) if ranges else "all years"),
        files=[
            *dataset.files,
            *([Path(reading.variants).expanduser()] if reading.variants else []),
        ],
        lemmatiser=Lemmatiser(*options),
        two_periods=dataset.two_periods or bool(ranges),
        reading={name: str(value) for name in _RECORDED if (value := getattr(reading, name))},
    )


def _parts(source: Path | pd.DataFrame, period: int) -> list[Part]:
    if isinstance(source, pd.DataFrame):
        return [Part(source, "The table", period)]
    if not source.is_dir():
        return [Part(source, source.name, period)]
    if not (files := visible_files(source, nested=True)):
        raise LscdError(f"{source} is empty: it holds no text files.")
    return [Part(file, file.relative_to(source).as_posix(), period) for file in files]


def open_own(sources: Sequence[Path | pd.DataFrame], reading: Reading) -> Dataset:
    """Check the options and list the files; the text itself is read later."""
    paired = len(sources) == 2
    if paired and year_ranges(reading):
        raise LscdError("Two sources are the two periods already: leave out --split and --periods.")
    parts = [part for n, source in enumerate(sources, 1) for part in _parts(source, n * paired)]
    files = [part.content for part in parts if isinstance(part.content, Path)]
    if len({file.resolve() for file in files}) < len(files):
        raise LscdError("The two periods share a file: each text belongs to one of them.")
    conllu = [kind_of(file) in CONLLU_KINDS for file in files]
    if any(conllu) and not (all(conllu) or reading.lemmatised):
        raise LscdError(f"{files[conllu.index(False)]} is raw text among files of CoNLL-U lemmas.")
    language = language_code(reading.language) if reading.language else None
    reading = replace(reading, language=language, lemmatised=reading.lemmatised or any(conllu))
    columns = Columns(reading.text_column, reading.date_column, dated=not paired)
    names = [s.resolve().name if isinstance(s, Path) else "table" for s in sources]
    forms = Dataset(
        name="-".join(name.lstrip(".").split(".")[0] for name in names),
        description=" against ".join(names) + ("." if paired else ", {}."),
        corpus=Step(read_forms, parts, columns, language, reading.lemmatised),
        targets=[],
        files=files,
        two_periods=paired,
    )
    return from_forms(forms, reading)
