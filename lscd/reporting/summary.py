"""The Markdown of a report: one page for each data set, and an overview of them all."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from lscd import published
from lscd.detection import Detection
from lscd.reporting.markdown import escape, table, with_intervals, words
from lscd.settings import Settings

# The findings that notebooks may state, in the order in which a reader wants them.
SECTIONS = {
    "verdicts": "Which words changed, according to JCT",
    "evaluation": "How good that is",
    "claims": "The paper's claims",
    "table2": "The paper's Table 2",
    "single_models": "Each model against the ensemble",
    "skewness": "Score distributions: the paper's Figure 1",
    "certainty": "Certainty: the paper's Figure 2",
    "frequency": "What the models respond to",
    "corpus": "The corpus",
}


def dataset_page(detection: Detection, findings: Path) -> str:
    """A data set's findings, as its notebooks stated them."""
    dataset, defaults = detection.dataset, asdict(Settings())
    changed = [
        f"{name} {value}"
        for name, value in asdict(detection.settings).items()
        if value != defaults[name] and name != "jobs"
    ]
    parts = [
        f"# {escape(dataset.name)}",
        f"{escape(dataset.description)} Settings: {escape(', '.join(changed)) or 'the defaults'}.",
    ]
    for name, title in SECTIONS.items():
        if (path := findings / f"{name}.md").exists():
            parts += [f"## {title}", path.read_text(encoding="utf-8")]
    return "\n\n".join(parts) + "\n"


def _read(path: Path, index: str) -> pd.DataFrame:
    return pd.read_csv(path, dtype={index: str}, keep_default_na=False, na_values="").set_index(
        index
    )


def _published_results() -> str:
    submitted = published.TABLE_2.loc[(90, 0.5)].unstack().loc[[*published.LANGUAGES, "mean"]].T
    oracle = published.TABLE_2[list(published.LANGUAGES)].max().unstack().T
    rows = pd.concat(
        {
            "JCT as submitted": submitted,
            "JCT, per-language oracle": oracle.assign(mean=oracle.mean(axis=1)),
        },
        names=["published system", "metric"],
    )
    return (
        f"Published figures ({published.JCT_SOURCE}), on the official SemEval-2020 corpora. Only "
        "the data sets named `semeval-…` use that text. The oracle picks CT and MRC by the gold."
        f"\n\n{table(rows)}"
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
        if (path := folder / "tables" / "evaluation.csv").exists():
            (simulated if run["simulated"] else human)[name] = with_intervals(_read(path, "system"))
        if (path := folder / "tables" / "claims.csv").exists():
            claims += [f"## The paper's claims on {escape(name)}", table(_read(path, "claim"))]

    parts = ["# Lexical semantic change: findings", "\n".join(rows)]
    note = "Ranges are 95% bootstrap intervals over words."
    if human:
        results = table(pd.concat(human, names=["data set"]))
        parts += ["## Against human gold", note, results, _published_results(), *claims]
    if simulated:
        parts += [
            "## Against simulated change",
            note,
            table(pd.concat(simulated, names=["data set"])),
        ]
    return "\n\n".join(parts) + "\n"
