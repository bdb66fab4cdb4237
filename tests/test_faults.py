"""Runs that are killed, share a cache, lose a worker or fill the disk."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from threading import Barrier

import pandas as pd
import pytest
from corpora import SMALL, SMALL_OPTIONS, write_semeval
from distributed import LocalCluster

import lscd
from lscd.cache import Step, compute_all
from lscd.cli import main
from lscd.parallel import side_by_side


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
    assert not list(empty_cache.glob("steps/*.part"))


@pytest.mark.parametrize("room", [20_000, 600_000], ids=["while reading", "while storing"])
def test_a_disk_that_fills_up_gets_one_line(undisturbed, tiny, empty_cache, room):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    run = start(tiny, tiny / "out", preexec_fn=limit_file_size)
    message = run.communicate()[1]
    assert run.returncode == 2 and "no room left" in message and message.count("\n") == 1
    assert not list((tiny / "out").iterdir())
    lscd.detect(tiny, method="jct", out=tiny / "out", **SMALL)
    assert (tiny / "out/models.csv").read_bytes() == undisturbed[1]
    assert not list(empty_cache.glob("steps/*.part"))


def test_a_run_killed_while_replacing_results_never_looks_complete(tiny, tmp_path, monkeypatch):
    def files(folder):
        found = {f.relative_to(folder): f for f in folder.rglob("[!.]*.*") if f.is_file()}
        return {name: f.read_bytes() for name, f in found.items() if name.parts[0][0] != "."}

    def watched(change):
        def look_first(path, *arguments, **options):
            states.append(files(out))  # What a kill at this moment would leave.
            return change(path, *arguments, **options)

        return look_first

    out, states = tmp_path / "out", []
    lscd.detect(tiny, out=out, seed=1)
    old = files(out)
    lscd.detect(tiny, out=tmp_path / "new", seed=2)
    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, watched(getattr(Path, name)))
    lscd.detect(tiny, out=out, seed=2)
    new = files(out)
    assert old[Path("scores.csv")] != new[Path("scores.csv")] and len(states) > len(new)
    for state in states:
        assert state.items() <= old.items() or state.items() <= new.items()
        assert Path("run.json") not in state or state in (old, new)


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


def test_seeds_share_the_cluster_and_keep_their_scores(cluster, tiny, tmp_path, monkeypatch):
    def scores(seed):
        together.wait(30)  # Breaks unless all three are under way at once.
        return lscd.detect(tiny, seed=seed, cluster=cluster).scores

    local, together = [lscd.detect(tiny, seed=seed).scores for seed in range(3)], Barrier(3)
    monkeypatch.setenv("LSCD_CACHE", str(tmp_path / "cache"))
    found = side_by_side(scores, range(3), lscd.Settings(cluster=cluster))
    pd.testing.assert_frame_equal(pd.concat(found), pd.concat(local), check_exact=True)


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
    (left_by_a_kill := empty_cache / f"steps/train_sgns-{'0' * 40}.part").mkdir()
    (left_by_a_kill / "text").write_bytes(bytes(200_000))
    assert main(["cache"]) == 0 and "steps: 0.0 MB" not in capsys.readouterr().out
    assert main(["cache", "--clear"]) == 0 and "steps: 0.0 MB" in capsys.readouterr().out
    assert (empty_cache / "steps/mine.txt").exists()
