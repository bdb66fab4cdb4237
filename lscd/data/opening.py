"""From whatever the user names to a data set."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from lscd.data import catalog
from lscd.data.dataset import Dataset
from lscd.data.dwug import is_dwug, open_dwug
from lscd.data.files import kind_of, read_lines, read_targets
from lscd.data.own import open_own
from lscd.data.semeval import is_semeval, open_semeval
from lscd.errors import LscdError
from lscd.limits import text_size
from lscd.settings import Reading, divide

Source: TypeAlias = str | Path | pd.DataFrame


def open_dataset(source: Source | Iterable[Source] | Mapping[str, Any], **options: Any) -> Dataset:
    """A name, a path, a table, a pair of those, or a mapping like a TOML file's content.

    The options are the fields of `Reading`. A known name wins over a path: `./sotu` is a folder.
    """
    if isinstance(source, Mapping):
        return open_dataset(**{**source, **options})
    sources = [source] if isinstance(source, str | Path | pd.DataFrame) else list(source)
    if not 1 <= len(sources) <= 2:
        raise LscdError(
            f"Give one data set, or the old and the new text, not {len(sources)} sources. "
            "Many files go into a folder."
        )
    reading, first = Reading(**options), sources[0]
    if len(sources) == 1 and isinstance(first, str) and first in catalog.CATALOG:
        dataset = catalog.open_named(first, reading, _open_layout)
    else:
        found = [s if isinstance(s, pd.DataFrame) else catalog.locate(s) for s in sources]
        path = found[0] if len(found) == 1 and isinstance(found[0], Path) else None
        if path and kind_of(path) == ".toml":
            return _open_toml(path, options)
        dataset = (
            _open_layout(path, reading) if path and _has_layout(path) else open_own(found, reading)
        )
    text_size(dataset.files)  # Refuses too much before any of it is hashed.
    return _with_targets(dataset, reading)


def _has_layout(path: Path) -> bool:
    return path.is_dir() and (is_semeval(path) or is_dwug(path))


def is_pair(first: str, second: str) -> bool:
    """Whether two arguments are a user's old and new text: two plain files, or two folders."""
    paths = [Path(source).expanduser() for source in (first, second)]
    if {first, second} & catalog.CATALOG.keys():
        return False
    if any(kind_of(path) == ".toml" or _has_layout(path) for path in paths):
        return False
    return all(map(Path.is_file, paths)) or all(map(Path.is_dir, paths))


def _open_layout(folder: Path, reading: Reading) -> Dataset:
    reading.refuse_text_options(folder.name)
    return open_dwug(folder) if is_dwug(folder) else open_semeval(folder)


def _with_targets(dataset: Dataset, reading: Reading) -> Dataset:
    targets = reading.targets
    if reading.discover:
        if targets is not None:
            raise LscdError("Give --targets or --discover, not both.")
        return replace(dataset, targets=[], gold=None)
    if targets is None:
        return dataset
    if isinstance(targets, str | Path):
        path = Path(targets).expanduser()
        dataset, targets = replace(dataset, files=[*dataset.files, path]), read_targets(path)
    if not (targets := list(map(str, targets))):
        raise LscdError("The list of targets is empty. Leave it out to score every word.")
    asked = dataset.asking_about(targets)
    covered = asked.gold is not None and set(asked.targets) <= set(asked.gold.index)
    return asked if covered else replace(asked, gold=None)


def _open_toml(path: Path, options: dict[str, Any]) -> Dataset:
    """What the options say, kept in a file. Its paths start from its own folder."""
    try:
        stored = tomllib.loads("".join(read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise LscdError(f"{path} is not valid TOML: {error}.") from error
    stored = {key.lower().replace("-", "_"): value for key, value in stored.items()}
    name, source = stored.pop("name", path.stem), stored.pop("source", None)
    sources = [source] if isinstance(source, str) else source
    if not isinstance(sources, list) or any(str(s).lower().endswith(".toml") for s in sources):
        raise LscdError(f'{path} needs source = "texts.csv", or source = ["old", "new"].')
    if not isinstance(name, str) or Path(name).name != name or not name.strip("."):
        raise LscdError(f"{path}: the name must be fit for a folder, not {name!r}.")

    def beside(typed: object) -> Path:
        return path.parent / Path(str(typed)).expanduser()

    reading, defaults = divide(stored)
    reading |= {k: beside(v) for k, v in reading.items() if k in _PATHS and isinstance(v, str)}
    for rivals in ({"split", "periods"}, {"targets", "discover"}):
        if rivals & options.keys():  # The command line wins.
            reading = {key: value for key, value in reading.items() if key not in rivals}
    sources = [s if s in catalog.CATALOG else beside(s) for s in map(str, sources)]
    dataset = open_dataset(sources, **reading | options)
    return replace(
        dataset,
        name=name,
        files=[*dataset.files, path],
        private=True,
        defaults=dataset.defaults | defaults,
    )


_PATHS = [option.name for option in fields(Reading) if option.metadata.get("metavar") == "FILE"]
