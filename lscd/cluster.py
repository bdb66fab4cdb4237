"""Computing steps on a Dask cluster. Results travel through the cache, which all must share."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import joblib

from lscd.errors import LscdError
from lscd.parallel import repeatable_arithmetic

NOT_SHARED = (
    "The Dask workers must share this machine's cache folder and input files, at the same paths, "
    "and have the same versions of lscd and its libraries."
)


def compute_on_cluster(steps: Sequence[Any], address: str, jobs: int, folder: Path) -> None:
    """Have joblib send the steps to the cluster whose scheduler is at `address`."""
    if not find_spec("distributed"):
        raise LscdError("--cluster needs Dask. In the lscd folder, run `pip install '.[dask]'`.")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LscdError(f"No Dask scheduler answers at {address}.") from error
    backend = joblib.parallel_config("dask", client=client, wait_for_workers_timeout=60)
    with client, backend as config:
        # Its callbacks never hear of a failed job, so joblib would wait for ever; make it poll.
        config["backend"].supports_retrieve_callback = False
        try:
            errors = joblib.Parallel(jobs or -1, batch_size=1, pre_dispatch="all")(
                joblib.delayed(_compute)(s, folder) for s in steps
            )
        except KilledWorker as error:
            raise LscdError(
                "A Dask worker died, perhaps for lack of memory. Finished steps are kept for the "
                "next run."
            ) from error
    for error_there in filter(None, errors):
        raise error_there
    if not all(step.done for step in steps):
        raise LscdError(NOT_SHARED)


def _compute(step: Any, folder: Path) -> Exception | None:
    """Returns what went wrong, since joblib's Dask backend garbles an exception that is raised."""
    os.environ["LSCD_CACHE"] = str(folder)
    repeatable_arithmetic()  # Never undone: the worker's other threads may still be at work.
    try:
        # The step arrives with its key. A worker that would give it another has other code.
        if not folder.is_dir() or vars(step).pop("key") != step.key:
            return LscdError(NOT_SHARED)
        step.result()
    except Exception as error:
        return error
    return None
