"""The paper's 27 models by LSCDetection, which is GPL-licensed and is only ever run as a program.

Usage: toolkit.py CORPUS_1 CORPUS_2 WORDS MIN_COUNT. It writes toolkit.csv into the current folder.
"""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from time import perf_counter

import pandas as pd

ENVIRONMENT = Path(__file__).resolve().parents[1] / ".toolkit"
WINDOW, DIMENSIONS, NEGATIVE, EPOCHS, NEIGHBOURS = 4, 300, 1, 5, 25
seconds = Counter()


def run(script, *arguments):
    modules = next(ENVIRONMENT.glob("lib/python*/site-packages/LSCDetection/modules"))
    started = perf_counter()
    done = subprocess.run(
        [ENVIRONMENT / "bin/python", "-m", f"LSCDetection.{script}", *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(modules)},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stderr)
    seconds[script] += perf_counter() - started


def build_spaces(text):
    run("representations.count", text, f"COUNT-{text}", WINDOW)
    run("representations.ppmi", f"COUNT-{text}", f"PPMI-{text}", NEGATIVE, 0.75)
    run("representations.svd", f"PPMI-{text}", f"SVD-{text}", DIMENSIONS, 0)
    run("representations.ri", f"COUNT-{text}", f"RI-{text}", DIMENSIONS)
    run("representations.sgns", text, f"SGNS-{text}", WINDOW, DIMENSIONS, NEGATIVE, None, 0, EPOCHS)


def align():
    """The two files to compare for each representation and alignment."""
    pairs = {f"{s}-WI": (f"{s}-WI",) * 2 for s in ("COUNT", "PPMI", "SVD", "RI", "SGNS")}
    for name in ("COUNT-CI", "PPMI-CI", "RI-SRV", "RI-OP", "SVD-OP", "SGNS-OP"):
        pairs[name] = f"{name}-1", f"{name}-2"
    for space in ("COUNT", "PPMI"):
        run("alignment.ci_align", f"{space}-1", f"{space}-2", *pairs[f"{space}-CI"])
    run("alignment.srv_align", *pairs["COUNT-CI"], *pairs["RI-SRV"], DIMENSIONS)
    for space in ("RI", "SVD", "SGNS"):
        options = "--normalize", "unit", "center", "--init_identical", "--orthogonal"
        run("alignment.map_embeddings", f"{space}-1", f"{space}-2", *pairs[f"{space}-OP"], *options)
    run("alignment.sgns_vi", "SGNS-1.model", "2", "SGNS-VI")
    return pairs | {"SGNS-VI": ("SGNS-1", "SGNS-VI")}


def dispersion():
    for text in "12":
        tokens = Path(text).read_text(encoding="utf-8").split()
        run("measures.freq", "-n", len(tokens), "words", text, f"F-{text}")
        run("measures.typs", "-n", len(set(tokens)), "words", f"COUNT-{text}", f"T-{text}")
        run("measures.entropy", "-n", "words", f"COUNT-{text}", f"HD-{text}")
        for measure in "FT":
            run("measures.trsf", "-l", "words", f"{measure}-{text}", f"{measure}D-{text}")
    for name in ("FD", "TD", "HD"):
        run("measures.diff", "-a", "words", f"{name}-1", f"{name}-2", f"COUNT-{name}.tsv")


def score(old, new, words, min_count):
    for name, line in {"words": "{0}\n", "pairs": "{0}\t{0}\n", "injected": "{0}_\t{0}\n"}.items():
        Path(name).write_text("".join(map(line.format, words)), encoding="utf-8")
    for text, corpus in zip("12", (old, new), strict=True):
        run("preprocessing.preprocess", corpus, text, min_count)
    run("alignment.wi", "words", "1", "2", "WI")
    for text in ("1", "2", "WI"):
        build_spaces(text)
    for name, files in align().items():
        listed = "injected" if name.endswith("WI") else "pairs"
        run("measures.cd", "-s", listed, *files, f"{name}-CD.tsv")
        run("measures.lnd", "-s", listed, *files, f"{name}-LND.tsv", NEIGHBOURS)
    dispersion()
    how = {"sep": "\t", "header": None, "index_col": 0, "quoting": 3, "converters": {0: str}}
    return pd.DataFrame({f.stem: pd.read_csv(f, **how)[1] for f in sorted(Path().glob("*.tsv"))})


if __name__ == "__main__":
    *corpora, listed, min_count = sys.argv[1:]
    words = Path(listed).read_text(encoding="utf-8").split()
    score(*corpora, words, min_count).rename_axis("word").to_csv("toolkit.csv")
    pd.Series(seconds, name="seconds").rename_axis("stage").to_csv("toolkit_stages.csv")
