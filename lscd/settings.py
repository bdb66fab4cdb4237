"""Every parameter and its default. The command line and the notebooks both draw on this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from math import inf
from numbers import Integral, Real
from typing import Any

from lscd.errors import LscdError, unknown

METHODS = ("jct",)
DEFAULT_METHOD = "jct"


def _setting(default: Any, meaning: str, low: float = 1, high: float = inf) -> Any:
    return field(default=default, metadata={"meaning": meaning, "low": low, "high": high})


@dataclass(frozen=True)
class Settings:
    """The defaults are those of the system that the JCT paper submitted."""

    seed: int = _setting(0, "seed of every random choice", 0, 2**31 - 1)
    jobs: int = _setting(0, "jobs to run at once; 0 is one for each core", 0)
    min_count: int = _setting(4, "drop words seen fewer times than this in a period")
    window: int = _setting(4, "context words on each side")
    dimensions: int = _setting(300, "size of the SVD, RI and SGNS vectors", 2)
    negative: int = _setting(1, "k: negative samples in SGNS, and the shift of PPMI")
    epochs: int = _setting(5, "passes of SGNS over the text")
    neighbours: int = _setting(25, "nearest words that LND takes from each period", 2)
    sample_size: int = _setting(200, "random words that set the thresholds", 30)
    ct: float = _setting(90.0, "classification threshold, a percentile", 1, 99)
    mrc: float = _setting(0.5, "minimal required certainty", 0, 1)

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            kind: type = type(setting.default)
            low, high = setting.metadata["low"], setting.metadata["high"]
            if not (isinstance(value, Integral if kind is int else Real) and low <= value <= high):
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
