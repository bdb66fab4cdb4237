"""Lexical semantic change: which words changed meaning between two periods, and how much."""

from typing import TYPE_CHECKING, Any

from lscd.errors import LscdError
from lscd.settings import Settings

if TYPE_CHECKING:
    from lscd.detection import detect

__all__ = ["LscdError", "Settings", "detect"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `lscd --help` does not wait for numpy.
    if name == "detect":
        from lscd.detection import detect

        return detect
    raise AttributeError(f"module 'lscd' has no attribute {name!r}")
