"""A course notebook's link to its corpora, its reader and the report."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
from ipywidgets import Layout, Text

from lscd.course.resources import require_corpora
from lscd.output import write_csv, write_text
from lscd.reporting import markdown
from lscd.reporting.study import check_parameters, explore, politely


class Lesson:
    """Makes the corpora readable. With `out`, the tables that are recorded are saved there."""

    def __init__(self, out: str | None) -> None:
        check_parameters()
        require_corpora()
        pd.set_option("display.max_colwidth", None, "display.precision", 3)
        pd.set_option("display.colheader_justify", "left")
        self.out = Path(out) if out else None

    def record(self, name: str, table: pd.DataFrame, caption: str) -> pd.DataFrame:
        """Save a measured table for the report, and hand it back."""
        if self.out:
            write_csv(table.round(4), self.out / "tables" / f"{name}.csv")
            rounded = table.map(lambda x: f"{x:.3f}" if isinstance(x, float) and x == x else x)
            text = f"{caption}\n\n{markdown.table(rounded)}"
            write_text(text, self.out / "findings" / f"{name}.md")
        return table


def try_it(view: Callable[..., None], **examples: str) -> None:
    """A text box for each argument of a view, which is redrawn when the reader presses Enter."""

    def answer(**typed: str) -> None:
        with politely():
            view(**{name: text.strip() for name, text in typed.items()})

    options = {"continuous_update": False, "style": {"description_width": "initial"}}
    boxes = {k: Text(v, layout=Layout(width="90%"), **options) for k, v in examples.items()}
    explore(answer, **boxes)
