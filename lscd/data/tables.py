"""The text, date and title in each row of a table, streamed, however the table was saved."""

import csv
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lscd.data.files import kind_of, read_lines
from lscd.errors import LscdError, a_few

TABLE_KINDS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".jsonl", ".ndjson", ".parquet")
HEADER_WITHIN = 30  # Rows that may stand above the header.
LONGEST_CELL = 1 << 28
USUAL_NAMES = {
    "text": "text fulltext content contents body sentence context transcript speech message "
    "article passage texte texto testo",
    "date": "year date jahr datum année annee año anno fecha pubyear pubdate publicationyear "
    "publicationdate published datetime timestamp createdat time",
    "title": "title titel titre document doc docid filename file",
    "label": "source name author speaker id",
}
Cells = Sequence[Any]


class Columns(NamedTuple):
    """The user's names for the columns, where given, and whether a date is needed."""

    text: str | None
    date: str | None
    dated: bool
    usual: dict[str, str] = USUAL_NAMES


class Row(NamedTuple):
    number: int
    text: str
    date: Any
    title: str  # Names a document, which may run over several rows.
    label: str  # Only says where the row comes from.


def _folded(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).casefold())


def _is_empty(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else cell is None or pd.isna(cell) is True


def _places(header: Cells, columns: Columns) -> dict[str, int]:
    names, places = list(map(_folded, header)), {}
    for role, given in (
        ("text", columns.text),
        ("date", columns.date),
        ("title", None),
        ("label", None),
    ):
        wanted = [_folded(given)] if given else columns.usual.get(role, "").split()
        if found := [names.index(name) for name in wanted if name in names]:
            places[role] = found[0]
    return places


def _needed(columns: Columns) -> list[str]:
    return ["text", "date"] if columns.dated or columns.date else ["text"]


def _header(rows: Iterable[Cells], columns: Columns) -> tuple[int, int, Cells]:
    """The row most like a header: how many needed columns it names, its index and its cells."""
    candidates = [
        (len(_places(row, columns).keys() & _needed(columns)), index, row)
        for index, row in enumerate(islice(rows, HEADER_WITHIN))
        if not all(map(_is_empty, row))
    ]
    return max(candidates, key=lambda each: (each[0], len(each[2]) > 1), default=(0, 0, []))


def is_table(path: Path, columns: Columns) -> bool:
    """Excel saves "Unicode Text", a table with tabs, under the suffix of plain text."""
    if kind_of(path) != ".txt":
        return kind_of(path) in TABLE_KINDS
    rows = (line.split("\t") for line in islice(read_lines(path, longest=10_000), HEADER_WITHIN))
    return any(_places(row, columns).keys() >= {"text", "date"} for row in rows)


def _delimited(path: Path, columns: Columns) -> Iterator[Cells]:
    csv.field_size_limit(LONGEST_CELL)
    start = [line[:10_000] for line in islice(read_lines(path), HEADER_WITHIN)]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = (next(csv.reader([line], delimiter=delimiter), []) for line in start)
        found, _, header = _header(rows, columns)
        return found, len(header) * bool(found)

    delimiter = max("\t,;|" if kind_of(path) != ".csv" else ",;\t|", key=fit)
    quoting: Any = csv.QUOTE_MINIMAL
    if delimiter == "\t" and not _well_quoted(path):
        quoting = csv.QUOTE_NONE  # Many programs write tabs and take quotation marks as text.
    reader = csv.reader(read_lines(path), delimiter=delimiter, quoting=quoting, strict=True)
    try:
        yield from reader
    except csv.Error as error:
        raise LscdError(
            f"{path}, line {reader.line_num}: a quotation mark is not closed or not doubled."
        ) from error


def _well_quoted(path: Path) -> bool:
    try:
        rows = csv.reader(read_lines(path), delimiter="\t", strict=True)
        # A stray quotation mark swallows the rows that follow, tabs and all.
        return not any("\t" in cell and "\n" in cell for row in rows for cell in row)
    except csv.Error:
        return False


def _sheet(path: Path, columns: Columns) -> Iterator[Cells]:
    import openpyxl

    with path.open("rb") as first, path.open("rb") as second:
        try:
            sheets, as_typed = (
                openpyxl.load_workbook(file, read_only=True, data_only=file is first).worksheets
                for file in (first, second)
            )
        except (zipfile.BadZipFile, KeyError) as error:
            raise LscdError(f"{path} is not an Excel workbook, or it is damaged.") from error
        for sheet in (*sheets, *as_typed):
            sheet.reset_dimensions()  # Some programs state a wrong size.
        found = [_header(sheet.values, columns)[0] for sheet in sheets]
        if found.count(len(_needed(columns))) > 1:
            names = a_few([s.title for s, n in zip(sheets, found, strict=True) if n == max(found)])
            raise LscdError(f"{path} has texts on several sheets ({names}): put them on one.")
        best = found.index(max(found))
        # Text that starts with "=" may have been stored as a formula, which then has no value.
        for row, typed in zip(sheets[best].values, as_typed[best].values, strict=True):
            yield [text if value is None else value for value, text in zip(row, typed, strict=True)]


def _json_lines(path: Path) -> Iterator[Cells]:
    def records() -> Iterator[dict[str, Any]]:
        for number, line in enumerate(read_lines(path), 1):
            try:
                yield {**json.loads(line.strip() or "{}")}
            except (ValueError, TypeError) as error:
                raise LscdError(f"{path}, line {number}: expected one JSON object.") from error

    header = list(dict.fromkeys(key for record in islice(records(), 1000) for key in record))
    return chain([header], ([record.get(key) for key in header] for record in records()))


def _parquet(path: Path) -> Iterator[Cells]:
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20)
    except pyarrow.ArrowInvalid as error:
        raise LscdError(f"{path} is not a Parquet file, or it is damaged.") from error
    yield file.schema_arrow.names
    for batch in file.iter_batches(batch_size=64):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _cells(table: Path | pd.DataFrame, columns: Columns) -> Iterator[Cells]:
    if isinstance(table, pd.DataFrame):
        named = [name for name in table.index.names if name and name not in table.columns]
        flat = table.reset_index(named) if named else table
        return chain([list(flat.columns)], flat.itertuples(index=False, name=None))
    match kind_of(table):
        case ".xlsx" | ".xlsm":
            return _sheet(table, columns)
        case ".jsonl" | ".ndjson":
            return _json_lines(table)
        case ".parquet":
            return _parquet(table)
    return _delimited(table, columns)


