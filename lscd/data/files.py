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

MANIFEST = ".lscd-files.json"  # Marks a folder of our results.
_SAMPLE_BYTES = 1 << 24
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
_HEADERS = ("word", "words", "target", "targets", "lemma", "lemmas")
_CELL_BORDER = re.compile(r"\s*[\t;,]\s*|\s+")


def read_lines(path: Path, compose: bool = True, longest: int = -1) -> Iterator[str]:
    """The lines of a file, streamed, with accents composed. Those over `longest` come in pieces."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            # Ending on a space or a line's end keeps the last character whole.
            sample = file.read(_SAMPLE_BYTES)
            if len(sample) == _SAMPLE_BYTES:
                sample = sample[: max(sample.rfind(b" "), sample.rfind(b"\n")) + 1]
                sample += b"\n" * (len(sample) % 2)  # UTF-16 comes in pairs of bytes.
            found = UnicodeDammit(sample, user_encodings=["utf-8", "windows-1252"])
            if "\0" in (found.unicode_markup or ""):
                raise LscdError(f"{path} is a binary file, not text.")
            file.seek(0)
            text = io.TextIOWrapper(file, found.original_encoding)
            while line := text.readline(longest):
                line = line.lstrip("\ufeff")
                yield unicodedata.normalize("NFC", line) if compose else line
    except UnicodeError as error:
        raise LscdError(f"{path} is not readable as text: save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise LscdError(f"Cannot read {path}: {reason}.") from error


def kind_of(path: Path) -> str:
    """The suffix that tells a file's format: `.csv` for `Texts.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def visible_files(folder: Path, nested: bool = False) -> list[Path]:
    """The files in a folder, in order of name, without those that systems or we leave there."""
    files = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")) or path.name.lower() in _LITTER:
            continue
        if path.is_file():
            files.append(path)
        elif nested and path.is_dir() and not (path / MANIFEST).exists():
            files += visible_files(path, nested)
    return files


def read_rows(path: Path, most: int = 2) -> Iterator[tuple[int, list[str]]]:
    """Line number and cells (at most `most`) of each non-empty line of a word list."""
    for number, line in enumerate(read_lines(path), 1):
        if line := line.strip().strip(",;").strip():
            yield (
                number,
                [
                    cell.strip().strip('"')
                    for cell in _CELL_BORDER.split(line, maxsplit=max(most - 1, 0))
                ],
            )


def read_targets(path: Path) -> list[str]:
    """The words or phrases of a target list, one a line, each once."""
    words = []
    for number, line in enumerate(read_lines(path), 1):
        if line := line.strip().strip(",;").strip().strip('"').strip():
            if re.search(r"[\t;,]", line):
                raise LscdError(
                    f"{path}, line {number}: expected one word or phrase, not {line!r}."
                )
            words.append(" ".join(line.split()))
    if kind_of(path) in (".csv", ".tsv") and words and words[0].lower() in _HEADERS:
        del words[0]
    if not words:
        raise LscdError(f"{path} lists no target words.")
    return list(dict.fromkeys(words))


def read_variants(path: Path) -> dict[str, str]:
    """A table of spellings: the variant, then the standard form. Further columns are ignored."""
    variants: dict[str, str] = {}
    for number, cells in read_rows(path, most=-1):
        if len(cells) < 2 or not all(cells[:2]):
            raise LscdError(f"{path}, line {number}: expected a variant and its standard spelling.")
        if variants.setdefault(cells[0].lower(), cells[1]).lower() != cells[1].lower():
            raise LscdError(f"{path}, line {number}: {cells[0]!r} has two standard spellings.")
    for header in (("variant", "standard"), ("old", "new"), ("from", "to")):
        if variants.get(header[0], "").lower() == header[1]:
            del variants[header[0]]
    return variants
