"""What is computed again, and what is not."""

import shutil
import subprocess
import sys
from collections import Counter

import pandas as pd
from corpora import REPOSITORY, SMALL, SMALL_OPTIONS

import lscd


def stored(cache):
    return {p.name: p.stat().st_mtime_ns for p in (cache / "steps").iterdir() if not p.suffix}


def computed_by(action, cache):
    before = stored(cache)
    action()
    return Counter(name.split("-")[0] for name, _ in stored(cache).items() - before.items())


def detect(folder, **settings):
    return lscd.detect(folder, method="jct", **SMALL | settings)


def command(folder, out, *options, cwd=None):
    arguments = ["detect", folder, "--method", "jct", "--out", out, *SMALL_OPTIONS, *options]
    subprocess.run([sys.executable, "-m", "lscd", *arguments], check=True, cwd=cwd)


def test_thresholds_retrain_nothing_and_a_changed_file_does(tiny, empty_cache):
    detect(tiny)
    assert sum(name.startswith("train_sgns") for name in stored(empty_cache)) == 4
    assert not computed_by(lambda: detect(tiny, ct=70, mrc=0.3, jobs=1), empty_cache)
    assert set(computed_by(lambda: detect(tiny, neighbours=9), empty_cache)) == {
        "similarity_scores"
    }
    (tiny / "corpus2/lemma/more.txt").write_text("stone water bread")
    assert computed_by(lambda: detect(tiny), empty_cache)["train_sgns"] == 4


def test_changed_code_recomputes_just_what_depends_on_it(tiny, tmp_path, empty_cache):
    package = shutil.copytree(REPOSITORY / "lscd", tmp_path / "copy" / "lscd")

    def after_editing(module):
        with (package / module).open("a") as file:
            file.write("\nEDITED = True\n")
        run = lambda: command(tiny, tmp_path / "out", cwd=package.parent)  # noqa: E731
        return set(computed_by(run, empty_cache))

    detect(tiny, out=tmp_path / "out")
    assert not after_editing("ensemble.py")
    # reduced.py only imports this module.
    recomputed = after_editing("spaces/counts.py")
    assert {"count_space", "svd_space"} <= recomputed and "train_sgns" not in recomputed


def test_truncated_files_are_rebuilt(tiny, empty_cache):
    expected = detect(tiny).models
    for name in stored(empty_cache):
        path = empty_cache / "steps" / name
        data = path.read_bytes()
        path.unlink()
        path.write_bytes(data[: len(data) // 2])
    pd.testing.assert_frame_equal(detect(tiny).models, expected)


def test_a_seed_repeats_in_a_new_process_with_any_jobs(tiny, tmp_path, monkeypatch):
    def scores(name, *options):
        monkeypatch.setenv("LSCD_CACHE", str(tmp_path / f"cache-{name}"))
        command(tiny, tmp_path / name, *options)
        return [(tmp_path / name / file).read_bytes() for file in ("models.csv", "scores.csv")]

    assert scores("a", "--jobs=1") == scores("b", "--jobs=3") != scores("c", "--seed=1")
