"""Writing results into a user's folder without harming anything that is theirs."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from lscd.data.files import MANIFEST
from lscd.errors import LscdError
from lscd.fingerprint import file_hash


def as_text(cell: Any) -> Any:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell


def file_name(word: str) -> str:
    """A word as a name that every file system takes. Different words get different names."""
    return re.sub(r'[\x00-\x1f/\\:*?"<>|%]|^\.|[. ]$', lambda c: f"%{ord(c[0]):02X}", word)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """A table with its index, and with the byte-order mark by which Excel knows UTF-8."""
    flat = table.reset_index()
    for column in flat.select_dtypes(exclude="number"):
        flat[column] = flat[column].map(as_text)
    path.parent.mkdir(parents=True, exist_ok=True)
    flat.to_csv(path, index=False, encoding="utf-8-sig", float_format="%.6g", lineterminator="\n")


def write_text(text: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


class ResultFolder:
    """A folder in which we replace only the files that its manifest lists as ours.

    With `keep_edits`, a file stops being ours once somebody has changed it. With `keep_others`,
    our earlier files stay unless a new one has the same name. Each `kind` of result has a manifest
    of its own, so that one command never removes another's files.
    """

    def __init__(
        self, path: Path, keep_edits: bool = True, keep_others: bool = False, kind: str = ""
    ) -> None:
        self.path, self.keep_edits, self.keep_others = path, keep_edits, keep_others
        self.manifest = MANIFEST.replace("*", f"-{kind}" if kind else "")

    def _ours(self) -> list[str]:
        try:
            written = dict(json.loads((self.path / self.manifest).read_bytes()))
        except (OSError, ValueError, TypeError):
            return []
        return [
            name
            for name, digest in written.items()
            if (file := self.path / name).is_file()
            and file.resolve().is_relative_to(self.path.resolve())
            and digest in (None, file_hash(file))
        ]

    def check(self, names: Iterable[str]) -> None:
        """Stop now if these files could not be written later."""
        self.path.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.path):
            ours = self._ours()
        for name in names:
            file = self.path / name
            in_the_way = [folder for folder in file.parents if folder.is_file()]
            if in_the_way or ((file.exists() or file.is_symlink()) and name not in ours):
                raise LscdError(
                    f"{[*in_the_way, file][0]} is in the way, and this command did not write it "
                    "as it stands. Move it, or choose another --out."
                )

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """An empty folder to write in. Its files replace our earlier ones if all goes well."""
        self.path.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.path, prefix=".lscd-unfinished-") as scratch:
            staged = Path(scratch)
            yield staged
            files = {f.relative_to(staged).as_posix(): f for f in staged.rglob("*") if f.is_file()}
            self.check(files)
            # All the old goes before any of the new comes, and run.json stands only in between
            # a complete set's arrival and its removal.
            ours = self._ours()
            kept = {n: self.path / n for n in ours if self.keep_others and n not in files}
            for name in sorted(ours - kept.keys(), key=lambda name: name != "run.json"):
                (self.path / name).unlink()
                with suppress(OSError):
                    if "/" in name:
                        (self.path / name).parent.rmdir()
            manifest = {
                n: file_hash(f) if self.keep_edits else None for n, f in (kept | files).items()
            }
            write_text(
                json.dumps(manifest, indent=1, sort_keys=True) + "\n", staged / self.manifest
            )
            for name in [self.manifest, *sorted(files, key=lambda name: name == "run.json")]:
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                (staged / name).replace(self.path / name)
