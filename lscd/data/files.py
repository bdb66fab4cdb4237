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

MANIFEST = ".lscd-files*.json"  # Marks a folder of our results.
_SAMPLE_BYTES = 1 << 24
_UTF8_LETTER = re.compile(
    rb"[a-z]\xc3[\x9f-\xbf][a-z]|\xe2\x80[\x93-\x9e]|(?:[\xce-\xd1][\x80-\xbf]){3}"
)
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
_VARIANT_HEADERS = (("variant", "standard"), ("old", "new"), ("from", "to"))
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
            if found.original_encoding == "windows-1252" and _UTF8_LETTER.search(sample):
                sample.decode()  # UTF-8 with a stray byte: as Windows-1252 it would be garbled.
            file.seek(0)
            text = io.TextIOWrapper(file, found.original_encoding)
            while line := text.readline(longest):
                line = line.lstrip("\ufeff")
                yield unicodedata.normalize("NFC", line) if compose else line
    except UnicodeError as error:
        raise LscdError(f"{path} mixes encodings or is not text: save it as UTF-8.") from error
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
        elif nested and path.is_dir() and not any(path.glob(MANIFEST)):
            files += visible_files(path, nested)
    return files


def read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Line number and cells (at most two) of each non-empty line of a word list."""
    for number, line in enumerate(read_lines(path), 1):
        if line := line.strip().strip(",;").strip():
            yield (
                number,
                [cell.strip().strip('"') for cell in _CELL_BORDER.split(line, maxsplit=1)],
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
    """A table of spellings: variant, then standard, unless a header puts them in another order."""
    rows = [
        (number, [cell.strip().strip('"') for cell in re.split(r"[\t;,]", line)])
        for number, line in enumerate(read_lines(path), 1)
        if line.strip(" \t\n;,")
    ]
    rows = [(number, cells if len(cells) > 1 else cells[0].split()) for number, cells in rows]
    columns = [0, 1]
    for index, (_, cells) in enumerate(rows[:30]):
        names = [cell.lower() for cell in cells]
        if header := next((pair for pair in _VARIANT_HEADERS if set(pair) <= set(names)), None):
            columns, rows = list(map(names.index, header)), rows[index + 1 :]
            break
    variants: dict[str, str] = {}
    for number, cells in rows:
        if len(cells) <= max(columns) or any(len(cells[i].split()) != 1 for i in columns):
            raise LscdError(
                f"{path}, line {number}: expected two words, a variant and its standard."
            )
        variant, standard = (cells[i] for i in columns)
        if variants.setdefault(variant.lower(), standard).lower() != standard.lower():
            raise LscdError(f"{path}, line {number}: {variant!r} has two standard spellings.")
    if not variants:
        raise LscdError(f"{path} lists no spelling variants.")
    return variants
