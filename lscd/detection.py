"""`lscd.detect`: from a data set to scores, and to the files that record them."""

import json
import os
import platform
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from lscd.data.catalog import open_dataset
from lscd.data.dataset import Dataset
from lscd.data.files import read_targets
from lscd.errors import LscdError, unknown
from lscd.fingerprint import LIBRARIES, file_hash, library_version
from lscd.jct import Jct
from lscd.output import ResultFolder, write_csv, write_text
from lscd.published import semeval_language
from lscd.result import Result
from lscd.settings import DEFAULT_METHOD, METHODS, Settings

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Detection:
    """What `detect` found, and how."""

    dataset: Dataset
    method: str
    settings: Settings
    result: Result

    @property
    def scores(self) -> pd.DataFrame:
        """The table of `scores.csv`, indexed by word."""
        return self.result.scores

    @property
    def models(self) -> pd.DataFrame:
        """The table of `models.csv`, indexed by word."""
        return self.result.models

    def write(self, folder: Path) -> None:
        write_csv(self.scores, folder / "scores.csv")
        write_csv(self.models, folder / "models.csv")
        scored = self.scores.dropna(subset="score").sort_index()
        for name, column in zip(_answer_files(self.dataset), ("changed", "score"), strict=False):
            lines = (f"{word}\t{value:.6g}\n" for word, value in scored[column].items())
            write_text("".join(lines), folder / name)
        write_text(json.dumps(self._record(), indent=2) + "\n", folder / "run.json")

    def _record(self) -> dict[str, Any]:
        # Paths are relative, so that the record can be shared without telling where data lies.
        files = [path.absolute() for path in self.dataset.files]
        root = os.path.commonpath([path.parent for path in files]) if files else ""
        packages = {name: library_version(name) for name in ("lscd", *LIBRARIES.values())}
        return {
            "format": FORMAT_VERSION,
            "dataset": self.dataset.name,
            "description": self.dataset.description,
            "simulated": self.dataset.simulated,
            "method": self.method,
            "seed": self.settings.seed,
            "settings": asdict(self.settings),
            "inputs": {path.relative_to(root).as_posix(): file_hash(path) for path in files},
            "versions": {"python": platform.python_version()} | packages,
            "seconds": self.result.seconds,
        }


def _answer_files(dataset: Dataset) -> list[str]:
    name = (semeval_language(dataset.targets) or dataset.name).lower()
    return [f"answer/task{task}/{name}.txt" for task in (1, 2)] if dataset.targets else []


def result_files(dataset: Dataset) -> list[str]:
    """The names of the files that `Detection.write` makes."""
    return ["scores.csv", "models.csv", "run.json", *_answer_files(dataset)]


def require_targets(dataset: Dataset) -> None:
    if not dataset.targets:
        raise LscdError(f"{dataset.name} has no targets.txt: list the words to score, one a line.")


def run_method(dataset: Dataset, method: str, settings: Settings) -> Detection:
    """Score a data set. The method gets the corpus and the targets, never the gold."""
    require_targets(dataset)
    result = Jct(dataset.corpus, dataset.targets, settings).result()
    return Detection(dataset, method, settings, result)


def detect(
    source: str | Path,
    *,
    out: str | Path | None = None,
    method: str = DEFAULT_METHOD,
    targets: str | Path | Iterable[str] | None = None,
    **settings: Any,
) -> Detection:
    """Score the change of meaning of words between two periods.

    `source` is a data set's name or folder. `targets` is a list of words or a file of them, in
    place of the data set's own. Any other keyword is a field of `Settings`. With `out`, the
    result files are written there. Bad input raises `LscdError`.
    """
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    Settings.of(settings)  # A typo is caught before any download.
    dataset = open_dataset(source)
    if isinstance(targets, str | Path):
        path = Path(targets)
        dataset = replace(dataset, targets=read_targets(path), files=[*dataset.files, path])
    elif targets is not None:
        dataset = replace(dataset, targets=list(dict.fromkeys(targets)))

    folder = None if out is None else ResultFolder(Path(out))
    if folder:
        folder.check(result_files(dataset))
    detection = run_method(dataset, method, dataset.settings(**settings))
    if folder:
        with folder.replacing() as staged:
            detection.write(staged)
    return detection
