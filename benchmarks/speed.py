"""Time and peak memory of each feature, from an empty cache and again. See docs/speed.md."""

import argparse
import json
import os
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import features
import numpy as np
import pandas as pd
from common import report
from features import OUT, command
from generated import generate
from speed_ratios import report_ratios
from timing import Timing, measure

from lscd.cache import cache_folder
from lscd.data.catalog import locate
from lscd.data.opening import open_dataset
from lscd.data.sotu import messages
from lscd.evaluation import auc
from lscd.jct import Jct
from lscd.models import INJECTED, NEW, OLD
from lscd.settings import Settings

HERE = Path(__file__).resolve().parent
REFERENCE = HERE.parents[1] / "shared" / "reference" / "sotu"
TOOLKIT_WORDS = 240  # The targets, then the random sample.
FULL_SIZE, FULL_SIZE_MIN_COUNT = 110_000_000, 40
COLUMNS = ["seconds", "again, s", "CPU, s", "peak MB"]


class Benchmark:
    """One run. Each case writes a table; ratios are taken only between this run's rows."""

    def __init__(self, folder, contextual):
        self.folder, self.contextual, self.own_cache = folder, contextual, cache_folder()
        self.rows, self.stages, self.scores, self.compared = {}, {}, {}, {}
        os.environ["LSCD_CACHE"] = str(folder / "cache")
        messages().to_csv(folder / features.TABLE, index=False)
        if contextual:  # Downloading the model is no part of any time.
            loading = "from lscd import *; from lscd.spaces.encoder import load_encoder as load"
            measure(["-c", f"{loading}; load(Settings().encoder)"], folder)

    def record(self, case, feature, first, again=np.nan):
        rows = self.rows.setdefault(case, {})
        rows[feature] = first.seconds, again, first.cpu_seconds, first.megabytes
        report(f"speed/{case}", self.table(case).round(2))

    def table(self, case):
        table = pd.DataFrame.from_dict(self.rows[case], orient="index", columns=COLUMNS)
        return table.rename_axis("feature")

    def cold(self, arguments):
        for name in ("cache", OUT):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        return measure(arguments, self.folder)

    def time(self, case, feature, arguments, first=None):
        first = first or self.cold(arguments)
        if "detect" in arguments:
            run = json.loads((self.folder / OUT / "run.json").read_text(encoding="utf-8"))
            self.stages.setdefault(case, {})[feature] = run["seconds"]
            self.scores[case, feature] = pd.read_csv(self.folder / OUT / "models.csv", index_col=0)
            report(f"speed/{case}-stages", pd.DataFrame(self.stages[case]).rename_axis("stage"))
        self.record(case, feature, first, measure(arguments, self.folder).seconds)

    def commands(self, corpus):
        for feature, arguments in features.commands(corpus, self.contextual):
            self.time(corpus, feature, arguments)

    def python(self, corpus):
        for feature, arguments in features.calls(corpus, self.contextual):
            self.time(f"{corpus}-python", feature, arguments)

    def notebooks(self, corpus):
        """In order and with one cache, as a reader runs them."""
        for place, (name, arguments) in enumerate(features.notebooks(corpus, self.contextual)):
            first = measure(arguments, self.folder) if place else None
            self.time(f"{corpus}-notebooks", name, arguments, first)

    def reproduce(self):
        self.time("reproduce", "--help", command("--help"))
        self.time("reproduce", "reproduce", command("reproduce", out=OUT))

    def course(self):
        """With the user's own cache, which holds its corpora."""
        scratch, os.environ["LSCD_CACHE"] = os.environ["LSCD_CACHE"], str(self.own_cache)
        measure(["-m", "lscd.course", "--fetch-only"], self.folder)
        self.record("course", "course", self.cold(["-m", "lscd.course", "--out", OUT]))
        os.environ["LSCD_CACHE"] = scratch

    def floor(self, case, source, min_count):
        """Write the texts that `jct` trains on, and return the program that trains on them."""
        dataset = open_dataset(source)
        jct = Jct(dataset.corpus, dataset.targets, dataset.settings(min_count=min_count))
        self.compared[case] = source, (jct.targets + jct.sample)[:TOOLKIT_WORDS], min_count
        words = np.append(jct.periods.words, [f"{word}_" for word in jct.models.words])
        for name, number in {"1": OLD, "2": NEW, "WI": INJECTED}.items():
            text = jct.models.texts[number].result()
            with (self.folder / name).open("w", encoding="utf-8") as file:
                file.writelines(" ".join(words[text[i]]) + "\n" for i in range(len(text)))
        return [HERE / "floor.py"]

    def reference(self):
        """These runs are short, so each is the median of three, taken in turns."""
        floor = self.floor("reference", REFERENCE, 1)
        ours = command("detect", REFERENCE, method="jct", min_count=1, out=OUT)
        runs = [(self.cold(floor), self.cold(ours)) for _ in range(3)]
        floor_time, our_time = (Timing(*each) for each in np.median(runs, axis=0))
        self.record("reference", "gensim floor", floor_time)
        self.time("reference", "jct", ours, our_time)

    def latinise(self):
        floor = self.floor("latinise", locate("latinise").resolve(), Settings().min_count)
        self.record("latinise", "gensim floor", self.cold(floor))
        self.commands("latinise")

    def scale(self):
        generate(source := self.folder / "generated", FULL_SIZE)
        detect = partial(command, "detect", source, min_count=FULL_SIZE_MIN_COUNT, out=OUT)
        gold, facts = open_dataset(source).gold.binary, {}
        for name, options in {
            "whole vocabulary": {"discover": True},
            "jct": {"method": "jct"},
        }.items():
            self.time("scale", name, detect(**options))
            scores = pd.read_csv(self.folder / OUT / "scores.csv", index_col=0).score.dropna()
            targets = gold.index.intersection(scores.index)
            facts[f"{name}: words scored"] = len(scores)
            facts[f"{name}: targets scored"] = len(targets)
            facts[f"{name}: their AUC"] = auc(scores[targets], gold[targets])
        counts = open_dataset(source).text.sentences.counts
        facts |= {"tokens": counts.sum(), "different words": np.count_nonzero(counts)}
        report("speed/scale-corpus", pd.Series(facts, name="simulated").to_frame())

    def toolkit(self, case):
        source, words, min_count = self.compared[case]
        with TemporaryDirectory(dir=self.folder) as scratch:
            Path(scratch, "listed").write_text("\n".join(words), encoding="utf-8")
            corpora = (source / f"corpus{period}" / "lemma" for period in (1, 2))
            program = [HERE / "toolkit.py", *corpora, "listed", str(min_count)]
            self.record(case, "LSCDetection", measure(program, scratch))
            theirs, stages = (
                pd.read_csv(Path(scratch, f"{name}.csv"), index_col=0)
                for name in ("toolkit", "toolkit_stages")
            )
        report(f"speed/{case}-toolkit-stages", stages.round(1))
        ours = self.scores[case, "jct"]
        agreement = {
            "Spearman": ours.corrwith(theirs, method="spearman"),
            "largest difference": (ours - theirs).abs().max(),
        }
        report(f"speed/{case}-agreement", pd.DataFrame(agreement).rename_axis("model"))


