"""`report.html`: a ranking and its evidence on one page that needs no network."""

import json

import pandas as pd

from lscd.discovery.explorer import MOST_CARDS, Explorer
from lscd.reporting.templating import render
from lscd.result import Result

TOP_CARDS = 100


def describe_periods(explorer: Explorer) -> list[str]:
    lines = []
    for name, (_, row) in zip(explorer.period_names, explorer.periods.iterrows(), strict=True):
        line = f"{name}: {row.tokens:,.0f} tokens"
        if "documents" in row:
            line += f" in {row.documents:,.0f} document{'s' * bool(row.documents > 1)}"
        if "coverage" in row:
            line += f"; the lemmatiser's coverage is {row.coverage:.1%}"
        lines.append(line + ".")
    return lines


def documented_words(explorer: Explorer, scores: pd.DataFrame) -> list[str]:
    """The targets that occur at all or, without targets, the top of the ranking."""
    if not explorer.dataset.targets:
        return list(scores.score.dropna().index[:TOP_CARDS])
    return list(scores.index[scores.count_1 + scores.count_2 > 0][:MOST_CARDS])


def word_report(
    explorer: Explorer, result: Result, summary: str, meaning: str, notes: list[str]
) -> str:
    scores = result.scores
    table = scores[["score", "changed", "count_1", "count_2", "reason"]].reset_index()
    table.insert(0, "rank", table.score.rank(method="first", ascending=False))
    return render(
        "report.html",
        title=f"Which words changed in {explorer.dataset.label}",
        description=explorer.dataset.description,
        sampled=explorer.dataset.sampled,
        summary=summary,
        meaning=meaning,
        notes=notes,
        explorer=explorer,
        corpus=describe_periods(explorer),
        cards=explorer.evidence(documented_words(explorer, scores), result),
        rows=json.loads(table.to_json(orient="values", double_precision=4)),
    )
