"""Every parameter and its default. The command line and the notebooks both draw on this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from math import inf
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from lscd.errors import LscdError, unknown

METHODS = ("jct", "calibrated", "contextual")
DEFAULT_METHOD = "calibrated"
SENSE_METHODS = ("lda", "contextual")


def _setting(default: Any, meaning: str, low: float = 1, high: float = inf) -> Any:
    return field(default=default, metadata={"meaning": meaning, "low": low, "high": high})


@dataclass(frozen=True)
class Settings:
    """How words are scored. The defaults of `jct` are those that its paper submitted."""

    seed: int = _setting(0, "seed of every random choice", 0, 2**31 - 1)
    jobs: int = _setting(0, "the most jobs to run at once; 0 chooses by cores and free memory", 0)
    cluster: str = _setting("", "the address of a Dask scheduler that runs the jobs")
    min_count: int = _setting(4, "drop words seen fewer times than this in a period")
    window: int = _setting(4, "context words on each side")
    dimensions: int = _setting(300, "jct: size of the SVD, RI and SGNS vectors", 2)
    negative: int = _setting(1, "jct: negative samples in SGNS, and the shift of PPMI")
    epochs: int = _setting(5, "jct: passes of SGNS over the text")
    workers: int = _setting(1, "jct: threads for each SGNS model; with more, no two runs agree")
    neighbours: int = _setting(25, "jct: nearest words that LND takes from each period", 2)
    sample_size: int = _setting(200, "jct: random words that set the thresholds", 30)
    ct: float = _setting(90.0, "jct: classification threshold, a percentile", 1, 99)
    mrc: float = _setting(0.5, "jct: minimal required certainty", 0, 1)
    encoder: str = _setting("FacebookAI/xlm-roberta-base", "contextual: a model's name or folder")
    uses: int = _setting(100, "contextual: uses of a word to encode in each period", 5, 1000)

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            kind: type = type(setting.default)
            low, high = setting.metadata["low"], setting.metadata["high"]
            if kind is str:
                if not isinstance(value, str | Path):
                    raise LscdError(f"{setting.name} must be text, not {value!r}.")
            elif not (
                isinstance(value, Integral if kind is int else Real) and low <= value <= high
            ):
                number = "a whole number" if kind is int else "a number"
                span = f"of {low} or more" if high == inf else f"from {low} to {high}"
                raise LscdError(f"{setting.name} must be {number} {span}, not {value!r}.")
            # One type for each setting, or 90 and 90.0 would be cached apart.
            object.__setattr__(self, setting.name, kind(value))

    @classmethod
    def of(cls, chosen: Mapping[str, Any]) -> "Settings":
        """The defaults with some changed; a mistyped name is an error."""
        names = [setting.name for setting in fields(cls)]
        for name in chosen:
            if name not in names:
                raise unknown("setting", name, names)
        return cls(**chosen)


def _option(meaning: str, default: Any = None, **how: Any) -> Any:
    return field(default=default, metadata={"help": meaning, **how})


@dataclass(frozen=True)
class Reading:
    """How a source is read, and which words are asked about."""

    targets: str | Path | Iterable[str] | None = _option(
        "words or phrases to score, one a line; without any, every frequent word is scored",
        metavar="FILE",
    )
    discover: bool = _option("ignore the data set's own targets", False, action="store_true")
    language: str | None = _option("language of raw text, such as en or German", metavar="CODE")
    split: int | str | None = _option("the first year of period 2", metavar="YEAR")
    periods: Sequence[Any] | None = _option(
        "two year ranges, in place of --split", metavar="FROM-TO", nargs=2
    )
    text_column: str | None = _option("the table's column of text", metavar="NAME")
    date_column: str | None = _option("the table's column of dates", metavar="NAME")
    lemmatised: bool = _option(
        "the text is lemmas already, one sentence a line", False, action="store_true"
    )
    variants: str | Path | None = _option(
        "a table of spellings: variant, then standard", metavar="FILE"
    )

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if value is not None and not isinstance(value, _KINDS.get(option.name, str)):
                raise LscdError(f"{option.name} cannot be {value!r}: {option.metadata['help']}.")

    def refuse_text_options(self, name: str) -> None:
        """Ignoring these would pass off the usual result as the one that was asked for."""
        for option in ("split", "periods", "text_column", "date_column", "variants"):
            if getattr(self, option) is not None:
                raise LscdError(
                    f"{name} comes lemmatised and in two periods, so "
                    f"--{option.replace('_', '-')} does not apply."
                )


_KINDS: dict[str, Any] = {
    "targets": (Path, Iterable),
    "discover": bool,
    "split": (Real, str),
    "periods": (list, tuple),
    "lemmatised": bool,
    "variants": (str, Path),
}


def divide(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Options for `Reading` and options for `Settings`. Both are checked before any work."""
    reading, settings = ([each.name for each in fields(kind)] for kind in (Reading, Settings))
    for name in options:
        if name not in reading + settings:
            raise unknown("option", name, reading + settings)
    chosen = {name: value for name, value in options.items() if name in settings}
    Settings.of(chosen)
    return {name: value for name, value in options.items() if name in reading}, chosen
