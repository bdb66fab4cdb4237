"""A notebook's link to its data set, and to the report that it contributes to."""

import ast
import inspect
import io
import os
import platform
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import get_ipython
from IPython.display import Image, Markdown, display
from matplotlib.figure import Figure

from lscd.data.catalog import open_dataset
from lscd.detection import require_targets
from lscd.errors import LscdError, did_you_mean
from lscd.fingerprint import library_version
from lscd.jct import Jct
from lscd.output import write_csv, write_text
from lscd.reporting import markdown


def _assigned(cell: str) -> list[str]:
    nodes = ast.walk(ast.parse(cell))
    return [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]


def check_parameters() -> None:
    """papermill runs on when a parameter's name is mistyped. This stops it."""
    shell = get_ipython()
    cells = shell.user_ns["In"] if shell else []
    for index, cell in enumerate(cells):
        if cell.startswith("# Parameters\n"):  # The cell that papermill injects after ours.
            known = _assigned(cells[index - 1])
            for name in sorted(set(_assigned(cell)) - set(known)):
                raise LscdError(
                    f"Unknown parameter {name!r}.{did_you_mean(name, known)} This notebook takes "
                    f"{', '.join(known)}; pass a setting as -y 'settings: {{ct: 80}}'."
                )


def say(text: str) -> None:
    """Show a sentence whose numbers and words were computed."""
    display(Markdown(text))


def show_source(*functions: Callable[..., Any]) -> None:
    """Show package functions as they are written."""
    say("```python\n" + "\n\n".join(map(inspect.getsource, functions)) + "```")


def picture(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=96, metadata={"Software": None})
    return buffer.getvalue()


def show(result: object, description: str = "") -> None:
    """Show a figure, or anything else that a notebook can display."""
    display(Image(picture(result), alt=description) if isinstance(result, Figure) else result)


def explore(view: Callable[..., None], **controls: Any) -> None:
    """Redraw a view as its widgets move. Without a reader, draw it once at their start values."""
    if "LSCD_QUIET" in os.environ:
        view(**{name: control.value for name, control in controls.items()})
    else:
        from ipywidgets import interact

        interact(view, **controls)


def show_versions() -> None:
    packages = ("lscd", "numpy", "scipy", "gensim", "pandas", "seaborn")
    listed = ", ".join(f"{name} {library_version(name)}" for name in packages)
    say(f"Python {platform.python_version()}, {listed}.")


class Study:
    """One data set and its settings. With `out`, what the notebook shows is also saved there."""

    def __init__(self, dataset: str, settings: Mapping[str, Any], out: str | None) -> None:
        check_parameters()
        self.dataset = open_dataset(dataset)
        require_targets(self.dataset)
        self.settings = self.dataset.settings(**settings)
        self.out = Path(out) if out else None
        say(
            f"**{markdown.escape(self.dataset.name)}.** {markdown.escape(self.dataset.description)}"
        )

    @property
    def has_human_gold(self) -> bool:
        return self.dataset.gold is not None and not self.dataset.simulated

    @cached_property
    def jct(self) -> Jct:
        return Jct(self.dataset.corpus, self.dataset.targets, self.settings)

    @cached_property
    def example_words(self) -> list[str]:
        """Well-attested words to illustrate with: targets, then words of the sample."""
        by_evidence = sorted(self.jct.targets, key=lambda w: -min(self.jct.periods.counts_of(w)))
        middle = len(by_evidence) // 2
        return by_evidence[middle::-1] + by_evidence[middle + 1 :] + self.jct.sample

    def table(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Save a table for the report, and hand it back rounded for display."""
        if self.out:
            write_csv(table, self.out / "tables" / f"{name}.csv")
        return table.round(3)

    def figure(self, name: str, figure: Figure, description: str) -> str:
        """Show a figure and save it for the report. Returns the Markdown that embeds it."""
        png = picture(figure)
        display(Image(png, alt=description))
        if self.out:
            (self.out / "figures").mkdir(parents=True, exist_ok=True)
            (self.out / "figures" / f"{name}.png").write_bytes(png)
        return f"![{description}](figures/{name}.png)"

    def finding(self, name: str, text: str, *evidence: str | pd.DataFrame) -> None:
        """State a result here, and in the report together with its tables and figures."""
        say(text)
        if self.out:
            parts = [part if isinstance(part, str) else markdown.table(part) for part in evidence]
            write_text("\n\n".join([text, *parts]), self.out / "findings" / f"{name}.md")
