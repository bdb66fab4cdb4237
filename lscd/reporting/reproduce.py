"""`lscd reproduce`: run every notebook on every data set, and assemble the report."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import nbformat

from lscd.data.catalog import CATALOG, DEFAULT_DATASETS, expand, locate
from lscd.data.dataset import Dataset
from lscd.data.opening import is_pair, open_dataset
from lscd.detection import prepare_jct, result_files, run_method
from lscd.discovery.ranking import with_targets
from lscd.errors import LscdError
from lscd.jct import Jct
from lscd.output import ResultFolder, write_text
from lscd.parallel import run_all, side_by_side
from lscd.reporting import html, summary
from lscd.reporting.execute import execute, numbered_notebooks
from lscd.reporting.markdown import escape
from lscd.settings import DEFAULT_METHOD, Settings, divide
from lscd.spaces.encoder import require_extra
from lscd.spaces.sizes import counting_memory

PRIVATE = "local"  # The subfolder, ignored by git, for results on a user's own corpus.
KERNEL_BYTES = 400e6  # A notebook's Python, with its libraries.


@dataclass
class _Part:
    """One data set's share of the report."""

    source: dict[str, Any]  # As a TOML file would give it.
    out: Path
    contextual: bool

    def __post_init__(self) -> None:
        dataset: Dataset = open_dataset(self.source)
        # With the user's own targets or split, even a named data set gives results of their own.
        self.dataset = replace(dataset, private=dataset.private or len(self.source) > 1)
        self.notebooks = numbered_notebooks(self.contextual)
        self.place = Path(PRIVATE if self.dataset.private else "", self.dataset.name)
        # A report is regenerated and committed, so git may change its files under us.
        self.results = ResultFolder(self.out / self.place, keep_edits=self.dataset.private)
        self.pages = ResultFolder(self.results.path / "notebooks")

    def check(self, chosen: dict[str, Any]) -> None:
        """All that can go wrong with the input, before any training starts."""
        self.results.check(["README.md", *result_files(self.dataset)])
        self.pages.check(f"{n.stem}.{kind}" for n in self.notebooks for kind in ("ipynb", "html"))
        settings = self.dataset.settings(**chosen)
        dataset = with_targets(self.dataset, settings)
        if not Jct(dataset.corpus, dataset.targets, settings).targets:
            raise LscdError(f"No target of {dataset.name} occurs in both periods.")
        self.detection = run_method(self.dataset, DEFAULT_METHOD, settings)

    def build(self, chosen: dict[str, Any]) -> None:
        settings = self.dataset.settings(**chosen)
        methods = ["contextual"] * self.contextual + ["jct"]
        others = [run_method(self.dataset, method, settings) for method in methods]
        with (
            TemporaryDirectory() as scratch,
            self.results.replacing() as results,
            self.pages.replacing() as pages,
        ):
            parameters = {"dataset": self.source, "settings": chosen, "out": scratch}
            tasks = [partial(self._run, path, parameters, pages) for path in self.notebooks]
            memory = [self._kernel_memory(settings)] * len(tasks)
            run_all(tasks[::-1], settings.jobs, "Notebooks", memory)  # Later ones take longest.
            shutil.copytree(
                scratch, results, ignore=shutil.ignore_patterns("findings"), dirs_exist_ok=True
            )
            self.detection.write(results)
            for other in others:
                other.write_scores(results / other.method)
            page = summary.dataset_page(self.detection, Path(scratch) / "findings")
            write_text(page, results / "README.md")

    def _kernel_memory(self, settings: Settings) -> float:
        counts = self.dataset.text.sentences.counts
        return KERNEL_BYTES + counting_memory(counts[counts >= settings.min_count], settings.window)

    def _run(self, source: Path, parameters: dict[str, Any], pages: Path) -> None:
        notebook = execute(source, parameters)
        nbformat.write(notebook, pages / source.name)
        home = "../" * (len(self.place.parts) + 1) + "index.html"
        write_text(html.notebook_page(notebook, home), pages / f"{source.stem}.html")

    def findings(self, anchor: str) -> str:
        text = (self.results.path / "README.md").read_text(encoding="utf-8")
        body = html.from_markdown(re.sub(r"(?m)^#", "##", text), self.results.path)
        link = (
            f'<a href="{quote(self.place.as_posix())}/report.html">the ranking and its evidence</a>'
        )
        body = body.replace("</p>", f" Search {link}.</p>", 1)
        return f'<section id="{anchor}">{body}</section>'

    def contents(self) -> str:
        lines = [f"### {escape(self.dataset.name)}", ""]
        for path in self.notebooks:
            title = html.notebook_title(nbformat.read(path, 4))
            lines.append(f"- [{title}]({quote(self.place.as_posix())}/notebooks/{path.stem}.html)")
        return html.from_markdown("\n".join(lines))


def reproduce(sources: Sequence[str], out: Path, contextual: bool = False, **options: Any) -> Path:
    """Write the report on these data sets into `out`, and return its index page."""
    reading, chosen = divide(options)
    if contextual:
        require_extra()
    sources = expand(sources or DEFAULT_DATASETS)
    for source in sources:
        if source not in CATALOG:
            locate(source)  # A mistyped name is caught before any download.
    cut = reading.keys() & {"split", "periods"}
    paired = len(sources) == 2 and not cut and is_pair(*sources)
    parts = [
        _Part({"source": source, **reading}, out, contextual)
        for source in ([sources] if paired else sources)
    ]
    if len({part.place for part in parts}) < len(parts):
        raise LscdError("Two of these data sets have the same name: rename one of them.")
    root = ResultFolder(out, keep_edits=False, kind="report")
    root.check(["README.md", "index.html"])
    side_by_side(lambda part: part.check(chosen), parts, Settings.of(chosen))
    # Training here uses every core and shows its progress; the notebooks then find it cached.
    prepare_jct([(part.dataset, part.dataset.settings(**chosen)) for part in parts])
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
        html.from_markdown(_course(parts[0].out)),
    ]
    return html.page("Lexical semantic change: findings", "\n".join(body))


def _course(out: Path) -> str:
    built = (out / "course" / "index.html").exists()
    name = (
        "[The course](course/index.html)" if built else "The course, which `make course` adds here,"
    )
    return (
        f"## The course\n\n{name} teaches the lexical semantics behind all this in seven notebooks."
    )
