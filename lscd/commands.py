"""What each `lscd` command does and prints."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lscd import detection
from lscd.cache import cache_folder, cache_sizes, clear_steps
from lscd.data.dataset import Dataset
from lscd.data.opening import is_pair, open_dataset
from lscd.errors import a_few
from lscd.reporting.word_report import describe_periods
from lscd.settings import Settings, divide


def detect(out: str, **options: Any) -> None:
    found = detection.detect(out=out, **options)
    scores = found.scores
    print(*describe_periods(found.explorer), *found.notes, found.summary, sep="\n")
    if changed := list(scores.index[scores.changed.fillna(0) == 1]):
        print(f"Changed most: {a_few(changed, 10)}.")
    for reason, words in scores[scores.score.isna()].groupby("reason"):
        cause, _, suggestion = str(reason).partition(". ")
        print(f"Not scored, {cause}: {a_few(list(words.index))}. {suggestion}".strip())
    if pairs := [f"{old}/{new}" for old, new in found.spelling.standard.items()]:
        print(f"Likely spelling variants, listed in spelling.csv: {a_few(pairs)}.")
    print(f"Wrote {Path(out) / 'scores.csv'} and {Path(out) / 'report.html'}")


def reproduce(out: str, sources: Sequence[str] = (), **options: Any) -> None:
    from lscd.reporting.reproduce import reproduce

    print(f"Wrote {reproduce(sources, Path(out), **options)}")


def _sources_and_words(source: str, words: list[str]) -> tuple[list[str], list[str]]:
    """In `OLD NEW WORD`, what looks like the first word is the later text."""
    if len(words) > 1 and is_pair(source, words[0]):
        return [source, words[0]], words[1:]
    return [source], words


def _open(source: str, words: list[str], options: dict[str, Any]) -> tuple[Dataset, Settings]:
    (reading, chosen), (sources, words) = divide(options), _sources_and_words(source, words)
    dataset = open_dataset(sources, **reading)
    return dataset.occurring(words), dataset.settings(**chosen)


def evidence(source: str, words: list[str], **options: Any) -> None:
    print(*detection.evidence_on(*_open(source, words, options)), sep="\n")


def export(source: str, words: list[str], out: str, **options: Any) -> None:
    detection.export_uses(*_open(source, words, options), Path(out))
    print(f"Wrote {Path(out) / 'data'}")


def senses(source: str, words: list[str], out: str, **options: Any) -> None:
    from lscd.senses.tracking import track_senses

    for history in track_senses(*_sources_and_words(source, words), out=out, **options).values():
        print(history.word, *history.findings, sep="\n  ")
    print(f"Wrote {Path(out) / 'senses.html'}")


def cache(clear: bool = False) -> None:
    if clear:
        clear_steps()
    print(cache_folder())
    for part, size in cache_sizes().items():
        print(f"  {part}: {size / 1e6:,.1f} MB")
