"""The notebooks, executed for real on tiny data."""

import os
import shutil
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from corpora import REPOSITORY, SMALL, SMALL_OPTIONS, dated_table, write_semeval

from lscd import LscdError
from lscd.cli import main
from lscd.reporting import html, markdown
from lscd.reporting.execute import NOTEBOOKS, execute, numbered_notebooks


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    root = tmp_path_factory.mktemp("report")
    folder = write_semeval(root / "tiny")
    assert main(["reproduce", str(folder), "--out", str(root / "out"), *SMALL_OPTIONS]) == 0
    return root / "out"


def test_the_papers_tables_and_figures(report):
    folder = report / "local" / "tiny"
    rows = {path.stem: len(pd.read_csv(path)) for path in folder.glob("tables/*.csv")}
    assert rows.items() >= {"table1": 27, "table2": 12, "single_models": 28, "oracle": 4}.items()
    assert {"figure1", "figure1_all", "figure2"} <= {p.stem for p in folder.glob("figures/*.png")}
    assert pd.read_csv(folder / "tables/evaluation.csv", index_col=0).accuracy["jct"] == 1
    index = (report / "index.html").read_text("utf-8")
    assert all(
        f">{system}</td>" in index for system in ("Baseline: frequency", "jct", "calibrated")
    )
    assert "missing from period 2: *ghost*" in (folder / "README.md").read_text("utf-8")


def test_pages_need_no_network_and_their_links_work(report):
    for path in report.rglob("*.html"):
        text = path.read_text("utf-8")
        page = BeautifulSoup(text, "html.parser")
        assert all(tag["src"].startswith("data:") for tag in page.select("[src]"))
        for link in (tag["href"] for tag in page.select("[href]")):
            assert page.select(link) if link.startswith("#") else (path.parent / link).exists()
        assert str(report.parent) not in text


def test_a_users_corpus_stays_out_of_committed_files(report):
    assert {path.name for path in report.iterdir()} == {
        ".lscd-files-report.json",
        "index.html",
        "local",
    }


def test_published_figures_never_stand_beside_simulated_data(tmp_path):
    parameters = {"dataset": "planted", "settings": SMALL | {"epochs": 1}, "out": str(tmp_path)}
    execute(NOTEBOOKS / "08_evaluation.ipynb", parameters)
    table2 = pd.read_csv(tmp_path / "tables/table2.csv")
    assert list(table2.columns) == ["CT", "MRC", "accuracy", "spearman"]
    assert "simulated" in (tmp_path / "findings/evaluation.md").read_text("utf-8")


def test_from_a_git_url_outside_the_checkout_on_raw_text_without_targets_or_gold(tmp_path):
    clone = tmp_path / "repository"
    shutil.copytree(
        REPOSITORY, clone, ignore=shutil.ignore_patterns(".*", "reports", "__pycache__")
    )
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "test"]):
        subprocess.run(["git", *arguments], cwd=clone, check=True, capture_output=True)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    subprocess.run([*pip, "--target", tmp_path / "site", f"git+{clone.as_uri()}"], check=True)
    shutil.rmtree(clone)
    assert len(list(tmp_path.glob("site/lscd/notebooks/*.ipynb"))) == len(numbered_notebooks(True))

    dated_table().to_csv(tmp_path / "no gold.csv")
    options = ["--split=1900", "--out=out", *SMALL_OPTIONS]
    subprocess.run(
        [tmp_path / "site/bin/lscd", "reproduce", "no gold.csv", *options],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        check=True,
    )
    assert "Not evaluated" in (tmp_path / "out/index.html").read_text("utf-8")
    assert not (tmp_path / "out/local/no gold/tables/table2.csv").exists()
    ranking, slower = (
        pd.read_csv(tmp_path / f"out/local/no gold/{m}scores.csv") for m in ("", "jct/")
    )
    assert len(ranking) > 500 and set(slower.word) == set(ranking.word[:50])


def test_papermill_stops_at_a_mistyped_parameter():
    with pytest.raises(LscdError, match=r"Unknown parameter 'datset'\. Did you mean 'dataset'"):
        execute(NOTEBOOKS / "01_preprocess.ipynb", {"datset": "planted"})


def test_make_stops_at_a_mistyped_variable():
    make = subprocess.run(["make", "reproduce", "DATASET=x"], cwd=REPOSITORY, capture_output=True)
    assert make.returncode and b"Unknown variable DATASET." in make.stderr


def test_the_sliders_change_the_verdicts(tiny, tmp_path, empty_cache):
    """Also runs one notebook alone, from an empty cache."""
    notebook = nbformat.read(NOTEBOOKS / "07_aggregation.ipynb", 4)
    probe = """
import os
del os.environ["LSCD_QUIET"]
from ipywidgets import FloatSlider
said, slider = [], FloatSlider(99, min=1, max=99)
say = said.append
explore(what_if, ct=slider, mrc=FloatSlider(0))
slider.value = 1
counts = [int(text.split(", ")[1].split()[0]) for text in said]
assert counts[0] <= 4 < counts[-1], said
"""
    notebook.cells.append(nbformat.v4.new_code_cell(probe))
    nbformat.write(notebook, tmp_path / "probe.ipynb")
    executed = execute(tmp_path / "probe.ipynb", {"dataset": str(tiny), "settings": SMALL})
    assert "application/vnd.jupyter.widget-view+json" in executed.cells[-1].outputs[0].data


@pytest.mark.parametrize("text", ["<script>x</script>", "$a$ *b* _c_ a|b", "![x](y) &amp; `z`"])
def test_words_stay_text_in_pages(text):
    table = markdown.table(pd.DataFrame({"word": [text]}))
    page = BeautifulSoup(html.from_markdown(f"{markdown.words([text])}\n\n{table}"), "html.parser")
    assert page.em.text == page.select("td")[1].text == text


@pytest.mark.parametrize(
    "path", sorted(NOTEBOOKS.rglob("[0-9]*.ipynb")), ids=lambda path: path.stem
)
def test_stored_notebooks_can_be_read_without_running_them(path):
    outputs = [out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", [])]
    assert outputs
    assert not [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]