def read_table(table: Path | pd.DataFrame, name: str, columns: Columns) -> Iterator[Row]:
    """Every row below the header that is not wholly empty, numbered as a spreadsheet does."""
    rows = _cells(table, columns)
    start = list(islice(rows, HEADER_WITHIN))
    _, index, header = _header(start, columns)
    if not header:
        raise LscdError(f"{name} is empty.")
    places = _places(header, columns)
    for role in _needed(columns):
        if role not in places:
            given = getattr(columns, role)
            names = [str(cell)[:30] for cell in header if not _is_empty(cell)]
            wanted = repr(given) if given else f"such as {columns.usual[role].split()[0]!r}"
            remedy = f"; name the right one with --{role}-column" * (columns.usual == USUAL_NAMES)
            raise LscdError(
                f"{name} has no {role} column {wanted}. Its columns are "
                f"{' '.join(a_few(names, 12).split())}{remedy}."
            )
    for number, cells in enumerate(chain(start[index + 1 :], rows), index + 2):
        if not all(map(_is_empty, cells[len(header) :])):
            raise LscdError(
                f"{name}, row {number} has more cells than the header: a text that holds the "
                "separator needs quotation marks around it."
            )
        filled = {
            r: cells[p] for r, p in places.items() if p < len(cells) and not _is_empty(cells[p])
        }
        if not all(map(_is_empty, cells)):
            try:
                text, *names = (_as_text(filled.get(r, "")) for r in ("text", "title", "label"))
            except ValueError as error:
                raise LscdError(f"{name}, row {number} holds something other than text.") from error
            yield Row(number, text, filled.get("date"), *(" ".join(n.split())[:200] for n in names))


def _as_text(cell: Any) -> str:
    if isinstance(cell, dict):
        raise ValueError
    if isinstance(cell, list | tuple | np.ndarray):
        return "\n\n".join(map(_as_text, cell))
    # Half an emoji, as cut-off JSON has them, cannot be written out again.
    return (cell if isinstance(cell, bytes) else str(cell).encode(errors="replace")).decode()
