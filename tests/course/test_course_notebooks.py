"""All seven notebooks, run for real with their solutions, and the figures that they measure."""

from pathlib import Path

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from ipywidgets import Text

from lscd.course import lesson, publish
from lscd.course.lexicon import senses

COMMITTED = Path(__file__).parents[2] / "reports" / "course"
# Added to each notebook: type into its boxes what a reader might, and expect no exception.
PROBE = """
import inspect
from lscd.reporting.study import politely
for view in ({views},):
    for text in ("", "qzxv", "<b>(*$", "žluť 猫 7"):
        with politely():
            view(*[text] * len(inspect.signature(view).parameters))
"""


def with_probe(path):
    notebook = nbformat.read(path, 4)
    lines = [line for cell in notebook.cells for line in cell.source.splitlines()]
    views = [line[7:].split(",")[0] for line in lines if line.startswith("try_it(")]
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE.format(views=", ".join(views))))
    return notebook


@pytest.fixture(scope="module")
def report(corpora, tmp_path_factory):
    sources = tmp_path_factory.mktemp("course")
    for path in publish.lessons():
        nbformat.write(with_probe(path), sources / path.name)
    (sources / "README.md").write_bytes((publish.COURSE / "README.md").read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publish, "COURSE", sources)
        return publish.publish(sources / "out").parent


def table(report, name):
    return pd.read_csv(report / "tables" / f"{name}.csv", index_col=0)


def pages(report):
    return [BeautifulSoup(p.read_text("utf-8"), "html.parser") for p in report.glob("[0-9]*.html")]


def test_naive_bayes(report):
    results = table(report, "naive_bayes")
    assert list(results["most frequent sense"]) == pytest.approx(
        [0.535, 0.797, 0.414, 0.529], abs=1e-3
    )
    assert results.both.min() >= 0.88


def test_yarowsky(report):
    results = table(report, "yarowsky")
    assert results["last round"]["line: phone or product"] >= 0.90
    assert (results["last round"] > results["majority baseline"]).all()


def test_lesk_lies_between_the_baselines(report):
    results = table(report, "lesk")
    chance, first_sense, _ = results.loc["no context"]
    assert results.drop("no context")["ties at random"].between(chance, first_sense).all()


def test_thesaurus_measures_match_nltk_and_the_published_figures(report):
    assert list(table(report, "thesaurus_check").difference) == [0, 0, 0]
    measured = table(report, "thesaurus")["SimLex nouns"][["path", "Resnik", "Lin"]]
    assert list(measured) == pytest.approx([0.584, 0.535, 0.582], abs=0.03)


def test_role_labelling(report):
    stages = table(report, "roles")
    assert stages.F1[["identify and classify", "the same, whole roles only"]].min() >= 0.78
    assert stages.recall[["every phrase", "prune", "identify"]].is_monotonic_decreasing


def test_the_committed_figures_are_current(report):
    names = {path.stem for path in report.glob("tables/*.csv")}
    assert names == {path.stem for path in COMMITTED.glob("tables/*.csv")}
    for name in names:
        fresh, stored = table(report, name), table(COMMITTED, name)
        pd.testing.assert_frame_equal(fresh, stored, check_exact=False, atol=0.02, obj=name)


def test_every_solution_ran_and_is_folded(report):
    assert [len(page.select("details:has(.output)")) for page in pages(report)] == [3] * 7
    for path in publish.lessons():
        cells = [
            c for c in nbformat.read(path, 4).cells if "solution" in c.metadata.get("tags", [])
        ]
        assert [dict(c.metadata.jupyter) for c in cells] == [
            {"source_hidden": True, "outputs_hidden": True}
        ] * 3


def test_odd_input_gets_a_sentence(report):
    for page in pages(report):
        answers = [tag.text for tag in page.select(".code")[-1].find_next_siblings(class_="output")]
        assert any(word in answer for answer in answers for word in ("no ", "No ", "must", "Type"))


def test_a_text_box_answers_what_is_typed(corpora, monkeypatch):
    said, box = [], Text("bow")
    monkeypatch.delenv("LSCD_QUIET", raising=False)
    monkeypatch.setattr("lscd.reporting.study.say", said.append)
    monkeypatch.setattr(lesson, "Text", lambda *_, **__: box)
    lesson.try_it(lambda word: said.append(senses(word)[0].name()), word="bow")
    box.value = " couch "
    box.value = "qzxv"
    assert said[-2:] == ["sofa.n.01", "WordNet has no word 'qzxv'."]


def test_pages_link_only_to_each_other_and_name_no_local_path(report):
    for path in report.glob("*.html"):
        text = path.read_text("utf-8")
        links = [tag["href"] for tag in BeautifulSoup(text, "html.parser").select("[href]")]
        assert links and all((report / link).exists() for link in links)
        assert str(report.parent.parent) not in text and "Warning" not in text
