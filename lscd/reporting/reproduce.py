"""`lscd reproduce`: run every notebook on every data set, and assemble the report."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import nbformat

from lscd.data.catalog import CATALOG, DEFAULT_DATASETS, expand, locate, open_dataset
from lscd.data.dataset import Dataset
from lscd.detection import require_targets, result_files, run_method
from lscd.errors import LscdError
from lscd.jct import Jct
from lscd.output import ResultFolder, write_text
from lscd.parallel import run_all
from lscd.reporting import html, summary
from lscd.reporting.execute import execute, numbered_notebooks
from lscd.reporting.markdown import escape
from lscd.settings import Settings

PRIVATE = "local"  # The subfolder, ignored by git, for results on a user's own corpus.


@dataclass
class _Part:
    """One data set's share of the report."""

    source: str
    dataset: Dataset
    out: Path
    notebooks: list[Path]

    def __post_init__(self) -> None:
        self.place = Path(PRIVATE if self.dataset.private else "", self.dataset.name)
        # A report is regenerated and committed, so git may change its files under us.
        self.results = ResultFolder(self.out / self.place, keep_edits=self.dataset.private)
        self.pages = ResultFolder(self.results.path / "notebooks")

    def check(self, chosen: dict[str, Any]) -> None:
        """All that can go wrong with the input, before any training starts."""
        require_targets(self.dataset)
        if not Jct(
            self.dataset.corpus, self.dataset.targets, self.dataset.settings(**chosen)
        ).targets:
            raise LscdError(f"No target of {self.dataset.name} occurs in both periods.")
        self.results.check(["README.md", *result_files(self.dataset)])
        self.pages.check(f"{n.stem}.{kind}" for n in self.notebooks for kind in ("ipynb", "html"))

    def build(self, chosen: dict[str, Any]) -> None:
        settings = self.dataset.settings(**chosen)
        # Training here uses every core and shows its progress; the notebooks then find it cached.
        detection = run_method(self.dataset, "jct", settings)
        with (
            TemporaryDirectory() as scratch,
            self.results.replacing() as results,
            self.pages.replacing() as pages,
        ):
            parameters = {"dataset": self.source, "settings": chosen, "out": scratch}
            tasks = [partial(self._run, path, parameters, pages) for path in self.notebooks]
            run_all(tasks[::-1], settings.jobs, "Notebooks")  # The later ones take longest.
            shutil.copytree(
                scratch, results, ignore=shutil.ignore_patterns("findings"), dirs_exist_ok=True
            )
            detection.write(results)
            page = summary.dataset_page(detection, Path(scratch) / "findings")
            write_text(page, results / "README.md")

    def _run(self, source: Path, parameters: dict[str, Any], pages: Path) -> None:
        notebook = execute(source, parameters)
        nbformat.write(notebook, pages / source.name)
        home = "../" * (len(self.place.parts) + 1) + "index.html"
        write_text(html.notebook_page(notebook, home), pages / f"{source.stem}.html")

    def findings(self, anchor: str) -> str:
        text = (self.results.path / "README.md").read_text(encoding="utf-8")
        body = html.from_markdown(re.sub(r"(?m)^#", "##", text), self.results.path)
        return f'<section id="{anchor}">{body}</section>'

    def contents(self) -> str:
        lines = [f"### {escape(self.dataset.name)}", ""]
        for path in self.notebooks:
            title = html.notebook_title(nbformat.read(path, 4))
            lines.append(f"- [{title}]({quote(self.place.as_posix())}/notebooks/{path.stem}.html)")
        return html.from_markdown("\n".join(lines))


def reproduce(sources: Sequence[str], out: Path, **chosen: Any) -> Path:
    """Write the report on these data sets into `out`, and return its index page."""
    Settings.of(chosen)
    sources = expand(sources or DEFAULT_DATASETS)
    for source in sources:
        locate(source)  # A mistyped name is caught before any download.
    parts = [_Part(source, open_dataset(source), out, numbered_notebooks()) for source in sources]
    if len({part.place for part in parts}) < len(parts):
        raise LscdError("Two of these data sets have the same name: rename one of them.")
    root = ResultFolder(out, keep_edits=False)
    root.check(["README.md", "index.html"])
    for part in parts:
        part.check(chosen)
    for part in parts:
        print(f"Running the notebooks on {part.dataset.name}", flush=True)
        part.build(chosen)

    public = [out / name for name in CATALOG if (out / name / "run.json").exists()]
    with root.replacing() as staged:
        write_text(_index(parts, public), staged / "index.html")
        # The summary is committed, so it never mentions a user's own corpus.
        if public:
            links = {folder: f"{folder.name}/README.md" for folder in public}
            write_text(summary.overview(links), staged / "README.md")
    return out / "index.html"


def _index(parts: list[_Part], public: list[Path]) -> str:
    """Findings first, then the notebooks. Of private data, only what this run was asked for."""
    links = {part.results.path: f"#set-{number}" for number, part in enumerate(parts)}
    fresh = list(links)
    if not all(part.dataset.private for part in parts):
        links |= {folder: "" for folder in public if folder not in links}
    body = [
        html.from_markdown(summary.overview(links, fresh)),
        *(part.findings(f"set-{number}") for number, part in enumerate(parts)),
        "<h2>The notebooks</h2>",
        *(part.contents() for part in parts),
    ]
    return html.page("Lexical semantic change: findings", "\n".join(body))
