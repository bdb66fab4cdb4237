"""The views of a word's senses, as HTML that needs no network."""

import base64
from collections.abc import Sequence

from markupsafe import Markup

from lscd.data.dataset import Dataset
from lscd.plots import senses as plots
from lscd.plots.style import picture
from lscd.reporting.templating import render
from lscd.senses.history import CAUTION, History


def individual_view(history: History) -> Markup:
    """Every use as a point. In a frame of its own, it works alike in JupyterLab and in a page."""
    data = {
        "dated": history.timeline.dated,
        "span": [history.timeline.first[0], history.timeline.last[-1]],
        "senses": list(zip(history.senses.name, plots.COLOURS, strict=False)),
        "uses": history.uses[["time", "sense", "source", "left", "form", "right"]].values.tolist(),
    }
    height = 170 + max(220, 52 * len(history.senses))
    return Markup(
        '<div><iframe title="{}" sandbox="allow-scripts" style="width:100%;height:{}px;border:0" '
        'srcdoc="{}"></iframe></div>'
    ).format(f"Every use of {history.word}", height, render("uses.html", data=data))


def senses_page(dataset: Dataset, histories: Sequence[History]) -> str:
    figures = {
        history.word: [
            base64.b64encode(picture(draw(history))).decode()
            for draw in (plots.aggregated, plots.path)
        ]
        for history in histories
    }
    return render(
        "senses.html",
        title=f"Senses over time in {dataset.label}",
        notes=dataset.text.notes,
        caution=CAUTION[histories[0].method],
        histories=histories,
        figures=figures,
        colours=plots.COLOURS,
        individual_view=individual_view,
    )
