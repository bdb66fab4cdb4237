"""Input that is too large, in itself or for the machine, and jobs that must share memory."""

import shutil
import time
from threading import Barrier
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from corpora import SMALL

import lscd
from lscd import limits
from lscd.cache import Step
from lscd.data.corpus import Sentences
from lscd.data.opening import open_dataset
from lscd.parallel import run_all
from lscd.spaces.counts import count_space
from lscd.spaces.sizes import expected_cells


@pytest.fixture
def free_memory(monkeypatch):
    def leave(size):
        monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=size))
        monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=0))

    return leave


def test_too_much_text_is_refused_unread(tiny):
    with (tiny / "corpus1/lemma/vast.txt").open("wb") as file:
        file.truncate(limits.MOST_TEXT_BYTES)  # A hole, which takes no room.
    with pytest.raises(lscd.LscdError, match=r"the limit is 20\.00 GB"):
        open_dataset(tiny)


def test_an_endless_line_is_named_and_the_longest_allowed_is_read(tiny):
    file = tiny / "corpus2/lemma/book.txt"
    file.write_text("stone water\n" + "word " * (limits.LONGEST_LINE // 5))
    assert open_dataset(tiny).text.sentences.lengths.max() == limits.LONGEST_LINE // 5
    file.write_text(file.read_text() + "more")
    with pytest.raises(lscd.LscdError, match=r"book\.txt, line 2: a sentence may have 10,000,000"):
        lscd.detect(tiny)


def test_too_many_words_are_refused(tiny, empty_cache, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WORDS", 100)
    with pytest.raises(lscd.LscdError, match="more than 100 different words"):
        lscd.detect(tiny)


@pytest.mark.parametrize("method", ["jct", "calibrated"])
def test_too_little_memory_is_found_before_any_space_is_built(
    tiny, empty_cache, free_memory, method
):
    free_memory(500_000)
    with pytest.raises(lscd.LscdError, match=r"needs about .* of memory"):
        lscd.detect(tiny, method=method, **SMALL)
    made = {file.name.split("-")[0] for file in empty_cache.glob("steps/*.seconds")}
    assert "read_corpus" in made and made <= {"read_corpus", "count_words", "prune"}


@pytest.mark.parametrize("free, last_step", [(1000, "read_corpus"), (3_000_000, "train_sgns")])
def test_too_little_disk_is_found_before_the_work(tiny, empty_cache, monkeypatch, free, last_step):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(lscd.LscdError, match=r"no room left .* this needs about"):
        lscd.detect(tiny, method="jct", **SMALL)
    assert not list(empty_cache.glob(f"steps/{last_step}*.seconds"))


def test_finished_work_is_returned_however_little_is_free(tiny, free_memory):
    expected = lscd.detect(tiny, method="jct", **SMALL).scores
    free_memory(0)
    assert lscd.detect(tiny, method="jct", **SMALL).scores.equals(expected)


def test_jobs_run_together_only_as_far_as_memory_allows(free_memory):
    running, most, pair = [], [], Barrier(2)

    def task():
        running.append(1)
        pair.wait(30)  # Breaks if they take turns.
        time.sleep(0.02)
        most.append(len(running))
        running.pop()

    free_memory(1000)
    run_all([task] * 8, 4, "", [300] * 8)
    assert max(most) == 2
    pair, most = Barrier(1), []
    run_all([task] * 3, 4, "", [950] * 3)
    assert most == [1, 1, 1]


def test_the_estimate_of_filled_cells_holds_for_random_text():
    tokens = np.random.default_rng(0).zipf(1.2, 200_000) % 5000
    text = Sentences(tokens, np.array([0, len(tokens)]), 5000)
    assert expected_cells(text.counts, 4) == pytest.approx(count_space(text, 4).nnz, rel=0.03)


def test_jobs_share_one_corpus_but_never_a_table(tiny):
    corpus, table = open_dataset(tiny).corpus, Step(dict)
    assert corpus.result() is corpus.result() and table.result() is not table.result()
