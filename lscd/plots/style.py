"""The look that all figures share."""

import io
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
import seaborn as sns
from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, GREY, INK = "#0173b2", "#d55e00", "#029e73", "#9aa0a6", "#222222"
P = ParamSpec("P")

# A user's word is never a formula, and one in a script that the font lacks is no reason to warn.
matplotlib.rcParams["text.parse_math"] = False
warnings.filterwarnings("ignore", "Glyph .* missing from font")


def styled(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    @wraps(draw)
    def draw_in_style(*arguments: P.args, **options: P.kwargs) -> Figure:
        with sns.axes_style("ticks"), sns.plotting_context("paper", font_scale=1.1):
            figure = draw(*arguments, **options)
            for axes in figure.axes:
                axes.spines[["top", "right"]].set_visible(False)
                for axis in (axes.xaxis, axes.yaxis):
                    if axis.get_scale() == "log":  # The default labels are formulas.
                        axis.set_major_formatter("{x:,.10g}")
                        axis.set_minor_formatter("")
            return figure

    return draw_in_style


def canvas(width: float, height: float, *grid: int, **options: Any) -> tuple[Figure, Any]:
    """A figure and its axes, outside pyplot's global state."""
    figure = Figure((width, height), layout="constrained")
    return figure, figure.subplots(*grid, **options)


def picture(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=96, metadata={"Software": None})
    return buffer.getvalue()
