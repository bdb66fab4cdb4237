"""Running independent jobs at once, with a progress bar."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from itertools import zip_longest
from threading import Condition
from typing import Any, TypeVar

import joblib
import scipy.linalg  # noqa: F401  (loads SciPy's own BLAS, so that it can be limited)
from threadpoolctl import ThreadpoolController

from lscd import limits
from lscd.settings import Settings

T = TypeVar("T")
R = TypeVar("R")
MEMORY_SHARE = 0.8  # Of what is free; the user's other programs may grow too.
ANALYSES_AT_ONCE = 8
_libraries = ThreadpoolController()


def repeatable_arithmetic() -> AbstractContextManager[Any]:
    """One BLAS thread: its sums then come in one order, whatever the number of cores or jobs."""
    return _libraries.limit(limits=1, user_api="blas")


def progress_bar(description: str, total: int) -> Any:
    """A bar that shows only on long work, and only to a person at a terminal or in Jupyter."""
    from tqdm import tqdm

    in_jupyter = type(sys.stderr).__module__.startswith("ipykernel")
    watched = (sys.stderr.isatty() or in_jupyter) and "LSCD_QUIET" not in os.environ
    return tqdm(desc=description, total=total, disable=not watched, delay=1, leave=False)


def run_all(
    tasks: Sequence[Callable[[], object]], jobs: int, description: str, memory: Sequence[float] = ()
) -> None:
    """Start the tasks in order: `jobs` at a time, or fewer if their `memory` would not fit.

    Threads are enough: gensim, NumPy and SciPy release the GIL, and threads share memory.
    """
    parallel = joblib.Parallel(
        jobs or -1, prefer="threads", batch_size=1, return_as="generator_unordered"
    )
    run = joblib.delayed(_Budget(MEMORY_SHARE * limits.free_memory()).run)
    # The limit on BLAS is process-wide, so it is set here, around all the threads.
    with repeatable_arithmetic(), progress_bar(description, len(tasks)) as bar:
        for _ in parallel(run(*each) for each in zip_longest(tasks, memory, fillvalue=0)):
            bar.update()


class _Budget:
    """A task waits until its memory is free. One that is too large for the budget runs alone."""

    def __init__(self, total: float) -> None:
        self.total, self.changed = total, Condition()
        self.held: list[float] = []
        self.failed = False

    def run(self, task: Callable[[], object], size: float) -> None:
        with self.changed:
            self.changed.wait_for(lambda: not self.held or sum(self.held) + size <= self.total)
            if self.failed:
                return
            self.held.append(size)
        try:
            task()
        except BaseException:
            self.failed = True
            raise
        finally:
            with self.changed:
                self.held.remove(size)
                self.changed.notify_all()


def side_by_side(work: Callable[[T], R], items: Iterable[T], settings: Settings) -> list[R]:
    """Whole analyses, such as data sets or seeds. A cluster gets all their jobs at once.

    Without one they take turns, since each already fills this machine's cores.
    """
    if not settings.cluster:
        return list(map(work, items))
    with repeatable_arithmetic(), ThreadPoolExecutor(ANALYSES_AT_ONCE) as waiting:
        return list(waiting.map(work, items))
