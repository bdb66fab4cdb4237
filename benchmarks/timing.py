"""Wall time, processor time and peak memory of a program with all its processes."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from threading import Event, Thread
from time import perf_counter
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.1


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(arguments, folder):
    """Run Python with these arguments. If it ends by printing `took SECONDS`, that is its time."""

    def watch():
        while not finished.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                family = [run, *run.children(recursive=True)]
                held.append(sum(process.memory_info().rss for process in family))

    held, finished = [], Event()
    before, started = os.times(), perf_counter()
    run = psutil.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE)
    Thread(target=watch, daemon=True).start()
    output = run.communicate()[0]
    seconds, after = perf_counter() - started, os.times()
    finished.set()
    if run.returncode:
        sys.exit(f"Failed: {arguments}")
    if own := re.search(rb"took (\S+)\s*\Z", output):
        seconds = float(own[1])
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return Timing(seconds, cpu, max(held, default=float("nan")) / 1e6)
