"""Charts of the course's measurements. Axis labels come from the tables' own names."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from lscd.plots.style import BLUE, GREEN, GREY, INK, ORANGE, canvas, styled


@styled
def bars(table: pd.DataFrame, measure: str) -> Figure:
    """A group of bars for each row. The first column is the baseline, in grey."""
    figure, axes = canvas(7, 0.8 + 0.21 * table.size)
    table.plot.barh(ax=axes, width=0.8, color=[GREY, BLUE, GREEN, ORANGE])
    for group in axes.containers:
        axes.bar_label(group, fmt="%.2f", padding=2, size=8)
    axes.set(xlabel=measure, ylabel="")
    axes.margins(x=0.08)
    axes.invert_yaxis()
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


@styled
def curves(table: pd.DataFrame, measure: str, log: bool = False) -> Figure:
    """A line for each column, against the index."""
    figure, axes = canvas(7, 3)
    table.plot(ax=axes, marker="o", markersize=3, logx=log, color=[BLUE, ORANGE, GREEN, INK])
    axes.set_xticks(table.index[:: 1 + len(table) // 12])
    axes.minorticks_off()
    axes.set(ylabel=measure)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


@styled
def learning_curves(history: pd.DataFrame) -> Figure:
    """A panel for each task: its accuracy and labelled share by round, and its baseline."""
    tasks = history.groupby("senses", sort=False)
    figure, panels = canvas(9, 2.9, 1, len(tasks), sharey=True, squeeze=False)
    for axes, (name, rows) in zip(panels[0], tasks, strict=True):
        axes.plot(rows["round"], rows.accuracy, color=BLUE, label="held-out accuracy")
        axes.plot(rows["round"], rows.baseline, "--", color=GREY, label="majority baseline")
        axes.plot(rows["round"], rows.labelled, color=ORANGE, label="share of the pool labelled")
        axes.set(title=name.replace(": ", ":\n"), xlabel="round", ylim=(0, 1.02))
    panels[0, 0].set_ylabel("share of uses")
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    return figure


@styled
def heat(table: pd.DataFrame, measure: str, top: float) -> Figure:
    """A table whose cells are shaded from white at 0 to dark at `top`."""
    figure, axes = canvas(2.4 + 0.85 * table.shape[1], 1.2 + 0.36 * len(table))
    sns.heatmap(table, ax=axes, annot=True, fmt=".2f", vmin=0, vmax=top, cmap="Blues", cbar=False)
    axes.tick_params(length=0, labelrotation=0)
    axes.set_title(measure)
    return figure


@styled
def scatters(scores: pd.DataFrame, ratings: pd.Series) -> Figure:
    """Each column of scores against the human ratings."""
    figure, panels = canvas(9, 2.7, 1, scores.shape[1], sharey=True, squeeze=False)
    for axes, measure in zip(panels[0], scores, strict=True):
        axes.scatter(scores[measure], ratings, s=7, alpha=0.35, color=BLUE, linewidths=0)
        axes.set_xlabel(measure)
    panels[0, 0].set_ylabel("human rating")
    return figure
