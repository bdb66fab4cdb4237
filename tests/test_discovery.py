"""A whole vocabulary, the evidence on its words, and the page that shows them."""

import re

import pandas as pd
import pytest
from corpora import VOCABULARY, dated_table

import lscd
from lscd.cli import main
from lscd.data.opening import open_dataset
from lscd.data.uses import quote

HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)>"
RESPELT, NAME, NUMBER, BURST = VOCABULARY[20], VOCABULARY[50], VOCABULARY[80], VOCABULARY[110]


def topic(number):
    return set(VOCABULARY[20 + 30 * number :][:30])


@pytest.fixture(scope="module")
def table():
    table = dated_table()
    early = table.year < 1900
    table.loc[early, "text"] = table.text[early].str.replace(RESPELT, RESPELT + "e", case=False)
    for old, new in ((NAME, "Smith"), (NUMBER, "1812"), ("mouse ", f"mouse {HOSTILE} ")):
        table["text"] = table.text.str.replace(old, new, case=False)
    table.loc[0, "text"] += f" The {BURST} again." * 500
    return table.assign(title="=SUM(A1) <b>")


@pytest.fixture(scope="module")
def found(table, tmp_path_factory):
    out = tmp_path_factory.mktemp("found")
    return lscd.detect(table, split=1900, out=out), out


def test_what_is_no_change_of_meaning_is_kept_apart(found):
    detection, out = found
    reasons = detection.scores.reason
    assert (reasons["smith"], reasons["1812"]) == ("probably a name", "a number")
    assert (
        "few documents" in reasons[BURST] and detection.scores.score[["smith", BURST]].isna().all()
    )
    assert detection.spelling.standard.to_dict() == {RESPELT + "e": RESPELT}
    assert list(detection.vanished.index) == ["ghost"] and detection.appeared.empty
    assert not (out / "answer").exists()


def test_the_evidence_shows_the_old_topic_and_the_new(found):
    evidence = found[0].evidence("PLANE")
    assert set(evidence.old.neighbours) <= topic(1) and set(evidence.new.neighbours) <= topic(12)
    assert set(evidence.old.collocates) <= topic(1) and len(evidence.old.collocates) >= 3
    for side, century in ((evidence.old, "18"), (evidence.new, "19")):
        assert {example.quotation.word.lower() for example in side.examples} == {"plane"}
        assert all(re.search(rf", {century}\d\d$", example.source) for example in side.examples)
    assert str(evidence).startswith("plane. Changed") and "high in 2 of 2" in evidence.headline
    assert found[0].evidence("ghost").headline == "Not scored: missing from period 2"
    with pytest.raises(lscd.LscdError, match="Did you mean 'plane'"):
        found[0].evidence("plame")


def test_slower_methods_take_the_top_of_the_ranking(found, table):
    jct = lscd.detect(table, split=1900, method="jct", dimensions=8, epochs=1, sample_size=30)
    assert set(jct.scores.index) == set(found[0].scores.index[:50])


def test_exported_uses_read_back_as_a_dwug(table, tmp_path, capsys):
    table.to_csv(tmp_path / "t.csv")
    common = [str(tmp_path / "t.csv"), "--split=1900"]
    for word in ("plane", "stone"):  # The second export leaves the first in place.
        assert (
            main(["export", *common[:1], word, common[1], "--uses=7", f"--out={tmp_path}/u"]) == 0
        )
    corpus = open_dataset(tmp_path / "u").text
    marked = corpus.sentences.offsets[:-1] + corpus.marks[:, 0]
    assert [quote(corpus, at).word.lower() for at in marked] == ["plane"] * 14 + ["stone"] * 14
    assert list(corpus.periods[:14]) == [1] * 7 + [2] * 7 and corpus.years.min() >= 1800
    assert "\t=" not in (tmp_path / "u/data/plane/uses.csv").read_text("utf-8")
    assert main(["evidence", common[0], "plane", common[1]]) == 0
    assert "Collocates gained" in capsys.readouterr().out


def test_search_sorting_and_evidence_in_a_browser(found, page):
    detection, out = found
    scores = pd.read_csv(out / "scores.csv", index_col=0, keep_default_na=False)
    page.goto((out / "report.html").as_uri())
    listed = page.locator("#ranking tbody td:nth-child(2)")
    assert listed.all_inner_texts() == list(scores.index[:200])
    page.click("#more")
    assert listed.count() == 400
    page.click("th >> text=Uses 2")
    assert scores.count_2[listed.first.inner_text()] == scores.count_2.max()
    page.click("th >> text=Uses 2")
    assert scores.count_2[listed.first.inner_text()] == scores.count_2.min()
    page.fill("#search", "FLUG")
    assert listed.all_inner_texts() == ["flügel"]
    listed.first.click()
    assert detection.evidence("flügel").new.neighbours[0] in page.inner_text("#evidence")
    assert {text.lower() for text in page.locator("#evidence mark").all_inner_texts()} == {"flügel"}
    page.fill("#search", "mouse")
    listed.first.click()
    assert HOSTILE in page.inner_text("#evidence") and "=SUM(A1) <b>" in page.inner_text(
        "#evidence"
    )
    page.fill("#search", "smith")
    listed.first.click()
    assert "probably a name" in page.inner_text("#evidence")
