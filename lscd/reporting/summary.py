"""The Markdown of a report: one page for each data set, and an overview of them all."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from lscd import published
from lscd.detection import Detection
from lscd.reporting.markdown import escape, table, with_intervals, words
from lscd.settings import METHODS, Settings

# The findings that notebooks may state, in the order in which a reader wants them.
SECTIONS = {
    "calibrated": "Which words changed",
    "contextual": "Which words changed, according to a transformer",
    "discovery": "The whole vocabulary",
    "senses": "Senses over time",
    "controls": "When nothing has changed",
    "verdicts": "Which words changed, according to JCT",
    "evaluation": "How good JCT is",
    "claims": "The paper's claims",
    "table2": "The paper's Table 2",
    "single_models": "Each model against the ensemble",
    "skewness": "Score distributions: the paper's Figure 1",
    "certainty": "Certainty: the paper's Figure 2",
    "frequency": "What the models respond to",
    "corpus": "The corpus",
}

_BOARD_NOTE = (
    "Ranges are 95% bootstrap intervals over words. Seconds are those of the method's steps when "
    "they were computed, added up over all jobs, and grow with the machine's load."
)


def dataset_page(detection: Detection, findings: Path) -> str:
    """A data set's findings, as its notebooks stated them."""
    dataset, defaults = detection.dataset, asdict(Settings())
    changed = [
        f"{name} {value}"
        for name, value in asdict(detection.settings).items()
        if value != defaults[name] and name not in ("jobs", "cluster")
    ]
    parts = [
        f"# {escape(dataset.name)}",
        f"{escape(dataset.description)} Settings: {escape(', '.join(changed)) or 'the defaults'}.",
    ]
    if (board := _leaderboard(findings.parent)) is not None:
        against = "simulated change" if dataset.simulated else "human gold"
        parts += [f"## Against {against}", _BOARD_NOTE, table(board)]
    for name, title in SECTIONS.items():
        if (path := findings / f"{name}.md").exists():
            parts += [f"## {title}", path.read_text(encoding="utf-8")]
    return "\n\n".join(parts) + "\n"


def _read(path: Path, index: str) -> pd.DataFrame:
    return pd.read_csv(path, dtype={index: str}, keep_default_na=False, na_values="").set_index(
        index
    )


def _leaderboard(folder: Path) -> pd.DataFrame | None:
    """The baselines, then each method that was run."""
    names = ["evaluation", *(f"leaderboard_{method}" for method in METHODS)]
    paths = [path for name in names if (path := folder / "tables" / f"{name}.csv").exists()]
    if not paths:
        return None
    rows = pd.concat(_read(path, "system") for path in paths)
    rows = rows[~rows.index.duplicated(keep="last")]
    return with_intervals(rows.astype({"seconds": "Int64"}))


def _published_results() -> str:
    return (
        "Published figures, on the official SemEval-2020 corpora. Only the data sets named "
        "`semeval-…` use that text, so these are a point of reference and not part of the "
        f"leaderboard. An oracle picks its settings by the gold.\n\n{table(published.systems())}"
    )


def overview(links: dict[Path, str], fresh: Sequence[Path] | None = None) -> str:
    """The headlines of some data sets' folders, each linked as `links` says, if at all."""
    rows, claims = [], []
    human: dict[str, pd.DataFrame] = {}
    simulated: dict[str, pd.DataFrame] = {}
    for folder, link in links.items():
        run = json.loads((folder / "run.json").read_bytes())
        scores, name = _read(folder / "scores.csv", "word"), run["dataset"]
        label = f"[{escape(name)}]({link})" if link else escape(name)
        stored = "" if fresh is None or folder in fresh else " (stored from an earlier run)"
        rows.append(
            f"- **{label}**{stored}. {escape(run['description'])} `{run['method']}` calls "
            f"{scores.changed.sum():.0f} of {scores.score.count():,} words changed; the highest "
            f"scores go to {words(scores.score.dropna().index[:5])}."
        )
        if (board := _leaderboard(folder)) is not None:
            (simulated if run["simulated"] else human)[name] = board
        if (path := folder / "tables" / "claims.csv").exists():
            claims += [f"## The paper's claims on {escape(name)}", table(_read(path, "claim"))]

    parts = ["# Lexical semantic change: findings", "\n".join(rows)]
    if human:
        parts += ["## Leaderboard: against human gold", _BOARD_NOTE]
        parts += [table(pd.concat(human, names=["data set"]))]
        parts += ["## Published systems", _published_results(), *claims]
    if simulated:
        parts += ["## Against simulated change", _BOARD_NOTE]
        parts += [table(pd.concat(simulated, names=["data set"]))]
    return "\n\n".join(parts) + "\n"
