"""How much input is too much, in itself or for this machine's free memory and disk."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import psutil

from lscd.errors import LscdError

# Each is several times what the largest SemEval corpus has.
MOST_TEXT_BYTES = 20 * 10**9
MOST_WORDS = 20_000_000
LONGEST_LINE = 10_000_000  # Characters, where a line is a sentence.
_COMPRESSED, _COMPRESSION = (".gz", ".xlsx", ".parquet"), 3


class Need(NamedTuple):
    """An estimate of the bytes that a job holds at its peak, and of those that it stores."""

    memory: float = 0
    disk: float = 0


def gigabytes(size: float) -> str:
    return f"{size / 1e9:,.2f} GB"


def text_size(files: Iterable[Path]) -> int:
    """About how many bytes of text these files hold. Too many is an error."""
    size = sum(
        file.stat().st_size * (_COMPRESSION if file.suffix.lower() in _COMPRESSED else 1)
        for file in files
    )
    if size > MOST_TEXT_BYTES:
        raise LscdError(
            f"The corpus holds about {gigabytes(size)} of text, and the limit is "
            f"{gigabytes(MOST_TEXT_BYTES)}. Use a sample of it."
        )
    return size


def reading_need(files: Iterable[Path]) -> Need:
    """The text is held on disk twice, for a while; its vocabulary and offsets in memory."""
    size = text_size(files)
    return Need(size / 4, 2 * size)


def free_memory() -> int:
    return psutil.virtual_memory().available


def require_memory(size: float) -> None:
    if size > (free := free_memory() + psutil.swap_memory().free):
        raise LscdError(
            f"This needs about {gigabytes(size)} of memory, and {gigabytes(free)} is free. Close "
            "other programs, raise --min-count, or use a sample of the text."
        )


def require_disk(size: float, folder: Path) -> None:
    existing = next(filter(Path.exists, [folder, *folder.absolute().parents]))
    if size > (free := shutil.disk_usage(existing).free):
        raise no_room(folder, f": this needs about {gigabytes(size)} and {gigabytes(free)} is free")


def no_room(folder: Path, detail: str = "") -> LscdError:
    return LscdError(
        f"There is no room left for the cache in {folder}{detail}. Free some space, run "
        "`lscd cache --clear`, or set LSCD_CACHE to another disk."
    )
