"""Reading the text files that people save: plain or gzipped; UTF-8, UTF-16 or Windows-1252."""

import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path

from bs4 import UnicodeDammit

from lscd.errors import LscdError

_SAMPLE_BYTES = 1 << 24
_CELL_BORDER = re.compile(r"\s*[\t;]\s*|\s+|,")


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a file, streamed, with accents in their composed form."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            sample = b"".join(file.readlines(_SAMPLE_BYTES))
            sample += b"\n" * (len(sample) % 2)  # UTF-16 comes in pairs of bytes.
            found = UnicodeDammit(sample, user_encodings=["utf-8", "windows-1252"])
            if "\0" in (found.unicode_markup or ""):
                raise LscdError(f"{path} is a binary file, not text.")
            file.seek(0)
            for line in io.TextIOWrapper(file, found.original_encoding):
                yield unicodedata.normalize("NFC", line.lstrip("\ufeff"))
    except UnicodeError as error:
        raise LscdError(f"{path} is not readable as text: save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise LscdError(f"Cannot read {path}: {reason}.") from error


def visible_files(folder: Path) -> list[Path]:
    """The files in a folder, in order of name, without those that systems leave there."""
    return sorted(
        path
        for path in folder.iterdir()
        if path.is_file()
        and not path.name.startswith((".", "~$"))
        and path.name.lower() not in ("thumbs.db", "desktop.ini")
    )


def read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Line number and cells (at most two) of each non-empty line of a word list."""
    for number, line in enumerate(read_lines(path), 1):
        if line := line.strip().strip(",;").strip():
            yield number, [cell.strip().strip('"') for cell in _CELL_BORDER.split(line, maxsplit=1)]


def read_targets(path: Path) -> list[str]:
    """The words of a target list, one a line, each once."""
    words = []
    for number, cells in read_rows(path):
        if len(cells) > 1:
            raise LscdError(f"{path}, line {number}: expected one word, not {' '.join(cells)!r}.")
        words.append(cells[0])
    if not words:
        raise LscdError(f"{path} lists no target words.")
    return list(dict.fromkeys(words))
