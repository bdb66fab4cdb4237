"""Figures of corpora, vectors and raw scores."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from lscd.plots.style import BLUE, GREEN, GREY, ORANGE, canvas, styled


@styled
def zipf(old: np.ndarray, new: np.ndarray, min_count: int) -> Figure:
    figure, axes = canvas(6.5, 3.4)
    for counts, label, colour in ((old, "period 1", BLUE), (new, "period 2", ORANGE)):
        ranked = np.sort(counts[counts > 0])[::-1]
        axes.loglog(np.arange(1, len(ranked) + 1), ranked, color=colour, label=label)
    axes.axhline(min_count, color=GREY, linestyle="--", label=f"min_count = {min_count}")
    axes.set(xlabel="Rank of the word", ylabel="Count", title="Few words are common, most are rare")
    axes.legend(frameon=False)
    return figure


@styled
def rotation(words: Sequence[str], panels: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> Figure:
    figure, row = canvas(8, 4, 1, len(panels), sharex=True, sharey=True)
    for axes, (title, (old, new)) in zip(row, panels.items(), strict=True):
        for word, start, end in zip(words, old, new, strict=True):
            axes.plot(*np.transpose([start, end]), color=GREY, linewidth=0.8, zorder=0)
            axes.annotate(word, end, xytext=(5, 4), textcoords="offset points")
        axes.scatter(*old.T, color=BLUE, label="period 1")
        axes.scatter(*new.T, color=ORANGE, marker="s", label="period 2")
        axes.set(title=title, xlabel="Dimension 1", aspect="equal")
        axes.margins(0.15)
    row[0].set_ylabel("Dimension 2")
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure


@styled
def distributions(samples: Mapping[str, np.ndarray], label: str, title: str) -> Figure:
    figure, axes = canvas(6.5, 3.2)
    bins = np.histogram_bin_edges(pd.Series(np.concatenate(list(samples.values()))).dropna(), 40)
    for (name, values), colour in zip(samples.items(), (GREY, BLUE, ORANGE, GREEN), strict=False):
        axes.hist(values, bins, color=colour, alpha=0.7, label=name)
    axes.set(xlabel=label, ylabel="Words", title=title)
    axes.legend(frameon=False)
    return figure


@styled
def agreement(correlations: pd.DataFrame) -> Figure:
    figure, axes = canvas(8, 6.8)
    bar = {"label": "Spearman correlation over the sample", "shrink": 0.6}
    sns.heatmap(correlations, vmin=-1, vmax=1, cmap="vlag", square=True, cbar_kws=bar, ax=axes)
    axes.set_title("Do the models rank words alike?")
    return figure


@styled
def against_frequency(counts: pd.Series, scores: pd.DataFrame) -> Figure:
    figure, row = canvas(9, 3.1, 1, scores.shape[1], sharex=True)
    for axes, (name, score) in zip(row, scores.items(), strict=True):
        axes.scatter(counts[score.index], score, s=8, color=BLUE, alpha=min(0.6, 400 / len(score)))
        rho = score.corr(counts, method="spearman")
        axes.set(xscale="log", xlabel="Count in both periods", title=f"{name}: ρ = {rho:.2f}")
    row[0].set_ylabel("Score")
    return figure
