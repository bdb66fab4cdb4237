"""Lexical semantic change: which words changed meaning between periods, how much, and how."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lscd.errors import LscdError
from lscd.settings import Settings

if TYPE_CHECKING:
    from lscd.detection import detect
    from lscd.senses.tracking import track_senses

__all__ = ["LscdError", "Settings", "detect", "track_senses"]
# Imported on first use, so that `lscd --help` does not wait for numpy.
_HOMES = {"detect": "lscd.detection", "track_senses": "lscd.senses.tracking"}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'lscd' has no attribute {name!r}")
