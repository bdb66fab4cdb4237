"""Expensive calls, computed once and kept on disk by what they depend on."""

import errno
import os
import re
import shutil
import time
import weakref
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

import joblib
from filelock import FileLock

from lscd.cluster import compute_on_cluster
from lscd.fingerprint import code_hash, file_hash
from lscd.limits import Need, no_room, require_disk, require_memory
from lscd.parallel import repeatable_arithmetic, run_all
from lscd.settings import Settings

T = TypeVar("T", covariant=True)
NOTHING = Need()
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_scratch: ContextVar[Path | None] = ContextVar("scratch", default=None)


def cache_folder() -> Path:
    """`$LSCD_CACHE`, or `lscd` in the user's cache folder."""
    default = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "lscd"
    return Path(os.environ.get("LSCD_CACHE") or default).expanduser()


def scratch_folder() -> Path | None:
    """Where the running step keeps temporary files. The system's folder may be small, or memory."""
    return _scratch.get()


def require_room(*needs: Need) -> None:
    """Stop now unless each of these fits into memory, and all of them into the cache."""
    require_memory(max(need.memory for need in needs))
    require_disk(sum(need.disk for need in needs), cache_folder())


class Step(Generic[T]):
    """A call that has not been made yet. Its arguments may be other steps.

    The key covers the function's code and its arguments, where a `Path` counts by its content.
    A stored result comes back memory-mapped, without computing or loading its arguments.
    """

    def __init__(
        self, function: Callable[..., T], *arguments: Any, store: bool = True, need: Need = NOTHING
    ) -> None:
        self.function = function
        self.arguments = arguments
        self.store = store
        self.need = need
        self._in_use: weakref.ref[Any] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_in_use": None}

    @cached_property
    def key(self) -> str:
        identity = repr((code_hash(self.function.__module__), _identify(self.arguments)))
        return f"{self.function.__name__}-{joblib.hash(identity, 'sha1')}"

    @property
    def path(self) -> Path:
        return cache_folder() / "steps" / self.key

    @property
    def done(self) -> bool:
        return self.path.exists()

    def result(self) -> T:
        """The value of the call: from the cache if it is there, else computed now."""
        if self._in_use and (shared := self._in_use()) is not None:
            return shared
        with repeatable_arithmetic():
            value = self._stored() if self.store else self.function(*_resolve(self.arguments))
        # Jobs share one corpus, which is frozen, or each would load its millions of words anew.
        self._in_use = weakref.ref(value) if is_dataclass(value) else None
        return value

    def _stored(self) -> T:
        # The cache holds the user's text, so it is private to them.
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A second job or run that wants this result waits for it instead of repeating the work.
        with FileLock(self.path.with_suffix(".lock")):
            try:
                return joblib.load(self.path, mmap_mode="r")
            except Exception:  # Missing or damaged; unpickling can raise almost anything.
                pass
            self._compute()
            return joblib.load(self.path, mmap_mode="r")

    def _compute(self) -> None:
        arguments = _resolve(self.arguments)
        scratch = self.path.with_suffix(".part")
        shutil.rmtree(scratch, ignore_errors=True)  # A killed run leaves it behind.
        outer, started, storing = _scratch.set(scratch), time.perf_counter(), False
        try:
            scratch.mkdir()
            value = self.function(*arguments)
            storing = True
            joblib.dump(value, scratch / "result")
            self.path.with_suffix(".seconds").write_text(str(time.perf_counter() - started))
            (scratch / "result").replace(self.path)
        except OSError as error:
            # NumPy reports a full disk only as a short write, with no error number.
            if error.errno in _DISK_FULL or (storing and error.errno is None):
                raise no_room(cache_folder()) from error
            raise
        finally:
            _scratch.reset(outer)
            shutil.rmtree(scratch, ignore_errors=True)


def _identify(argument: Any) -> Any:
    if isinstance(argument, Step):
        return argument.key
    if isinstance(argument, Path):
        return argument.name, file_hash(argument)
    if isinstance(argument, dict):
        return _identify(sorted(argument.items()))
    if isinstance(argument, list | tuple):
        return [_identify(item) for item in argument]
    return argument if isinstance(argument, str | int | float | None) else joblib.hash(argument)


def _resolve(arguments: Iterable[Any]) -> list[Any]:
    return [item.result() if isinstance(item, Step) else item for item in arguments]


def compute_missing(
    steps: Sequence[Step[Any]], settings: Settings, description: str, spare: int = 0
) -> None:
    """Compute side by side, in this order. By default, `spare` more run than there are cores."""
    missing = list({step.key: step for step in steps if not step.done}.values())
    if missing and settings.cluster:
        compute_on_cluster(missing, settings.cluster, settings.jobs, cache_folder().absolute())
    elif missing:
        require_room(*(step.need for step in missing))
        jobs, memory = settings.jobs or joblib.cpu_count() + spare, [s.need.memory for s in missing]
        run_all([step.result for step in missing], jobs, description, memory)


def compute_all(steps: Sequence[Step[T]], settings: Settings, description: str) -> list[T]:
    """The results of independent steps."""
    compute_missing(steps, settings, description)
    return [step.result() for step in steps]


def cache_sizes() -> dict[str, int]:
    """The bytes in each part of the cache."""
    return {
        part: sum(
            file.stat().st_size for file in (cache_folder() / part).rglob("*") if file.is_file()
        )
        for part in ("steps", "downloads", "nltk_data")
    }


def clear_steps() -> None:
    """Delete what can be computed again. Downloads stay, since some are placed there by hand."""
    for file in (cache_folder() / "steps").glob("*"):
        if re.fullmatch(r"\w+-[0-9a-f]{40}(\.seconds|\.part)?", file.name):
            with FileLock(file.with_suffix(".lock")):
                shutil.rmtree(file) if file.is_dir() else file.unlink(missing_ok=True)


def seconds_by_stage(steps: Iterable[Step[Any]]) -> dict[str, float]:
    """How long these steps and those behind them took when they were computed, by function."""
    seen: dict[str, Step[Any]] = {}
    waiting = list(steps)
    while waiting:
        step = waiting.pop()
        if step.key not in seen:
            seen[step.key] = step
            waiting += [item for item in step.arguments if isinstance(item, Step)]
    seconds: Counter[str] = Counter()
    for step in seen.values():
        if (record := step.path.with_suffix(".seconds")).exists():
            seconds.update({step.function.__name__: float(record.read_text() or 0)})
    return {stage: round(total, 2) for stage, total in seconds.most_common()}
