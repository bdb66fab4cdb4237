"""A notebook's link to its data set, and to the report that it contributes to."""

import ast
import inspect
import os
import platform
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import get_ipython
from IPython.display import Image, Markdown, display
from matplotlib.figure import Figure

from lscd import evaluation
from lscd.data.dataset import Dataset
from lscd.data.opening import open_dataset
from lscd.detection import Detection, run_method
from lscd.discovery.ranking import with_targets
from lscd.errors import LscdError, did_you_mean
from lscd.fingerprint import library_version
from lscd.jct import Jct
from lscd.output import write_csv, write_text
from lscd.plots.style import picture
from lscd.reporting import markdown
from lscd.senses.tracker import FEWEST_USES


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


@contextmanager
def politely() -> Iterator[None]:
    """Answer an unknown word or an unparsable sentence with a sentence, not a traceback."""
    try:
        yield
    except LscdError as error:
        say(markdown.escape(error))


def ask(view: Callable[[str], None], word: str, suggestions: Sequence[str]) -> None:
    """A box in which a reader picks or types a word. What goes wrong is said, not raised."""
    from ipywidgets import Combobox

    def answer(word: str) -> None:
        if word.strip():
            with politely():
                view(word)

    explore(answer, word=Combobox(word, options=list(suggestions), continuous_update=False))


def show_versions() -> None:
    packages = ("lscd", "numpy", "scipy", "gensim", "pandas", "seaborn")
    listed = ", ".join(f"{name} {library_version(name)}" for name in packages)
    say(f"Python {platform.python_version()}, {listed}.")


class Study:
    """One data set and its settings. With `out`, what the notebook shows is also saved there."""

    def __init__(
        self, dataset: str | Mapping[str, Any], settings: Mapping[str, Any], out: str | None
    ) -> None:
        check_parameters()
        self.opened = open_dataset(dataset)
        self.settings = self.opened.settings(**settings)
        self.out = Path(out) if out else None
        say(f"**{markdown.escape(self.opened.name)}.** {markdown.escape(self.opened.description)}")

    @cached_property
    def dataset(self) -> Dataset:
        """With its own targets or, if it has none, the top of its vocabulary's ranking."""
        return with_targets(self.opened, self.settings)

    def detect(self, method: str) -> Detection:
        return run_method(self.dataset, method, self.settings)

    def changed_words(self, count: int) -> list[str]:
        """The data set's showcase, or its well-attested targets with the highest scores."""
        if self.opened.showcase:
            return list(self.opened.showcase[:count])
        scores = self.detect("calibrated").scores
        uses = (scores.count_1 + scores.count_2).clip(upper=100)
        return list(uses[uses >= FEWEST_USES].nlargest(count).index)

    def evaluate(self, detection: Detection) -> pd.DataFrame | None:
        """A method's row of the leaderboard, or None without gold for three scored words."""
        gold, scores = self.dataset.gold, detection.scores
        if gold is None or scores.score.reindex(gold.index).count() < 3:
            return None
        row = evaluation.evaluate({detection.method: scores}, gold)
        row["seconds"] = round(sum(detection.result.seconds.values()))
        self.table(f"leaderboard_{detection.method}", row)
        return row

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
