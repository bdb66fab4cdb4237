"""What every method returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd


def word_counts(
    ids: Mapping[str, int], counts: np.ndarray, words: Sequence[str], fewest: int = 1
) -> pd.DataFrame:
    """Each word's count in each period and, if that is too low to score it, the `reason`."""
    columns = np.array([ids.get(word, -1) for word in words], dtype=np.int64)
    table = pd.DataFrame(
        (counts[:, columns] * (columns >= 0)).T,
        index=pd.Index(words, name="word", dtype="str"),
        columns=["count_1", "count_2"],
    )
    table["reason"] = ""
    scarce = np.minimum(table.count_1, table.count_2) < fewest
    table.loc[scarce, "reason"] = f"fewer than {fewest} uses in a period"
    table.loc[table.count_1 == 0, "reason"] = "missing from period 1"
    table.loc[table.count_2 == 0, "reason"] = "missing from period 2"
    table.loc[table.count_1 + table.count_2 == 0, "reason"] = "missing from both periods"
    return table


@dataclass(frozen=True, eq=False)
class Result:
    """The tables are indexed by word, highest score first."""

    scores: pd.DataFrame
    models: pd.DataFrame
    votes: pd.DataFrame  # Whether each model, on its own, finds the word's score high.
    seconds: dict[str, float]  # The time of each stage.
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        verdicts: pd.DataFrame,
        counts: pd.DataFrame,
        models: pd.DataFrame,
        votes: pd.DataFrame,
        seconds: dict[str, float],
    ) -> "Result":
        """Every word of `counts` keeps its row; one without a verdict gets empty cells."""
        whole_numbers = dict.fromkeys(verdicts.select_dtypes("integer"), "Int64")
        table = counts.join(verdicts.astype(whole_numbers))
        first = ["score", "changed", "count_1", "count_2"]
        table = table[[*first, *verdicts.columns.drop(first[:2]), "reason"]]
        table = table.sort_values("score", ascending=False, kind="stable")
        return cls(table, models.reindex(table.index), votes, seconds)

    def withholding(self, words: pd.Index, reason: str) -> "Result":
        """These words lose their scores, and go to the end with this reason."""
        scores = self.scores.copy()
        scores.loc[words, scores.columns.drop(["count_1", "count_2", "reason"])] = None
        scores.loc[words, "reason"] = reason
        scores = scores.sort_values("score", ascending=False, kind="stable")
        return replace(self, scores=scores, models=self.models.drop(words).reindex(scores.index))
