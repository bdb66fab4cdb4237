"""What every method returns."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from lscd.data.periods import Periods


def word_counts(periods: Periods, words: Sequence[str]) -> pd.DataFrame:
    """Each word's count in each period and, if it is missing from one, that `reason`."""
    counts = pd.DataFrame(
        [periods.counts_of(word) for word in words],
        index=pd.Index(words, name="word"),
        columns=["count_1", "count_2"],
    )
    counts["reason"] = ""
    counts.loc[counts.count_1 == 0, "reason"] = "missing from period 1"
    counts.loc[counts.count_2 == 0, "reason"] = "missing from period 2"
    counts.loc[counts.count_1 + counts.count_2 == 0, "reason"] = "missing from both periods"
    return counts


@dataclass(frozen=True, eq=False)
class Result:
    """Both tables are indexed by word, highest score first. `seconds` is the time of each stage."""

    scores: pd.DataFrame
    models: pd.DataFrame
    seconds: dict[str, float]

    @classmethod
    def of(
        cls,
        verdicts: pd.DataFrame,
        counts: pd.DataFrame,
        models: pd.DataFrame,
        seconds: dict[str, float],
    ) -> "Result":
        """Every word of `counts` keeps its row; one without a verdict gets empty cells."""
        whole_numbers = dict.fromkeys(verdicts.select_dtypes("integer"), "Int64")
        table = counts.join(verdicts.astype(whole_numbers))
        first = ["score", "changed", "count_1", "count_2"]
        table = table[[*first, *verdicts.columns.drop(first[:2]), "reason"]]
        table = table.sort_values("score", ascending=False, kind="stable")
        return cls(table, models.reindex(table.index), seconds)
