"""Running the course's notebooks, and writing their pages and measured figures."""

import shutil
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from lscd.output import write_text
from lscd.parallel import run_all
from lscd.reporting import html
from lscd.reporting.execute import NOTEBOOKS, execute

COURSE = NOTEBOOKS / "course"


def lessons() -> list[Path]:
    return sorted(COURSE.glob("[0-9]_*.ipynb"))


def _run(source: Path, out: Path, scratch: Path, store: bool) -> None:
    started = time.perf_counter()
    notebook = execute(source, {"out": str(scratch / source.stem)})
    write_text(html.notebook_page(notebook, "index.html"), out / f"{source.stem}.html")
    if store:
        nbformat.write(notebook, source)
    print(f"{source.stem}: {time.perf_counter() - started:.0f} s", flush=True)


def publish(out: Path, jobs: int = 0, store: bool = False) -> Path:
    """Write the course into `out`, and return its index page. `store` refreshes the sources."""
    parts = ["# The course's measured figures", "Written by `make course`."]
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        tasks = [partial(_run, path, out, scratch, store) for path in lessons()]
        run_all(tasks[::-1], jobs, "Course")  # The last takes longest.
        for path in lessons():
            findings = sorted((scratch / path.stem).glob("findings/*.md"))
            if findings:
                parts.append(f"## {html.notebook_title(nbformat.read(path, 4))}")
                parts += [finding.read_text("utf-8").strip() for finding in findings]
                shutil.copytree(scratch / path.stem / "tables", out / "tables", dirs_exist_ok=True)
    write_text("\n\n".join(parts) + "\n", out / "README.md")
    guide = (COURSE / "README.md").read_text("utf-8")
    figures = "\n\n".join("#" + part if part.startswith("#") else part for part in parts)
    body = html.from_markdown(f"{guide}\n\n{figures}")
    write_text(html.page("A course in computational lexical semantics", body), out / "index.html")
    return out / "index.html"
