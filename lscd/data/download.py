"""Fetching and unpacking the archive of a named data set."""

import shutil
import sys
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from lscd.cache import cache_folder
from lscd.errors import LscdError


def fetch(url: str, marker: str) -> Path:
    """The unpacked folder that holds `marker`, downloading the archive unless it is at hand."""
    archive = cache_folder() / "downloads" / url.rsplit("/", 1)[-1]
    folder = archive.with_suffix("")
    by_hand = f"Download {url} by hand and save it as {archive}, then run again."
    archive.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(archive.with_suffix(".lock")), TemporaryDirectory(dir=archive.parent) as scratch:
        if folder.is_dir():
            return folder
        source = archive if archive.exists() else _download(url, Path(scratch), by_hand)
        unpacked = Path(scratch) / "unpacked"
        try:
            # No checksums are published; the archive's own CRCs catch a damaged transfer.
            with zipfile.ZipFile(source) as files:
                files.extractall(unpacked)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise LscdError(f"{archive.name} is damaged or incomplete. {by_hand}") from error
        found = [path for path in unpacked.rglob(marker) if "__MACOSX" not in path.parts]
        if not found:
            raise LscdError(f"{archive.name} holds no folder {marker}. {by_hand}")
        shutil.move(min(found, key=lambda path: len(path.parts)).parent, folder)
    return folder


def _download(url: str, folder: Path, by_hand: str) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=60)
    try:
        return Path(pooch.retrieve(url, None, "archive.zip", folder, downloader=downloader))
    except OSError as error:
        raise LscdError(f"The download failed ({type(error).__name__}). {by_hand}") from error
