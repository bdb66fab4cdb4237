"""What the rest of the package knows about a data set."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from lscd.cache import Step
from lscd.data.corpus import Corpus
from lscd.settings import Settings


@dataclass(frozen=True, eq=False)
class Dataset:
    """A corpus that is read on demand, its target words and, for the evaluation alone, gold."""

    name: str
    description: str
    corpus: Step[Corpus]
    targets: list[str]
    files: list[Path]
    # Indexed by word, with a column `binary`, a column `graded` or both.
    gold: pd.DataFrame | None = None
    simulated: bool = False
    # Only sentences that hold a target were collected, so frequencies mean nothing.
    sampled: bool = False
    # Anything that is not one of the named data sets: its results stay out of version control.
    private: bool = True
    defaults: dict[str, Any] = field(default_factory=dict)

    @property
    def label(self) -> str:
        """The name as figures show it."""
        return f"{self.name} (simulated)" if self.simulated else self.name

    def settings(self, **chosen: Any) -> Settings:
        """The user's choices, then this data set's own defaults, then the general ones."""
        return Settings.of(self.defaults | chosen)
