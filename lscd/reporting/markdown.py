"""Writing Markdown in which a user's words stay plain text."""

import re
from collections.abc import Iterable
from numbers import Integral, Real

import pandas as pd

_SPECIAL = re.compile(r"[\\`*\[\]<>&$|~]|^#|(?<![^\W_])_|_(?![^\W_])|:(?=//)")


def escape(text: object) -> str:
    """Character references work in every renderer; backslashes do not, near mathematics."""
    return _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", " ".join(str(text).split()))


def words(items: Iterable[object], otherwise: str = "none") -> str:
    """Words in italics, as linguists cite them."""
    return ", ".join(f"*{escape(item)}*" for item in items) or otherwise


def _cell(value: object) -> str:
    if pd.isna(value):
        return "–"
    if isinstance(value, Integral):
        return f"{value:,}"
    return f"{value:.2f}" if isinstance(value, Real) else escape(value)


def table(frame: pd.DataFrame) -> str:
    """A pipe table, with the index as its first columns."""
    flat = frame.reset_index()
    rule = ["--:" if pd.api.types.is_numeric_dtype(dtype) else ":--" for dtype in flat.dtypes]
    rows = [
        map(escape, flat.columns),
        rule,
        *(map(_cell, row) for row in flat.astype(object).values),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def with_intervals(results: pd.DataFrame) -> pd.DataFrame:
    """Each metric and the ends of its interval, folded into one readable cell."""
    folded = results.copy()
    for metric in [name.removesuffix("_low") for name in results if name.endswith("_low")]:
        ends = [f"{metric}_low", f"{metric}_high"]
        folded[metric] = [
            "–" if pd.isna(value) else f"{value:.2f} ({low:.2f} to {high:.2f})"
            for value, low, high in results[[metric, *ends]].values
        ]
        folded = folded.drop(columns=ends)
    return folded.rename(columns={"accuracy": "Accuracy", "f1": "F1", "spearman": "Spearman"})
