"""Markdown and notebooks as HTML pages that need no network."""

import base64
from pathlib import Path
from typing import Any

import mistune
from latex2mathml.converter import convert
from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lscd.reporting.templating import render


def _python(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter(cssclass="code"))


def _png(encoded: str, description: str) -> str:
    return Markup('<img alt="{}" src="data:image/png;base64,{}">').format(description, encoded)


class _Renderer(mistune.HTMLRenderer):
    """Embeds figures, turns formulas into MathML, and points notebook links at their pages."""

    def __init__(self, folder: Path) -> None:
        super().__init__(escape=False)
        self.folder = folder

    def image(self, text: str, url: str, title: str | None = None) -> str:
        encoded = base64.b64encode((self.folder / url).read_bytes()).decode()
        return str(_png(encoded, Markup(text)))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, url.replace(".ipynb", ".html"), title)

    def block_code(self, code: str, info: str | None = None) -> str:
        return _python(code) if info == "python" else super().block_code(code, info)

    def block_math(self, text: str) -> str:
        return convert(text, display="block")

    def inline_math(self, text: str) -> str:
        return convert(text)


def from_markdown(text: str, folder: Path = Path()) -> str:
    """HTML for Markdown whose figures lie under `folder`."""
    return str(mistune.create_markdown(renderer=_Renderer(folder), plugins=["table", "math"])(text))


def page(title: str, body: str, home: str = "") -> str:
    return render(
        "page.html",
        title=title,
        body=Markup(body),
        home=home,
        code_style=HtmlFormatter().get_style_defs(".code"),
    )


def _output(output: NotebookNode) -> str:
    data: dict[str, Any] = output.get("data") or {"text/plain": output.get("text", "")}
    if "image/png" in data:
        return str(_png(data["image/png"], output.metadata.get("image/png", {}).get("alt", "")))
    if "text/markdown" in data:
        return from_markdown(data["text/markdown"])
    return data.get("text/html") or str(Markup("<pre>{}</pre>").format(data["text/plain"]))


def notebook_title(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.splitlines()[0].lstrip("# ")


def _cell(cell: NotebookNode) -> str:
    tags = cell.metadata.get("tags", [])
    if "parameters" in tags:  # It shows the defaults, not this run.
        return ""
    if cell.cell_type == "markdown":
        body = from_markdown(cell.source)
    else:
        outputs = (f'<div class="output">{_output(output)}</div>' for output in cell.outputs)
        body = _python(cell.source) + "".join(outputs)
    return f"<details><summary>Solution</summary>{body}</details>" if "solution" in tags else body


def notebook_page(notebook: NotebookNode, home: str) -> str:
    """An executed notebook as one self-contained page."""
    return page(notebook_title(notebook), "\n".join(map(_cell, notebook.cells)), home)
