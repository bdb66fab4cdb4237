"""Figures of a word's senses and its path over time."""

from typing import Any

import numpy as np
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from lscd.plots.style import BLUE, GREY, INK, ORANGE, canvas, styled
from lscd.senses.history import THIN, History

_SAFE = sns.color_palette("colorblind").as_hex()
COLOURS = [*(_SAFE[i] for i in (0, 3, 2, 1, 4, 9, 5, 8, 6, 7)), "#5b2c83", "#333333"]


def _time_axis(axes: Any, history: History) -> None:
    line = history.timeline
    if line.dated:
        axes.set_xlabel("Year")
        axes.locator_params(axis="x", integer=True)
    else:
        axes.set_xticks(line.middles, line.labels)
    axes.set_xlim(line.first[0] - 1, line.last[-1] + 1)


@styled
def aggregated(history: History) -> Figure:
    """Each sense's share and count in each time bin. Thinly attested bins are pale."""
    figure, (top, bottom) = canvas(9, 4.6, 2, 1, sharex=True, height_ratios=(2, 1))
    line, totals = history.timeline, history.counts.sum(axis=1).to_numpy()
    widths = np.maximum(line.last - line.first + 1, (line.last[-1] - line.first[0]) / 60) * 0.92
    for axes, table in ((top, history.shares.fillna(0)), (bottom, history.counts)):
        floors = table.cumsum(axis=1) - table
        for sense, colour in zip(table, COLOURS, strict=False):
            bars = axes.bar(
                line.middles, table[sense], widths, floors[sense], color=colour, linewidth=0
            )
            for bar, thin in zip(bars, totals < THIN, strict=True):
                bar.set_alpha(0.25 if thin and axes is top else 1)
    top.set(ylabel="Share of uses", ylim=(0, 1), title=f"The senses of “{history.word}”")
    top.yaxis.set_major_formatter("{x:.0%}")
    bottom.set_ylabel("Uses")
    _time_axis(bottom, history)
    key = [
        Patch(color=colour, label=f"{number}. {', '.join(name.split(', ')[:4])}")
        for (number, name), colour in zip(history.senses.name.items(), COLOURS, strict=False)
    ]
    if ((totals < THIN) & (totals > 0)).any():
        key.append(Patch(color=GREY, alpha=0.3, label=f"pale: fewer than {THIN} uses"))
    figure.legend(handles=key, loc="outside right upper", frameon=False)
    return figure


@styled
def path(history: History) -> Figure:
    """The distance from the past against the shuffled band, and the map of moving neighbours."""
    figure, (left, right) = canvas(10, 4.2, 1, 2, width_ratios=(1, 1.2))
    line, distances = history.timeline, history.trajectory.distances
    band = line.middles, distances.shuffled_low, distances.shuffled_high
    left.vlines(*band, color=GREY, alpha=0.45, linewidth=9, label="shuffled dates, 95%")
    left.plot(line.middles, distances.distance, "o-", color=BLUE, label="real dates")
    if (turn := history.trajectory.change_point) is not None:
        border = (line.last[turn - 1] + line.first[turn]) / 2
        left.axvline(border, color=ORANGE, linestyle="--", label="change point")
    left.set(ylabel="Distance from all earlier uses", title=f"“{history.word}” against its past")
    left.legend(frameon=False)
    _time_axis(left, history)
    _neighbour_map(right, history)
    return figure


def _neighbour_map(axes: Any, history: History) -> None:
    near = history.neighbours
    axes.set(title="Its nearest words in each era", xticks=[], yticks=[])
    axes.spines[["left", "bottom"]].set_visible(False)
    if near.empty:
        axes.text(0.5, 0.5, "Too little text for neighbours", ha="center", color=GREY)
        return
    near = near.assign(**{a: (near[a] - near[a].min()) / (np.ptp(near[a]) or 1) for a in "xy"})
    centres = near.groupby("era", sort=False)[["x", "y"]].mean()
    colours = dict(zip(centres.index, sns.color_palette("flare", len(centres)), strict=True))
    for start, end in zip(centres.values, centres.values[1:], strict=False):
        axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": INK, "shrinkB": 6})
    for era, centre in centres.iterrows():
        axes.scatter(*centre, color=colours[era], s=70, label=era)
    taken = [(x, y, 0.03) for x, y in centres.values]
    for era, word, x, y in near.drop_duplicates("neighbour").itertuples(index=False):
        reach = 0.011 * len(word)
        heights = (y + 0.02 * step * sign for step in range(60) for sign in (1, -1))
        y = next(
            (
                h
                for h in heights
                if all(abs(h - b) > 0.06 or abs(x - a) > reach + r for a, b, r in taken)
            ),
            y,
        )
        taken.append((x, y, reach))
        axes.text(x, y, word, color=colours[era], ha="center", va="center")
    heights_taken = [y for _, y, _ in taken]
    axes.set(xlim=(-0.15, 1.15), ylim=(min(heights_taken) - 0.06, max(heights_taken) + 0.06))
    axes.legend(
        frameon=False,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=4,
        columnspacing=0.6,
        handletextpad=0,
    )
