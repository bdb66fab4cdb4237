"""Figures of methods under controlled conditions."""

from collections.abc import Mapping

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from lscd.plots.style import BLUE, GREY, ORANGE, canvas, styled


@styled
def against_frequency(scores: Mapping[str, pd.Series], frequency: pd.Series, title: str) -> Figure:
    """One panel for each kind of score."""
    figure, row = canvas(4.5 * len(scores), 3.3, 1, len(scores), squeeze=False, sharex=True)
    for axes, (name, score) in zip(row[0], scores.items(), strict=True):
        axes.scatter(frequency[score.index], score, s=7, color=BLUE, alpha=0.4, linewidth=0)
        rho = score.corr(frequency, "spearman")
        axes.set(
            xscale="log", xlabel="Uses of the word", ylabel="Score", title=f"{name}: ρ = {rho:+.2f}"
        )
    figure.suptitle(title)
    return figure


@styled
def real_and_shuffled(real: pd.Series, shuffled: pd.Series) -> Figure:
    figure, axes = canvas(6.5, 3.2)
    for scores, name, colour in (
        (shuffled, "periods shuffled", GREY),
        (real, "periods as given", ORANGE),
    ):
        sns.ecdfplot(x=scores.to_numpy(), complementary=True, color=colour, label=name, ax=axes)
    axes.set(xlabel="Shift", ylabel="Share of words that reach it")
    axes.legend(frameon=False)
    return figure


@styled
def power(scores: pd.DataFrame, shares: pd.Series) -> Figure:
    """Scores and verdicts against the size of planted change."""
    figure, (left, right) = canvas(9, 3.2, 1, 2, sharex=True)
    shares = shares[scores.index]
    left.scatter(
        shares, scores.score, color=[ORANGE if c else GREY for c in scores.changed], alpha=0.7
    )
    left.set(ylabel="Score", title="Each word; orange if called changed")
    right.plot(scores.changed.astype(float).groupby(shares).mean(), "o-", color=BLUE)
    right.set(ylabel="Share called changed", ylim=(-0.03, 1.03), title="Power")
    for axes in (left, right):
        axes.set_xlabel("Share of later uses replaced (simulated)")
        axes.xaxis.set_major_formatter("{x:.0%}")
    return figure


@styled
def with_margins(scores: pd.DataFrame, title: str) -> Figure:
    """A ranking, with each score's interval where there is one."""
    figure, axes = canvas(6.5, 1.1 + 0.19 * len(scores))
    for verdict, name, colour in ((1, "changed", ORANGE), (0, "no change shown", GREY)):
        chosen = (scores.changed == verdict).to_numpy(bool)
        places, rows = chosen.nonzero()[0], scores[chosen]
        if "low" in scores:
            axes.hlines(places, rows.low, rows.high, colour, alpha=0.6)
        axes.scatter(rows.score, places, color=colour, s=22, label=name)
    axes.set_yticks(range(len(scores)), scores.index)
    label = "Score, with 95% interval" if "low" in scores else "Score"
    axes.set(ylim=(len(scores) - 0.3, -0.7), xlabel=label, title=title)
    axes.legend(frameon=False, loc="lower right")
    return figure


@styled
def use_map(points: pd.DataFrame, names: list[str], title: str) -> Figure:
    """Uses in a plane, by period."""
    figure, axes = canvas(5.5, 3.8)
    for (_, uses), name, colour in zip(
        points.groupby("period"), names, (BLUE, ORANGE), strict=True
    ):
        axes.scatter(uses.x, uses.y, color=colour, s=16, alpha=0.7, label=name)
    axes.set(xlabel="First principal axis", ylabel="Second principal axis", title=title)
    axes.legend(frameon=False)
    return figure
