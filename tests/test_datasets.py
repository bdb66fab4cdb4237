import gzip
import unicodedata

import numpy as np
import pytest
from corpora import TARGETS, topic_sentences

from lscd import LscdError
from lscd.data.catalog import expand
from lscd.data.controls import shuffle_periods
from lscd.data.opening import open_dataset


def test_sotu_is_split_at_1901():
    corpus = open_dataset("sotu").corpus.result()
    years = corpus.years[corpus.documents]
    assert (years[corpus.periods == 1].max(), years[corpus.periods == 2].min()) == (1900, 1901)


def test_planting_changes_contexts_as_the_gold_says_and_no_count():
    planted = open_dataset("planted")
    after, before = (
        planted.corpus.result(),
        shuffle_periods(open_dataset("sotu").corpus.result(), 0),
    )
    assert planted.simulated
    for period in (1, 2):
        assert (after.period(period).counts == before.period(period).counts).all()
    assert (after.period(1).tokens == before.period(1).tokens).all()
    was, now = before.period(2).tokens, after.period(2).tokens
    for word, share in planted.gold.graded.items():
        assert np.mean(was[now == after.ids[word]] != after.ids[word]) == pytest.approx(
            share, abs=0.01
        )
    counts = planted.gold.index.map(lambda word: after.sentences.counts[after.ids[word]])
    changed = planted.gold.binary == 1
    assert np.sort(counts[changed]) == pytest.approx(np.sort(counts[~changed]), rel=0.03)


@pytest.mark.parametrize("language", ["english", "german", "latin", "swedish"])
def test_the_official_trial_data(shared, language):
    folder = shared / "data" / "semeval-trial" / "corpora" / language
    dataset = open_dataset(folder)
    corpus = dataset.corpus.result()
    assert dataset.targets and set(dataset.targets) <= set(corpus.words)
    for period in (1, 2):
        text = gzip.decompress((folder / f"corpus{period}/corpus{period}.txt.gz").read_bytes())
        expected = unicodedata.normalize("NFC", text.decode()).split()
        assert list(corpus.words[corpus.period(period).tokens]) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ["\t", ";", ",", " "])
def test_files_as_people_save_them(tiny, encoding, separator):
    clean = open_dataset(tiny)
    expected = clean.corpus.result()
    for path in [tiny / "targets.txt", *tiny.glob("truth/*")]:
        text = path.read_text("utf-8").replace("\t", separator).replace("\n", " \r\n\r\n")
        path.write_bytes(text.encode(encoding))
    (tiny / "corpus1/lemma/text.txt.gz").unlink()
    (tiny / "corpus1/lemma/a.txt").write_bytes("\r\n".join(topic_sentences(1)).encode(encoding))
    (tiny / "corpus1/lemma/.DS_Store").write_bytes(b"\0\1")
    messy = open_dataset(tiny)
    assert messy.targets == TARGETS and messy.gold.equals(clean.gold)
    corpus = messy.corpus.result()
    assert list(corpus.words) == list(expected.words)
    assert (corpus.sentences.tokens == expected.sentences.tokens).all()


@pytest.mark.parametrize("parallel", [True, False])
def test_token_files_are_used_only_when_they_run_line_for_line(tiny, parallel):
    for period in (1, 2):
        lines = [line.capitalize() + " ." for line in topic_sentences(period)]
        (tiny / f"corpus{period}/token").mkdir()
        text = "\n".join(lines if parallel else lines[::-1])
        (tiny / f"corpus{period}/token/text.txt").write_text(text, encoding="utf-8")
    line = topic_sentences(1)[5]
    assert open_dataset(tiny).corpus.result().text(5) == (
        line.capitalize() + " ." if parallel else line
    )


def test_names_are_looked_up_under_lscd_data(tiny, monkeypatch):
    with pytest.raises(LscdError, match="LSCD_DATA"):
        open_dataset("latinise")
    tiny.rename(tiny.with_name("semeval-ger"))
    monkeypatch.setenv("LSCD_DATA", str(tiny.parent))
    dataset = open_dataset("semeval-ger")
    assert dataset.targets == TARGETS
    assert (dataset.settings().min_count, dataset.settings(min_count=4).min_count) == (40, 4)
    assert expand(["semeval", "semeval-lat"]) == [
        f"semeval-{x}" for x in ("eng", "ger", "lat", "swe")
    ]
