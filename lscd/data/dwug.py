"""Folders in the layout of the Diachronic Word Usage Graphs (DWUG)."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from lscd.cache import Step
from lscd.data.builder import CorpusBuilder
from lscd.data.corpus import Corpus
from lscd.data.dataset import Dataset
from lscd.data.dates import year_of
from lscd.data.files import read_lines
from lscd.data.tokens import WORD, is_wordlike
from lscd.errors import LscdError, a_few

# An occurrence of a target that nobody marked is not one of its uses.
UNMARKED = "#0"


def _tables(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for end in ("csv", "tsv") for path in folder.glob(f"{pattern}.{end}"))


def is_dwug(folder: Path) -> bool:
    return bool(_tables(folder, "data/*/uses"))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _rows(path: Path, *needed: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row and where it is. Offsets count the characters as stored, so nothing is composed."""
    lines = ((n, line) for n, line in enumerate(read_lines(path, compose=False), 1) if line.strip())
    header = [name.strip().lower() for name in next(lines, (0, ""))[1].split("\t")]
    if missing := [name for name in needed if name not in header]:
        raise LscdError(f"{path} has no tab-separated column {missing[0]!r}.")
    for number, line in lines:
        cells = line.rstrip("\n").split("\t") + [""] * len(header)
        yield f"{path}, line {number}", dict(zip(header, cells, strict=False))


def open_dwug(folder: Path) -> Dataset:
    """The words are the folders under `data/`; their uses are the whole text."""
    uses = _tables(folder, "data/*/uses")
    words = [_composed(path.parent.name) for path in uses]
    stats = [
        path
        for place in ("stats/opt", "stats")
        for path in _tables(folder, f"{place}/stats_groupings")
    ][:1]
    return Dataset(
        name=folder.resolve().name,
        description="A folder in DWUG layout.",
        corpus=Step(read_uses, words, uses),
        targets=words,
        files=[*uses, *stats],
        gold=_read_gold(stats[0], words) if stats else None,
        sense_gold={_composed(path.stem): path for path in _tables(folder, "clusters/opt/*")},
        sampled=True,
    )


def read_uses(words: Sequence[str], files: Sequence[Path]) -> Corpus:
    """One sentence, and one document, for each use. Its title is the use's identifier."""
    builder, targets = CorpusBuilder(), set(words)
    groupings, marks = [], []
    for word, path in zip(words, files, strict=True):
        for where, row in _rows(path, "grouping", "context", "indexes_target_token"):
            found = re.fullmatch(r"\s*(\d+):(\d+)\s*", row["indexes_target_token"])
            if not found or not int(found[1]) < min(int(found[2]), len(row["context"])):
                raise LscdError(f"{where}: indexes_target_token is not a span of the context.")
            start, end = int(found[1]), int(found[2])
            left, right = (
                [lemma + UNMARKED * (lemma in targets) for lemma in side]
                for side in _context_lemmas(row, start, end)
            )
            builder.start_document(row.get("identifier") or where, _year(row.get("date", "")))
            builder.add([*left, word, *right], original=row["context"])
            groupings.append(row["grouping"].strip())
            marks.append((len(left), start, end))
    names = sorted(set(groupings), key=_in_time_order)
    if len(names) != 2:
        raise LscdError(
            f"{files[0].parents[2]} must have two groupings, one for each period, and has "
            f"{len(names)}: {a_few(names)}."
        )
    periods = np.where(np.array(groupings) == names[0], 1, 2).astype(np.int8)
    return replace(builder.build(), periods=periods, marks=np.array(marks))


def _in_time_order(grouping: str) -> tuple[list[int], str]:
    return [int(number) for number in re.findall(r"\d+", grouping)], grouping


def _year(date: str) -> float:
    try:
        return year_of(date)
    except ValueError:  # The grouping gives the period; a date is a bonus.
        return np.nan


def _context_lemmas(row: dict[str, str], start: int, end: int) -> list[list[str]]:
    """The lemmas before and after the target or, if the set has none, the word forms."""
    lemmas = _composed(row.get("context_lemmatized", "")).split(" ")
    place = row.get("indexes_target_token_tokenized", "").strip()
    if len(lemmas) > 1 and place.isdigit() and int(place) < len(lemmas):
        sides = lemmas[: int(place)], lemmas[int(place) + 1 :]
        return [list(filter(is_wordlike, side)) for side in sides]
    context = row["context"]
    return [WORD.findall(_composed(side).lower()) for side in (context[:start], context[end:])]


def _read_gold(path: Path, words: list[str]) -> pd.DataFrame | None:
    stats = pd.DataFrame([row for _, row in _rows(path, "lemma")], dtype="str")
    if stats.empty:
        return None
    stats = stats.set_index(stats.lemma.map(_composed)).apply(pd.to_numeric, errors="coerce")
    if strays := sorted(set(stats.index) - set(words)):
        raise LscdError(f"{path} does not match the targets (no uses of {a_few(strays)}).")
    stats = stats[~stats.index.duplicated()].dropna(axis=1, how="all")
    gold = stats.filter(["change_binary", "change_graded"])
    gold = gold.rename(columns=lambda name: name.removeprefix("change_"))
    if "graded" not in gold and "compare" in stats:
        gold["graded"] = -stats["compare"]  # COMPARE is relatedness: higher means less change.
    return gold.dropna().rename_axis(None) if gold.shape[1] else None


def read_sense_gold(path: Path) -> pd.Series:
    """The human sense cluster of each use, by identifier, without the uses judged to be noise."""
    clusters = {r["identifier"]: int(r["cluster"]) for _, r in _rows(path, "identifier", "cluster")}
    return pd.Series({use: cluster for use, cluster in clusters.items() if cluster >= 0}, dtype=int)
