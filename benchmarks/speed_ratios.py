"""The ratios between the times of one run, and their plot."""

import pandas as pd
from common import OUT, report

from lscd.plots.style import BLUE, GREY, ORANGE, canvas, picture, styled

# Each is a numerator and a denominator, as a case and a feature.
RATIOS = [
    (("reference", "LSCDetection"), ("reference", "jct")),
    (("reference", "jct"), ("reference", "gensim floor")),
    (("latinise", "LSCDetection"), ("latinise", "jct")),
    (("latinise", "jct"), ("latinise", "gensim floor")),
    (("latinise", "LSCDetection"), ("latinise", "calibrated")),
    (("scale", "jct"), ("latinise", "jct")),
    (("scale", "whole vocabulary"), ("latinise", "whole vocabulary")),
]
PANELS = {"reference": "Reference corpus, 2M tokens", "latinise": "latinise, 11M tokens"}
BARS = {"LSCDetection": ORANGE, "gensim floor": GREY, "jct": BLUE, "calibrated": BLUE}


@styled
def side_by_side(tables):
    cases = [case for case in PANELS if case in tables]
    times = [tables[case].seconds.reindex(list(BARS)).dropna() for case in cases]
    heights = [len(each) for each in times]
    figure, panels = canvas(
        7, 0.9 + 0.45 * sum(heights), len(cases), squeeze=False, height_ratios=heights
    )
    for case, seconds, axes in zip(cases, times, panels.flat, strict=True):
        names = [f"lscd {name}" if BARS[name] == BLUE else name for name in seconds.index]
        bars = axes.barh(names, seconds, color=[BARS[name] for name in seconds.index])
        axes.bar_label(bars, fmt="{:,.0f} s", padding=3)
        axes.set_title(PANELS[case], loc="left")
        axes.margins(x=0.12)
        axes.invert_yaxis()
    axes.set_xlabel("Seconds from an empty cache")
    return figure


def stored(name):
    path = OUT / "speed" / f"{name}.csv"
    return pd.read_csv(path, index_col=0) if path.exists() else None


def report_ratios(tables):
    """Each ratio is from one run. Those of cases that this run left out are kept."""
    seconds, earlier, ratios = pd.concat(tables).seconds, stored("ratios"), {}
    for over, under in RATIOS:
        name = " / ".join(map(" ".join, (over, under)))
        if over in seconds and under in seconds:
            ratios[name] = seconds[over] / seconds[under]
        elif over[0] not in tables and earlier is not None and name in earlier.index:
            ratios[name] = earlier.ratio[name]
    if tables.keys() & PANELS.keys():
        report("speed/ratios", pd.Series(ratios, name="ratio").rename_axis("times").to_frame())
        panels = {case: table for case in PANELS if (table := stored(case)) is not None}
        (OUT / "speed" / "side_by_side.png").write_bytes(picture(side_by_side(panels)))
