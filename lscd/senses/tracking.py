"""`lscd.track_senses`: from a source and some words to their histories, and to files."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lscd.data.dataset import Dataset
from lscd.data.opening import Source, open_dataset
from lscd.errors import LscdError, unknown
from lscd.output import ResultFolder, write_csv, write_text
from lscd.record import write_record
from lscd.reporting.senses_page import senses_page
from lscd.senses.dictionary import read_dictionary, wordnet_entries
from lscd.senses.history import History
from lscd.senses.tracker import SenseTracker
from lscd.settings import SENSE_METHODS, Settings, divide
from lscd.spaces.encoder import require_extra

MOST_SENSES, MOST_BINS = 12, 100
TABLES = {
    "senses": lambda history: history.senses.drop(columns="bin"),
    "uses": lambda history: history.uses.drop(columns="bin").set_index("time"),
    "counts": lambda history: history.counts.stack().to_frame("uses"),
    "trajectory": lambda history: history.trajectory.distances.set_axis(history.counts.index),
    "neighbours": lambda history: history.neighbours.set_index("era"),
    "dictionary_check": lambda history: history.dictionary_check,
}


def histories(
    dataset: Dataset,
    settings: Settings,
    method: str = "lda",
    senses: int | None = None,
    bins: int = 12,
    dictionary: str | Path | None = None,
) -> dict[str, History]:
    """The history of each target. All are checked before any is computed."""
    tracker = SenseTracker(dataset.corpus, settings, bins)
    for word in dataset.targets:
        tracker.positions(word)
    if dictionary:
        entries = read_dictionary(Path(dictionary).expanduser(), dataset.spelling_of)
    elif dataset.lemmatiser.language == "en":
        entries = {word: wordnet_entries(word) for word in dataset.targets}
    else:
        entries = {}
    return {
        word: replace(tracker.history(word, method, senses), dictionary=entries.get(word, ()))
        for word in dataset.targets
    }


def track_senses(
    source: Source | Iterable[Source],
    words: str | Iterable[str],
    *,
    out: str | Path | None = None,
    method: str = "lda",
    senses: int | None = None,
    bins: int = 12,
    dictionary: str | Path | None = None,
    **options: Any,
) -> dict[str, History]:
    """Find each word's senses and follow them over time. `source` is as for `detect`, or a pair."""
    if method not in SENSE_METHODS:
        raise unknown("method", method, SENSE_METHODS)
    for name, value, most in (("senses", senses, MOST_SENSES), ("bins", bins, MOST_BINS)):
        if value is not None and value not in range(2, most + 1):
            raise LscdError(f"{name} must be a whole number from 2 to {most}, not {value!r}.")
    reading, chosen = divide(options)
    if reading.get("periods"):
        raise LscdError("Senses are followed over all the years, so --periods does not apply.")
    if method == "contextual":
        require_extra()
    folder = None if out is None else ResultFolder(Path(out), kind="senses")
    if folder:
        folder.check([*(f"{name}.csv" for name in TABLES), "senses.html", "run.json"])
    dataset = open_dataset(source, **reading).occurring(
        [words] if isinstance(words, str) else words
    )
    settings = dataset.settings(**chosen)
    found = histories(dataset, settings, method, senses, bins, dictionary)
    if folder:
        with folder.replacing() as staged:
            for name, table in TABLES.items():
                tables = {word: table(history) for word, history in found.items()}
                write_csv(pd.concat(tables, names=["word"]), staged / f"{name}.csv")
            write_text(senses_page(dataset, list(found.values())), staged / "senses.html")
            details = {"senses": senses, "bins": bins, "notes": dataset.text.notes}
            write_record(dataset, method, settings, details, staged)
    return found
