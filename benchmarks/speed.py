"""Wall time and peak memory of each feature, from an empty cache and then from a warm one.

Name cases as arguments to run only those. The reference corpus and `latinise` must be named.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import psutil
from common import report

import lscd
from lscd.data.sotu import messages

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "reference" / "sotu"
TABLE = ["sotu.csv", "--split=1900", "--language=en"]
# Each case is a run of commands that share one cache. Each command runs twice.
CASES = {
    "table": {
        "--help": ["--help"],
        "detect, raw CSV to whole vocabulary": ["detect", *TABLE],
        "evidence, a further word": ["evidence", TABLE[0], "harbor", *TABLE[1:]],
        "senses, 2,000 uses": ["senses", TABLE[0], "peace", *TABLE[1:]],
        "senses, 50,000 uses": ["senses", TABLE[0], "to", *TABLE[1:]],
    },
    "reproduce": {"reproduce": ["reproduce"]},
    "reference": {"detect jct, reference": ["detect", REFERENCE, "--method=jct", "--min-count=1"]},
    "latinise": {
        f"detect {method}, latinise": ["detect", "latinise", f"--method={method}"]
        for method in ("calibrated", "contextual", "jct")
    },
}


def measure(arguments, folder):
    """Seconds, and the most megabytes held at once by the command and all its processes."""
    started, peak = time.perf_counter(), 0
    run = psutil.Popen(
        [sys.executable, "-m", "lscd", *arguments], cwd=folder, stdout=subprocess.DEVNULL
    )
    while run.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [run, *run.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            run.wait(0.1)
    if run.returncode:
        sys.exit(f"lscd {arguments} failed")
    return time.perf_counter() - started, peak / 1e6


def further_word(folder):
    found = lscd.detect(folder / TABLE[0], split=1900, language="en")
    for _ in range(2):
        started = time.perf_counter()
        found.evidence("engine")
        yield time.perf_counter() - started


def rows(case):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["LSCD_CACHE"] = str(folder / "cache")
        messages().to_csv(folder / TABLE[0], index=False)
        for name, arguments in CASES[case].items():
            (cold, memory), (warm, _) = measure(arguments, folder), measure(arguments, folder)
            yield name, cold, warm, memory
        if case == "table":
            yield "evidence, a further word in Python", *further_word(folder), None


if __name__ == "__main__":
    for case in sys.argv[1:] or ("table", "reproduce"):
        table = pd.DataFrame(rows(case), columns=["command", "first run, s", "again, s", "peak MB"])
        report(f"speed_{case}", table.set_index("command").round(2))
