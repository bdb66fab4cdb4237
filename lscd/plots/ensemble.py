"""Figures of thresholds, votes and verdicts."""

from math import ceil

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from lscd import ensemble
from lscd.plots.style import BLUE, GREY, INK, ORANGE, canvas, styled


@styled
def histogram(scores: pd.Series) -> Figure:
    """The paper's Figure 1."""
    figure, axes = canvas(6.5, 3.2)
    sns.histplot(x=scores, bins=25, color=BLUE, ax=axes)
    axes.axvline(scores.median(), color=INK, linestyle=":", label="median")
    axes.axvline(scores.mean(), color=ORANGE, label="mean")
    title = f"{scores.name} on {len(scores)} random words: skewness {scores.skew():.2f}"
    axes.set(xlabel="Score", ylabel="Words", title=title)
    axes.legend(frameon=False)
    return figure


@styled
def histograms(sample: pd.DataFrame) -> Figure:
    """Figure 1 for every model."""
    figure, grid = canvas(10, 8.5, ceil(sample.shape[1] / 5), 5)
    for axes, (name, skewness) in zip(grid.flat, ensemble.skewness(sample).items(), strict=False):
        counts, edges = np.histogram(sample[name].dropna(), 20)
        axes.stairs(counts, edges, fill=True, color=BLUE if skewness > 0 else GREY)
        axes.set_title(f"{name}  {skewness:+.2f}", fontsize=9)
        axes.locator_params(nbins=3)
        axes.tick_params(labelsize=8)
    for axes in grid.flat[sample.shape[1] :]:
        axes.remove()
    key = [
        Patch(color=BLUE, label="positive: kept"),
        Patch(color=GREY, label="not positive: dropped"),
    ]
    figure.legend(handles=key, title="Skewness", loc=(0.6, 0.06), frameon=False)
    figure.supxlabel("Score", fontsize=10)
    figure.supylabel("Words of the sample", fontsize=10)
    return figure


@styled
def certainty(targets: pd.DataFrame, sample: pd.DataFrame, model: str, ct: float) -> Figure:
    """The paper's Figure 2: where some words fall in one model's sample, and how sure that is."""
    figure, (left, right) = canvas(9.5, 3.8, 1, 2)
    targets = targets.sort_values(model)
    sns.histplot(x=sample[model], bins=25, color=GREY, edgecolor="white", ax=left)
    left.axvline(ensemble.thresholds(sample, ct)[model], color=INK, linestyle="--", label="NCT")
    left.set(xlabel=f"{model} score", ylabel="Words of the sample", title="Scores")
    right.plot([0, ct, 100], [1, 0, 1], color=GREY, zorder=0)
    right.axvline(ct, color=INK, linestyle="--")
    right.set(
        xlabel="Percentile in the sample", ylabel="Certainty", title=f"Certainty, CT = {ct:g}"
    )
    percentile = ensemble.percentiles(targets, sample)[model]
    sure = ensemble.certainty(targets, sample, ct)[model]
    for word, colour in zip(targets.index, sns.color_palette("colorblind"), strict=False):
        left.axvline(targets[model][word], color=colour, label=f"{word} ({sure[word]:.2f})")
        right.scatter(percentile[word], sure[word], color=colour, s=50)
    figure.legend(loc="outside right upper", title="Word (certainty)", frameon=False)
    return figure


@styled
def ballots(signed_certainty: pd.DataFrame) -> Figure:
    """Each model's vote on each word; a blank is a model that was not sure enough."""
    figure, axes = canvas(8, 2.2 + 0.19 * len(signed_certainty))
    bar = {"label": "Certainty: stable (−) or changed (+)", "shrink": 0.5}
    sns.heatmap(
        signed_certainty, vmin=-1, vmax=1, cmap="vlag", cbar_kws=bar, yticklabels=True, ax=axes
    )
    axes.set(ylabel="", title="Who votes, and how")
    return figure


@styled
def ranking(verdicts: pd.DataFrame, title: str, most: int = 60) -> Figure:
    shown = verdicts.dropna(subset="score").head(most)
    figure, axes = canvas(max(5, 1.5 + 0.165 * len(shown)), 3.8)
    axes.bar(shown.index, shown.score, color=np.where(shown.changed == 1, ORANGE, GREY))
    axes.tick_params(axis="x", rotation=90)
    axes.margins(x=0.01)
    axes.set(ylabel="Score", title=title)
    key = [Patch(color=ORANGE, label="changed"), Patch(color=GREY, label="not changed")]
    axes.legend(handles=key, frameon=False, loc="upper right", ncols=2)
    return figure
