"""Simulated corpora, small enough to train on in a second."""

import gzip
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

REPOSITORY = Path(__file__).parent.parent
SHARED = REPOSITORY.parent / "shared"
SMALL = {"dimensions": 16, "epochs": 2, "sample_size": 60}
SMALL_OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]

SYLLABLES = [c + v for c, v in product("bdfgklmnprstvz", "aiou")]
VOCABULARY = [a + b + "x" for a, b in product(SYLLABLES, repeat=2)]
CHANGED = ["mouse", "plane", "tweet", "Flügel"]
STABLE = ["stone", "water", "bread", "null", "tree_nn", "volo#2"]
TARGETS = [*CHANGED, *STABLE, "ghost"]  # "ghost" occurs only in period 1.


@cache
def topic_sentences(period, count=6000, topics=20):
    """Each sentence keeps to one topic. The changed words belong to another topic in period 2."""
    rng = np.random.default_rng(period)
    members = [VOCABULARY[20 + 30 * topic :][:30] for topic in range(topics)]
    for index, word in enumerate(TARGETS):
        if period == 1 or word != "ghost":
            moved = period == 2 and word in CHANGED
            members[(index + 11 * moved) % topics].insert(8, word)
    lines = []
    for topic in rng.integers(topics, size=count):
        weights = 1 / np.arange(3, 3 + len(members[topic]))
        content = rng.choice(members[topic], rng.integers(5, 12), p=weights / weights.sum())
        lines.append(" ".join(rng.permutation([*content, *rng.choice(VOCABULARY[:20], 3)])))
    return lines


def write_semeval(folder, gold=True):
    for period in (1, 2):
        path = folder / f"corpus{period}" / "lemma" / "text.txt.gz"
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress("\n".join(topic_sentences(period)).encode(), mtime=0))
    (folder / "targets.txt").write_text("\n".join(TARGETS) + "\n", encoding="utf-8")
    if gold:
        (folder / "truth").mkdir()
        for kind in ("binary", "graded"):
            lines = [f"{word}\t{int(word in CHANGED)}\n" for word in TARGETS]
            (folder / "truth" / f"{kind}.txt").write_text("".join(lines), encoding="utf-8")
    return folder


def dated_table():
    """The same sentences as raw text: 100 documents a period, from 1800 to 1999."""
    rows = [
        (
            1700 + 100 * period + i,
            " ".join(f"{s.capitalize()}." for s in topic_sentences(period)[i::100]),
        )
        for period in (1, 2)
        for i in range(100)
    ]
    return pd.DataFrame(rows, columns=["year", "text"])


def write_dwug(folder, uses=8, ending="csv", groupings=("1", "2")):
    """A very small set without lemmas or clusters, whose only gold is COMPARE."""
    words = [*CHANGED, "stone", "water", "bread"]
    for word in words:
        rows = ["lemma\tdate\tgrouping\tidentifier\tcontext\tindexes_target_token"]
        for period, grouping in enumerate(groupings, 1):
            own = [line for line in topic_sentences(period) if word in line.split()]
            for i in range(uses):
                context = '"' + " ".join(own[4 * i : 4 * i + 4])
                start = context.index(word)
                span = f"{start}:{start + len(word)}"
                rows.append(
                    f"{word}\t{17 + period}50\t{grouping}\t{word}{period}-{i}\t{context}\t{span}"
                )
        (folder / "data" / word).mkdir(parents=True)
        (folder / "data" / word / f"uses.{ending}").write_text("\n".join(rows), "utf-8")
    (folder / "stats").mkdir()
    stats = ["lemma\tCOMPARE", *(f"{word}\t{1.5 if word in CHANGED else 4}" for word in words)]
    (folder / "stats" / f"stats_groupings.{ending}").write_text("\n".join(stats), "utf-8")
    return folder
