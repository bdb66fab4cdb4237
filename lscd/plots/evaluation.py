"""Figures of results against gold."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from lscd.plots.style import BLUE, GREY, ORANGE, canvas, styled


@styled
def intervals(results: pd.DataFrame, highlighted: Collection[str], title: str) -> Figure:
    """Accuracy and Spearman of each system, with 95% intervals."""
    figure, row = canvas(9, 1.3 + 0.23 * len(results), 1, 2, sharey=True)
    places = np.arange(len(results))
    colours = np.where(results.index.isin(highlighted), ORANGE, BLUE)
    for axes, metric in zip(row, ("spearman", "accuracy"), strict=True):
        axes.hlines(places, results[f"{metric}_low"], results[f"{metric}_high"], colours, alpha=0.5)
        axes.scatter(results[metric], places, color=colours, s=22)
        axes.grid(axis="x", color=GREY, alpha=0.3)
        axes.set_xlabel(f"{metric.capitalize()}, with 95% interval")
    row[0].set_yticks(places, results.index)
    row[0].set_ylim(len(results) - 0.4, -0.6)
    figure.suptitle(title)
    return figure


@styled
def against_gold(verdicts: pd.DataFrame, graded: pd.Series, label: str) -> Figure:
    figure, axes = canvas(6.5, 3.6)
    for verdict, name, colour in ((0, "called stable", GREY), (1, "called changed", ORANGE)):
        scores = verdicts.score[verdicts.changed == verdict]
        axes.scatter(graded[scores.index], scores, color=colour, label=name, alpha=0.8)
    axes.set(xlabel=label, ylabel="Score", title="Each target: the score against the truth")
    axes.legend(frameon=False)
    return figure
