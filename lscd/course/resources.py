"""Finding the NLTK corpora that the course reads, and fetching those that are missing."""

import io
import os
import shutil
import subprocess
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import nltk.data
from filelock import FileLock
from nltk.downloader import Downloader

from lscd.cache import cache_folder
from lscd.errors import LscdError

# Each corpus, and a file of it whose opening shows that NLTK can read it.
CORPORA = {
    "brown": "cats.txt",
    "dependency_treebank": "wsj_0001.dp",
    "framenet_v17": "frameIndex.xml",
    "propbank": "prop.txt",
    "semcor": "README",
    "senseval": "line.pos",
    "stopwords": "english",
    "treebank": "combined/wsj_0001.mrg",
    "verbnet": "break-45.1.xml",
    "wordnet": "data.noun",
    "wordnet_ic": "ic-brown.dat",
}
# FrameNet's annotated sentences: 800 MB that the course never opens.
_UNUSED = shutil.ignore_patterns("lu", "fulltext")


def data_folder() -> Path:
    return cache_folder().absolute() / "nltk_data"


def missing_corpora() -> list[str]:
    """The corpora that NLTK cannot read, once it also looks in the cache."""
    if str(data_folder()) not in nltk.data.path:
        nltk.data.path.insert(0, str(data_folder()))
    return [name for name in CORPORA if not _readable(name)]


def _readable(name: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):  # NLTK warns as well as refusing.
            nltk.data.find(f"corpora/{name}/{CORPORA[name]}").open().close()
    except (LookupError, OSError, ValueError):
        return False
    return True


def require_corpora() -> None:
    """Make every corpus readable, from the first source that has it."""
    if not missing_corpora():
        return
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(data_folder() / ".lock"):
        for source in (_from_linked_files, _from_nltk_server, _from_conda_forge):
            if names := missing_corpora():
                source(names)
    if names := missing_corpora():
        raise LscdError(
            "The course needs corpora that neither NLTK's downloader nor micromamba could fetch. "
            f"With the internet at hand, run `python -m nltk.downloader {' '.join(names)}`; or "
            "install micromamba, which takes them from conda-forge; or set NLTK_DATA to an "
            "nltk_data folder that holds them. Then run again."
        )


def _copy_plainly(source: Path, names: list[str]) -> None:
    """NLTK refuses files that are hard-linked or that others may write, and conda's are both."""
    corpora = data_folder() / "corpora"
    corpora.mkdir(mode=0o700, exist_ok=True)
    for name in names:
        if source != data_folder() and (source / "corpora" / name / CORPORA[name]).is_file():
            with TemporaryDirectory(dir=corpora) as scratch:
                copy = Path(scratch) / name
                shutil.copytree(source / "corpora" / name, copy, ignore=_UNUSED)
                for path in (copy, *copy.rglob("*")):
                    path.chmod(0o700 if path.is_dir() else 0o600)
                shutil.rmtree(corpora / name, ignore_errors=True)
                copy.rename(corpora / name)


def _from_linked_files(names: list[str]) -> None:
    for folder in reversed(nltk.data.path):  # The first on NLTK's path is copied last, and wins.
        _copy_plainly(Path(folder), names)


def _from_nltk_server(names: list[str]) -> None:
    print(f"Fetching {', '.join(names)} with NLTK's downloader", flush=True)
    downloader = Downloader(os.environ.get("NLTK_DOWNLOAD_URL"), str(data_folder()))
    downloader.download(names, quiet=True, print_error_to=io.StringIO())


def _from_conda_forge(names: list[str]) -> None:
    if not (micromamba := shutil.which("micromamba")):
        return
    print("That failed. Fetching conda-forge's nltk_data instead (500 MB)", flush=True)
    # The package cannot be had in parts, so it is unpacked in a folder that is then removed.
    with TemporaryDirectory(dir=data_folder()) as scratch:
        prefix = Path(scratch) / "environment"
        options = "--yes --no-deps --override-channels --channel conda-forge --platform linux-64"
        command = [micromamba, "create", *options.split(), "--prefix", str(prefix), "nltk_data"]
        packages = {"CONDA_PKGS_DIRS": f"{scratch}/packages", "MAMBA_ROOT_PREFIX": scratch}
        if subprocess.run(command, env=os.environ | packages, capture_output=True).returncode == 0:
            _copy_plainly(prefix / "lib" / "nltk_data", names)
