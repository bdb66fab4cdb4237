import numpy as np
import pandas as pd
import pytest
from corpora import STABLE, VOCABULARY, dated_table

import lscd
from lscd.cli import main
from lscd.data.builder import CorpusBuilder
from lscd.evaluation import sense_agreement
from lscd.senses.events import kind_of_change, sense_events
from lscd.senses.induction import assign, merged_clusters, wide_contexts
from lscd.spaces.vectors import unit_rows

OLD, NEW = VOCABULARY[21], VOCABULARY[321]  # Two words of unrelated topics.


@pytest.fixture(scope="module")
def table():
    """From 1860, OLD also stands where NEW did: it gains a sense. One sentence a document."""
    rows = (
        dated_table()
        .assign(text=lambda table: table.text.str.split(". ", regex=False))
        .explode("text")
    )
    later = rows.year >= 1860
    rows.loc[later, "text"] = rows.text[later].str.replace(NEW, OLD, case=False)
    return rows.assign(text=rows.text + " <script>alert(1)</script>")


@pytest.fixture(scope="module")
def tracked(table, tmp_path_factory):
    out = tmp_path_factory.mktemp("senses")
    (out / "d.csv").write_text(f'Word;Year;Senses\n{OLD.upper()};1810;1\n{OLD};1990;"a; b"\n')
    options = {"split": 1900, "senses": 2, "dictionary": out / "d.csv"}
    return lscd.track_senses(table, [OLD, "mouse"], out=out, **options), out


def test_a_planted_sense_is_found_dated_and_named(tracked):
    history = tracked[0][OLD]
    [planted] = history.senses[history.senses.event == "appeared"].itertuples()
    assert planted.when == history.change_point == "1860" and "widened" in history.findings[0]
    assert set(planted.name.split(", ")) <= {*VOCABULARY[320:350], "ghost"}
    distances = history.trajectory.distances
    assert distances.distance[3] > distances.shuffled_high[3]
    assert history.counts.to_numpy().sum() == history.total == len(history.uses)
    assert "shifted" in tracked[0]["mouse"].findings[0]


def test_the_dictionary_stands_beside_the_senses_of_its_time(tracked):
    check = tracked[0][OLD].dictionary_check.iloc[[0, -1]]
    assert list(check["senses found"]) == [1, 2]
    assert list(check.dictionary) == ["d.csv, 1810: 1", "d.csv, 1990: 2 (a; b)"]


def test_stable_words_and_the_same_seed(table):
    first, again = (lscd.track_senses(table, STABLE[:4]) for _ in range(2))
    assert [history.change_point for history in first.values()].count(None) >= 3
    pd.testing.assert_frame_equal(first["stone"].uses, again["stone"].uses)


def test_one_long_document_is_no_event():
    bins, loose = np.repeat(np.arange(4), 30), np.arange(120)
    labels = (loose >= 93) * 1
    assert kind_of_change(sense_events(labels, loose, bins, 4, 0)).startswith("shifted")
    in_one_document = np.minimum(loose, 93)
    assert (sense_events(labels, in_one_document, bins, 4, 0).event == "").all()


def test_clusters_are_joined_into_as_many_senses_as_there_are():
    noise = np.random.default_rng(0).normal(0, 0.05, (90, 20))
    for senses in (1, 3):
        truth = np.arange(90) % senses
        found, _ = assign(merged_clusters(unit_rows(np.eye(20)[truth] + noise), None, 0))
        assert len(set(found)) == len(set(zip(found, truth, strict=True))) == senses


def test_contexts_cross_sentences_but_not_documents():
    builder = CorpusBuilder()
    for document in (["a"], ["b", "c x d", "e " * 30], ["f"]):
        builder.start_document("", 1900)
        for sentence in document:
            builder.add(sentence.split())
    corpus = builder.build()
    [row] = wide_contexts(corpus, np.array([3]))
    assert "".join(corpus.words[row[row >= 0]]) == "bcd" + "e" * 24


def test_agreement_leaves_out_unclustered_uses_and_words_with_one_sense():
    found = pd.Series([0, 0, 1, 1, 0], list("abcde"))
    assert sense_agreement(found, pd.Series([5, 5, 2, 2], list("abcd"))) == 1
    assert np.isnan(sense_agreement(found, pd.Series([5, 5], list("ac"))))


def test_two_undated_periods_and_clear_refusals(tiny, tmp_path, capsys):
    old, new = (str(tiny / f"corpus{n}/lemma") for n in (1, 2))
    assert (
        main(["senses", old, new, "mouse", "--lemmatised", "--senses=2", f"--out={tmp_path}/o"])
        == 0
    )
    assert "appeared in period 2" in capsys.readouterr().out
    (tiny / "corpus1/lemma/more.txt").write_text("a hapax here\n")
    for arguments, cause in (
        (["hapax"], "too rare: it has 1 uses"),
        (["mose"], "'mouse'?"),
        (["mouse", "--senses=1"], "from 2 to 12"),
    ):
        assert main(["senses", str(tiny), *arguments, f"--out={tmp_path}/o"]) == 2
        assert cause in capsys.readouterr().err


def test_filters_and_hover_in_a_browser(tracked, page):
    uses = tracked[0][OLD].uses
    page.goto((tracked[1] / "senses.html").as_uri())
    page.locator("iframe").first.scroll_into_view_if_needed()
    view = page.locator("iframe").first.element_handle().content_frame()

    def shows(count):
        view.wait_for_selector(f"#shown:text-is('{count:,} of {len(uses):,} uses')", timeout=5000)

    shows(len(uses))
    view.locator("#senses input").first.uncheck()
    view.fill("#from", "1950")
    left = uses[(uses.sense == 2) & (uses.time >= 1950)]
    shows(len(left))
    view.locator("canvas").hover(position=view.evaluate("({x: points[0].x, y: points[0].y})"))
    assert view.inner_text("#use mark").lower() == OLD
    assert view.inner_text("#use small") == f"{left.source.iloc[0]} · sense 2"
    assert "<script>alert(1)</script>" in view.inner_text("#use")