CASES = {
    "sotu": partial(Benchmark.commands, corpus="sotu"),
    "sotu-python": partial(Benchmark.python, corpus="sotu"),
    "sotu-notebooks": partial(Benchmark.notebooks, corpus="sotu"),
    "reproduce": Benchmark.reproduce,
    "course": Benchmark.course,
    "reference": Benchmark.reference,
    "latinise": Benchmark.latinise,
    "latinise-python": partial(Benchmark.python, corpus="latinise"),
    "latinise-notebooks": partial(Benchmark.notebooks, corpus="latinise"),
    "scale": Benchmark.scale,
}


def default_cases():
    """All whose data is at hand, but for the course and the full size."""
    cases = [case for case in CASES if case.startswith(("sotu", "reproduce"))]
    cases += ["reference"] * REFERENCE.is_dir()
    if Path(os.environ.get("LSCD_DATA", ""), "latinise").is_dir():
        cases += [case for case in CASES if case.startswith("latinise")]
    return cases


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of: {' '.join(CASES)}")
    parser.add_argument("--contextual", action="store_true", help="add what needs torch")
    parser.add_argument("--toolkit", action="store_true", help="add LSCDetection, which is slow")
    options = parser.parse_args()
    cases = options.cases or default_cases()
    if unknown := set(cases) - set(CASES):
        parser.error(f"No case {', '.join(unknown)}. Known: {' '.join(CASES)}")
    if "scale" in cases:  # Its times are given as multiples of those.
        cases.insert(cases.index("scale"), "latinise")
    with TemporaryDirectory() as scratch:
        benchmark = Benchmark(Path(scratch), options.contextual)
        for case in dict.fromkeys(cases):
            CASES[case](benchmark)
            # At once, since a machine's speed drifts over the hours.
            if options.toolkit and case in benchmark.compared:
                benchmark.toolkit(case)
            report_ratios({case: benchmark.table(case) for case in benchmark.rows})


if __name__ == "__main__":
    main()
