"""The data sets that are known by name. A new one is one more entry in `CATALOG`."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lscd.data.dataset import Dataset
from lscd.data.download import fetch
from lscd.data.planted import open_planted
from lscd.data.sotu import open_sotu
from lscd.errors import LscdError, did_you_mean
from lscd.settings import Reading


@dataclass(frozen=True)
class Folder:
    """A data set that lies in a folder under `$LSCD_DATA`, or is downloaded from `url`."""

    description: str
    url: str = ""
    marker: str = "corpus1"  # A subfolder by which the data set is found in its archive.
    sampled: bool = False
    defaults: dict[str, Any] = field(default_factory=dict)


_STUTTGART = "https://www2.ims.uni-stuttgart.de/data/sem-eval-ulscd"
CATALOG: dict[str, Folder | Callable[[Reading], Dataset]] = {
    "sotu": open_sotu,
    "planted": lambda reading: open_planted(open_sotu(reading)),
    "semeval-eng": Folder(
        "The English corpora and gold of SemEval-2020 Task 1.",
        f"{_STUTTGART}/semeval2020_ulscd_eng.zip",
    ),
    "semeval-ger": Folder(
        "The German corpora and gold of SemEval-2020 Task 1.",
        f"{_STUTTGART}/semeval2020_ulscd_ger.zip",
        defaults={"min_count": 40},
    ),
    "semeval-lat": Folder(
        "The Latin corpora and gold of SemEval-2020 Task 1.",
        "https://zenodo.org/record/3992738/files/semeval2020_ulscd_lat.zip",
    ),
    "semeval-swe": Folder(
        "The Swedish corpora and gold of SemEval-2020 Task 1.",
        "https://zenodo.org/record/3730550/files/semeval2020_ulscd_swe.zip",
        defaults={"min_count": 50},
    ),
    "latinise": Folder(
        "LatinISE in its 2024 export (McGillivray and Kilgarriff), 200–1 BC against AD, with the "
        "Latin gold of SemEval-2020 Task 1. The task used an earlier revision of the corpus."
    ),
    "english-uses": Folder(
        "Only those CCOHA sentences that hold a target, with the English gold of SemEval-2020 "
        "Task 1. Word frequencies are artefacts of that sampling.",
        sampled=True,
    ),
    "german-uses": Folder(
        "Only the annotated sentences of DWUG DE, with the German gold of SemEval-2020 Task 1. "
        "Word frequencies are artefacts of that sampling.",
        sampled=True,
    ),
    "dwug-en": Folder(
        "DWUG EN 3.0.0 (Schlechtweg et al. 2021): annotated uses, with their own gold.",
        "https://zenodo.org/records/14028531/files/dwug_en.zip",
        marker="data",
        sampled=True,
    ),
    "dwug-de": Folder(
        "DWUG DE 2.3.0 (Schlechtweg et al. 2021): annotated uses, with their own gold.",
        "https://zenodo.org/record/7441645/files/dwug_de.zip",
        marker="data",
        sampled=True,
    ),
}
GROUPS = {"semeval": [name for name in CATALOG if name.startswith("semeval-")]}
DEFAULT_DATASETS = ("sotu", "planted")


def expand(names: Iterable[str]) -> list[str]:
    """The names with each group replaced by its members, each once."""
    return list(dict.fromkeys(member for name in names for member in GROUPS.get(name, [name])))


def _under_data_root(name: str) -> Path | None:
    root = os.environ.get("LSCD_DATA")
    return folder if root and name and (folder := Path(root).expanduser() / name).is_dir() else None


def locate(source: str | Path) -> Path:
    """The file or folder that is meant by something other than a known name."""
    name, path = str(source), Path(source).expanduser()
    if name and path.exists():
        return path
    if folder := _under_data_root(name):
        return folder
    if name in GROUPS:
        raise LscdError(f"{name!r} stands for several data sets: {', '.join(GROUPS[name])}.")
    if name in CATALOG:
        raise LscdError(f"{name!r} has both periods already: give it alone.")
    raise LscdError(
        f"{name!r} is neither a known data set nor a file or folder.{did_you_mean(name, CATALOG)} "
        f"Known: {', '.join(CATALOG)}."
    )


def open_named(
    name: str, reading: Reading, open_folder: Callable[[Path, Reading], Dataset]
) -> Dataset:
    entry = CATALOG[name]
    if callable(entry):
        return replace(entry(reading), private=False)
    if not (folder := _under_data_root(name)):
        if not entry.url:
            raise LscdError(
                f"{name} has no download. Build it as docs/data.md describes, and set "
                "LSCD_DATA to the folder that holds it."
            )
        folder = fetch(entry.url, entry.marker)
    return replace(
        open_folder(folder, reading),
        name=name,
        description=entry.description,
        sampled=entry.sampled,
        defaults=entry.defaults,
        private=False,
    )
