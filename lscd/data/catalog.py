"""The data sets that are known by name. A new one is one more entry in `CATALOG`."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lscd.data.dataset import Dataset
from lscd.data.download import fetch
from lscd.data.planted import open_planted
from lscd.data.semeval import open_semeval
from lscd.data.sotu import open_sotu
from lscd.errors import LscdError, did_you_mean


@dataclass(frozen=True)
class Folder:
    """A data set that lies in a folder under `$LSCD_DATA`, or is downloaded from `url`."""

    description: str
    url: str = ""
    sampled: bool = False
    defaults: dict[str, Any] = field(default_factory=dict)


_STUTTGART = "https://www2.ims.uni-stuttgart.de/data/sem-eval-ulscd"
CATALOG: dict[str, Folder | Callable[[], Dataset]] = {
    "sotu": open_sotu,
    "planted": lambda: open_planted(open_sotu()),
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
}
GROUPS = {"semeval": [name for name in CATALOG if name.startswith("semeval-")]}
DEFAULT_DATASETS = ("sotu", "planted")


def expand(names: Iterable[str]) -> list[str]:
    """The names with each group replaced by its members, each once."""
    return list(dict.fromkeys(member for name in names for member in GROUPS.get(name, [name])))


def locate(source: str | Path) -> Path | None:
    """Where a data set lies, or None for a known name that is built or downloaded."""
    name, path = str(source), Path(source).expanduser()
    known = isinstance(source, str) and name in CATALOG
    if known and callable(CATALOG[name]):
        return None
    if not known and name and path.exists():
        return path
    if (root := os.environ.get("LSCD_DATA")) and (Path(root).expanduser() / name).is_dir():
        return Path(root).expanduser() / name
    if known:
        return None
    if name in GROUPS:
        raise LscdError(f"{name!r} stands for several data sets: {', '.join(GROUPS[name])}.")
    raise LscdError(
        f"{name!r} is neither a known data set nor a folder.{did_you_mean(name, CATALOG)} "
        f"Known: {', '.join(CATALOG)}."
    )


def open_dataset(source: str | Path) -> Dataset:
    """A data set by name or path. A known name wins over a folder; `./sotu` means the folder."""
    folder = locate(source)
    entry = CATALOG.get(source) if isinstance(source, str) else None
    if callable(entry):
        return replace(entry(), private=False)
    if folder is None:
        if not (entry and entry.url):
            raise LscdError(
                f"{source} has no download. Build it as docs/data.md describes, and set "
                "LSCD_DATA to the folder that holds it."
            )
        folder = fetch(entry.url, "corpus1")
    dataset = open_semeval(folder)
    if entry is None:
        return dataset
    return replace(
        dataset,
        name=str(source),
        description=entry.description,
        sampled=entry.sampled,
        defaults=entry.defaults,
        private=False,
    )
