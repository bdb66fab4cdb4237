"""Runs that are killed, share a cache, lose a worker or fill the disk."""

import os
import resource
import subprocess
import sys
import time

import pandas as pd
import pytest
from corpora import SMALL, SMALL_OPTIONS, write_semeval
from distributed import LocalCluster

import lscd
from lscd.cache import Step, compute_all
from lscd.cli import main


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    root = tmp_path_factory.mktemp("undisturbed")
    found = lscd.detect(write_semeval(root / "tiny"), method="jct", out=root / "out", **SMALL)
    return found.models, (root / "out/models.csv").read_bytes()


def start(folder, out, **how):
    command = ["lscd", "detect", folder, "--method=jct", f"--out={out}", *SMALL_OPTIONS]
    return subprocess.Popen(
        [sys.executable, "-m", *command], stderr=subprocess.PIPE, text=True, **how
    )


def test_a_killed_run_resumes_and_two_runs_share_a_cache(undisturbed, tiny, empty_cache):
    run = start(tiny, tiny / "a")
    while not (finished := [f for f in empty_cache.glob("steps/train_sgns*") if not f.suffix]):
        assert run.poll() is None
        time.sleep(0.01)
    run.kill()
    run.wait()
    assert not (tiny / "a/run.json").exists()
    made = finished[0].stat().st_mtime_ns
    assert [run.wait() for run in [start(tiny, tiny / out) for out in "ab"]] == [0, 0]
    assert {(tiny / out / "models.csv").read_bytes() for out in "ab"} == {undisturbed[1]}
    assert finished[0].stat().st_mtime_ns == made


def test_no_room_for_the_cache_gets_one_line(tiny, empty_cache):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    run = start(tiny, tiny / "out", preexec_fn=limit_file_size)
    message = run.communicate()[1]
    assert run.returncode == 2 and "no room left" in message and message.count("\n") == 1
    assert not list(empty_cache.glob("steps/*.part")) and not list((tiny / "out").iterdir())


@pytest.fixture(scope="module")
def cluster():
    import dask

    options = {"threads_per_worker": 1, "dashboard_address": None, "silence_logs": 50}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=2, processes=True, host="127.0.0.1", **options) as running,
    ):
        yield running.scheduler_address


def test_dask_gives_the_same_scores(undisturbed, cluster, tiny, empty_cache):
    found = lscd.detect(tiny, method="jct", cluster=cluster, **SMALL)
    pd.testing.assert_frame_equal(found.models, undisturbed[0], check_exact=True)
    assert compute_all([Step(os.getpid)], found.settings, "") != [os.getpid()]


def test_a_failed_job_or_a_dead_worker_gets_a_message(cluster, empty_cache):
    empty_cache.mkdir()
    with pytest.raises(ValueError, match="invalid literal"):
        compute_all([Step(int, "x")], lscd.Settings(cluster=cluster), "")
    with pytest.raises(lscd.LscdError, match="A Dask worker died"):
        compute_all([Step(os._exit, 1)], lscd.Settings(cluster=cluster), "")


def test_several_gensim_workers_still_find_the_change(undisturbed, tiny):
    models = lscd.detect(tiny, method="jct", workers=2, **SMALL).models
    assert not models["SGNS-WI-CD"].equals(undisturbed[0]["SGNS-WI-CD"])
    assert set(models["SGNS-WI-CD"].nlargest(4).index) == set(undisturbed[0].index[:4])


def test_the_cache_can_be_sized_and_cleared(tiny, empty_cache, capsys):
    lscd.detect(tiny)
    (empty_cache / "steps/mine.txt").write_text("mine")
    assert main(["cache"]) == 0 and "steps: 0.0 MB" not in capsys.readouterr().out
    assert main(["cache", "--clear"]) == 0 and "steps: 0.0 MB" in capsys.readouterr().out
    assert (empty_cache / "steps/mine.txt").exists()
