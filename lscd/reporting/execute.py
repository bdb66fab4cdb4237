"""Running a notebook headlessly, in this Python, and keeping only what a reader needs."""

import logging
import os
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from lscd.errors import LscdError
from lscd.fingerprint import PACKAGE
from lscd.parallel import run_all

# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = next(filter(Path.is_dir, (PACKAGE / "notebooks", PACKAGE.parent / "notebooks")))


class _OwnKernel(AsyncKernelManager):
    """Ignores installed kernels, any of which may be called python3 and lack this package."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        options["extra_arguments"] = [*options["extra_arguments"], "--log-level=CRITICAL"]
        await super().start_kernel(**options, env=os.environ | {"LSCD_QUIET": "1"})


def numbered_notebooks(contextual: bool = False) -> list[Path]:
    """Notebook 10 needs torch, so it runs only when asked for."""
    paths = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
    return [path for path in paths if contextual or "contextual" not in path.stem]


def execute(source: Path, parameters: Mapping[str, Any]) -> nbformat.NotebookNode:
    """An executed copy, without timings and without the injected paths of this machine."""
    logging.getLogger("papermill").setLevel(logging.ERROR)
    try:
        notebook = papermill.execute_notebook(
            source,
            None,
            dict(parameters),
            kernel_name="python3",
            kernel_manager_class=_OwnKernel,
            progress_bar=False,
        )
    except papermill.PapermillExecutionError as error:
        cause = error.evalue if error.ename == "LscdError" else f"{error.ename}: {error.evalue}"
        raise LscdError(f"{source.stem} stopped: {cause}") from error
    notebook.cells = [c for c in notebook.cells if "injected-parameters" not in c.metadata.tags]
    notebook.metadata = {key: notebook.metadata[key] for key in ("kernelspec", "language_info")}
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if v and k in ("tags", "jupyter")}
    return notebook


def _refresh(path: Path) -> None:
    nbformat.write(execute(path, {}), path)


if __name__ == "__main__":  # `make notebooks`: store each notebook's default outputs in it.
    run_all([partial(_refresh, Path(name)) for name in sys.argv[1:]], 0, "Notebooks")
