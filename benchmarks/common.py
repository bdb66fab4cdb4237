"""What the measurements share. Each writes a table into reports/benchmarks/."""

from pathlib import Path

import pandas as pd

from lscd.output import write_csv

GOLD_SETS = ("latinise", "english-uses", "german-uses")
DWUGS = ("dwug-en", "dwug-de")
SEEDS = (0, 1, 2)
OUT = Path(__file__).parent.parent / "reports" / "benchmarks"


def report(name: str, table: pd.DataFrame) -> None:
    print(f"{name}\n{table.round(3).to_string()}\n", flush=True)
    write_csv(table.round(4), OUT / f"{name}.csv")
