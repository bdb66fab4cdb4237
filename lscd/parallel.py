"""Running independent jobs at once, with a progress bar."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import joblib
import scipy.linalg  # noqa: F401  (loads SciPy's own BLAS, so that it can be limited)
from threadpoolctl import ThreadpoolController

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


def run_all(tasks: Sequence[Callable[[], object]], jobs: int, description: str) -> None:
    """Start the tasks in order, `jobs` at a time.

    Threads are enough: gensim, NumPy and SciPy release the GIL, and threads share memory.
    """
    parallel = joblib.Parallel(
        jobs or -1, prefer="threads", batch_size=1, return_as="generator_unordered"
    )
    # The limit on BLAS is process-wide, so it is set here, around all the threads.
    with repeatable_arithmetic(), progress_bar(description, len(tasks)) as bar:
        for _ in parallel(joblib.delayed(_discarding)(task) for task in tasks):
            bar.update()


def _discarding(task: Callable[[], object]) -> None:
    task()
