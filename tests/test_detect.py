"""`lscd detect` as a user meets it."""

import gzip
import json
import shutil

import pandas as pd
import pytest
from corpora import CHANGED, SMALL, SMALL_OPTIONS, TARGETS

import lscd
from lscd.cli import main
from lscd.output import write_csv


def run(folder, out, *options):
    return main(["detect", str(folder), "--method=jct", f"--out={out}", *SMALL_OPTIONS, *options])


def test_the_result_files(tiny, tmp_path, capsys):
    out = tmp_path / "out"
    assert run(tiny, out) == 0
    assert "missing from period 2: ghost" in capsys.readouterr().out
    scores = pd.read_csv(out / "scores.csv", keep_default_na=False, dtype=str)
    assert list(scores.columns[:5]) == ["word", "score", "changed", "count_1", "count_2"]
    assert sorted(scores.word) == sorted(TARGETS)
    assert set(scores.word[:4]) == set(scores.word[scores.changed == "1"]) == set(CHANGED)
    last = scores.iloc[-1]
    assert (last.word, last.score, last.changed, last.reason) == (
        "ghost",
        "",
        "",
        "missing from period 2",
    )
    assert pd.read_csv(out / "models.csv").shape == (len(TARGETS), 28)
    answers = dict(
        line.split("\t") for line in (out / "answer/task1/tiny.txt").read_text("utf-8").splitlines()
    )
    assert answers == {word: str(int(word in CHANGED)) for word in TARGETS[:-1]}
    record = (out / "run.json").read_text()
    assert json.loads(record)["seconds"]["train_sgns"] > 0 and str(tmp_path) not in record


def test_gold_has_no_effect_on_scores(tiny):
    with_gold = lscd.detect(tiny, method="jct", **SMALL).scores
    shutil.rmtree(tiny / "truth")
    pd.testing.assert_frame_equal(lscd.detect(tiny, method="jct", **SMALL).scores, with_gold)


def test_targets_that_are_all_missing_are_reported(tiny):
    scores = lscd.detect(tiny, method="jct", targets=["nowhere"], **SMALL).scores
    assert scores.score.isna().all() and scores.reason["nowhere"].startswith("missing from both")


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("corpus2/lemma/text.txt.gz", gzip.compress(b"\n\n", mtime=0), "Period 2 is empty"),
        ("corpus2/lemma/text.txt.gz", gzip.compress(b"a b\n" * 99, mtime=0), "too small"),
        ("corpus2/lemma/text.txt.gz", gzip.compress(b"a b\n" * 99, mtime=0)[:-9], "Cannot read"),
        ("corpus2/lemma/photo.jpg", bytes(range(256)), "binary file"),
        ("truth/binary.txt", b"mouse\t1\nmoose\t0\n", "not targets: moose"),
        ("truth/binary.txt", b"mouse\t2\n", "line 1: expected a word and 0 or 1"),
        ("truth/graded.txt", b"mouse\t1\nmouse\t0.5\n", "two different values"),
        ("targets.txt", b"\n", "no target words"),
    ],
)
def test_bad_data_gets_one_line_before_any_training(
    tiny, empty_cache, capsys, file, content, cause
):
    (tiny / file).write_bytes(content)
    assert run(tiny, tiny / "out") == 2
    message = capsys.readouterr().err
    assert cause in message and message.count("\n") == 1
    assert not list(empty_cache.glob("steps/train_sgns*"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["detect", "sotuu"], "Did you mean 'sotu'?"),
        (["reproduce", "sotu", "plnted"], "Did you mean 'planted'?"),
        (["reproduce", "--mcr", "0.3"], "Did you mean '--mrc'?"),
        (["detect", "sotu", "--ct", "100"], "ct must be a number from 1 to 99"),
        (["detect", "sotu", "--method", "jtc"], "invalid choice"),
        (["detect", "semeval"], "several data sets"),
    ],
)
def test_typos_get_one_line(arguments, cause, capsys, tmp_path):
    assert main([*arguments, "--out", str(tmp_path)]) == 2
    message = capsys.readouterr().err
    assert cause in message and message.count("\n") == 1


def test_a_mistyped_keyword_in_python(tiny):
    with pytest.raises(lscd.LscdError, match="Did you mean 'min_count'"):
        lscd.detect(tiny, mincount=3)


def test_out_replaces_our_files_and_nobody_elses(tiny, tmp_path, capsys):
    out = tmp_path / "out"
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    (out / "scores.csv").write_text("mine")
    assert run(tiny, out) == 2 and "scores.csv is in the way" in capsys.readouterr().err
    (out / "scores.csv").rename(out / "old.csv")
    assert run(tiny, out) == run(tiny.rename(tmp_path / "other"), out) == 0
    assert [path.name for path in (out / "answer/task1").iterdir()] == ["other.txt"]
    (out / "scores.csv").write_text("annotated by hand")
    assert run(tmp_path / "other", out) == 2
    kept = [(out / name).read_text() for name in ("notes.txt", "old.csv", "scores.csv")]
    assert kept == ["mine", "mine", "annotated by hand"]


def test_csv_cells_stay_text_in_a_spreadsheet(tmp_path):
    write_csv(
        pd.DataFrame({"n": [-1, 2]}, pd.Index(["=SUM(A1)", "é"], name="word")), tmp_path / "t.csv"
    )
    assert (tmp_path / "t.csv").read_bytes() == "word,n\n'=SUM(A1),-1\né,2\n".encode("utf-8-sig")
