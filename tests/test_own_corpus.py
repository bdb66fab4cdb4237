"""A user's own text, in the forms in which people have it."""

import csv
import gzip
import textwrap
import unicodedata
from datetime import date
from math import isnan
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from corpora import CHANGED, dated_table, topic_sentences

import lscd
from lscd.cli import main
from lscd.data import text as raw_text
from lscd.data.dates import year_in_name, year_of
from lscd.data.opening import open_dataset
from lscd.data.uses import quote

TABLE = pd.DataFrame(
    {
        "year": [1850, 1851, 1950, 1951],
        "text": [
            "The nation's ships were sailing--slowly. Mr. Adams agreed!",
            '"Go," she said; a café, she thought.\nIt was “fine”.',
            "Wars end. " * 3000,
            "=SUM(A1) is not a formula.",
        ],
    }
)


def content(source, **options):
    corpus = open_dataset(source, **{"split": 1900, "language": "en"} | options).text
    sentences = range(len(corpus.sentences))
    return [(corpus.lemmas(i), corpus.periods[i], corpus.documents[i]) for i in sentences]


def pair(tmp_path, old, new="Something else.", **options):
    (tmp_path / "old.txt").write_text(old, "utf-8")
    (tmp_path / "new.txt").write_text(new, "utf-8")
    return open_dataset([tmp_path / "old.txt", tmp_path / "new.txt"], **options)


def lemmas(dataset, period=1):
    return list(dataset.text.words[dataset.text.period(period).tokens])


def test_raw_text_keeps_its_sentences_documents_and_dates():
    corpus = open_dataset(TABLE, split=1900, language="English").text
    assert corpus.lemmas(0) == ["the", "nation", "ship", "be", "sail", "slowly"]
    assert (corpus.text(1), corpus.source(1)) == ("Mr. Adams agreed!", "row 2, 1850")
    assert quote(corpus, 4) == ("The nation's ships were ", "sailing", "—slowly.")


def csv_text(table=TABLE, **options):
    return table.to_csv(index=False, **options)


def dated(spell):
    return csv_text(TABLE.assign(year=TABLE.year.map(spell))).encode()


SAVED = {
    "semicolons.csv": csv_text(sep=";").encode(),
    "bom.csv": csv_text().encode("utf-8-sig"),
    "unicode.tsv": csv_text(sep="\t").encode("utf-16"),
    "unicode.txt": csv_text(sep="\t").encode("utf-16"),
    "one source.csv": csv_text(TABLE.assign(source="The Times")).encode(),
    "windows.CSV": csv_text(lineterminator="\r\n").encode("cp1252"),
    "headers.csv": csv_text(TABLE.set_axis(["DATE", " Text "], axis=1)).encode(),
    "title.csv": ("My letters, by year\n\n" + csv_text(lineterminator="\n,\n\n")).encode(),
    "zipped.csv.gz": gzip.compress(csv_text().encode()),
    "floats.csv": dated(float),
    "iso.csv": dated("{}-03-04T10:00:00+01:00".format),
    "german.csv": dated("4.3.{}".format),
    "spelt.csv": dated("March 4th, {}".format),
    "lines.jsonl": TABLE.to_json(orient="records", lines=True).encode(),
}


@pytest.mark.parametrize("name", [*SAVED, "book.xlsx", "table.parquet"])
def test_tables_as_people_save_them(tmp_path, name):
    path = tmp_path / name
    if name in SAVED:
        path.write_bytes(SAVED[name])
    elif name.endswith("xlsx"):
        TABLE.assign(year=[date(y + 50, 1, 2) for y in TABLE.year]).to_excel(path, startrow=2)
    else:
        TABLE.to_parquet(path)
    assert content(path, split=1950 if name.endswith("xlsx") else 1900) == content(TABLE)


def test_tabs_without_quoting_and_a_very_long_cell(tmp_path):
    table = TABLE.assign(text=['"An open quote.', "Plain. " * 30_000, 'It ends."', "More."])
    table.to_csv(tmp_path / "t.tsv", sep="\t", index=False, quoting=csv.QUOTE_NONE)
    assert content(tmp_path / "t.tsv") == content(table)


def test_a_folder_with_years_in_its_names(tmp_path):
    for year, text in TABLE.values:
        (tmp_path / f"letter_{year}-07-04.txt.gz").write_bytes(gzip.compress(text.encode()))
    (tmp_path / "README.txt").write_text("No year here.")
    assert content(tmp_path) == content(TABLE)
    assert open_dataset(tmp_path, language="en").text.notes == ("Left out 1 file with no date.",)


@pytest.mark.parametrize(
    ("typed", "year"),
    {
        "1850,0": 1850, "18500304": 1850, "c. 1850": 1850, "1850s": 1850, "3/4/1850": 1850,
        "1,850": 1850, "1850-59": 1854, "1850-03": 1850, "acquired 1850": 1850,
        "1850-03-04 10:00 AM +0100": 1850, "1840–1860": 1850, "44 BC": -44, "-44": -44,
        "15 March 44 B.C.": -44, "-0044-03-15": -44, "63 v. Chr.": -63, "AD 14": 14,
        "100-50 BCE": -75, "Mon, 04 Mar 1850 10:00:00 +0100": 1850,
    }.items(),
)  # fmt: skip
def test_years(typed, year):
    assert year_of(typed) == year


@pytest.mark.parametrize(
    "typed",
    [
        "3/4/50",
        "185?",
        "[185-?]",
        "No. 245, 3 March 1850",
        "19th century",
        "45123",
        "1577836800000",
    ],
)
def test_an_uncertain_year_is_not_guessed(typed):
    with pytest.raises(ValueError, match="cannot tell the year"):
        year_of(typed)
    assert isnan(year_of("n.d.")) and isnan(year_of("0000-00-00"))


def test_years_in_file_names():
    names = {
        "1923-05-12_ad.txt": 1923,
        "1850s/a_1853.txt": 1853,
        "1850/x.txt": 1850,
        "c_44BC.txt": -44,
    }
    assert {name: year_in_name(Path(name)) for name in names} == names
    with pytest.raises(ValueError, match="1432 and its folder 1850"):
        year_in_name(Path("1850/letter_1432.txt"))


def test_odd_cells_markup_and_conllu_dates(tmp_path):
    cells = pd.DataFrame(
        {"year": [1850, 1950], "text": [["One\ntwo", "3 \ud83d"], "Café".encode()]}
    )
    assert [row[0] for row in content(cells)] == [["one", "two"], ["3"], ["café"]]
    sentence = "1\ta\ta\n\n"
    (tmp_path / "a.conllu").write_text(
        f"# date = 1850\n# newdoc\n{sentence}# date = 1950\n{sentence}"
    )
    assert list(open_dataset(tmp_path).text.years) == [1850, 1950]
    (tmp_path / "1850.html").write_text("<p>a</p>")
    with pytest.raises(lscd.LscdError, match="is markup"):
        content(tmp_path / "1850.html")


def test_one_command_never_removes_anothers_results(tiny, capsys):
    out = f"--out={tiny}/out"
    assert main(["export", str(tiny), "mouse", out]) == main(["detect", str(tiny), out]) == 0
    assert main(["senses", str(tiny), "mouse", out]) == 2
    assert "run.json is in the way" in capsys.readouterr().err
    assert (tiny / "out/scores.csv").exists() and (tiny / "out/data/mouse/uses.csv").exists()


def test_rows_without_date_or_text_are_counted_and_ranges_cut():
    table = pd.DataFrame(
        {
            "year": ["100 BC", "n.d.", None, 14, 400, 50],
            "text": ["A b.", "C.", "D.", "E.", "F.", " "],
        }
    )
    corpus = open_dataset(table, periods=["200BC-1BC", "1-300"], language="la").text
    assert list(corpus.periods) == [1, 2, 0]
    assert corpus.notes == ("Left out 2 rows with no date.", "Left out 1 row with no text.")


def test_print_and_layout_do_not_distort_the_counts(tmp_path, monkeypatch):
    clean = "The first government of Caesar was a well-known café. Its office is fine. " * 40
    expected = pair(tmp_path, clean, language="en").text
    broken = textwrap.fill(clean, 31).replace("government", "govern-\nment", 9)
    old_print = clean.replace("fi", "ﬁ").replace("rst", "rſt").replace("ae", "æ")
    monkeypatch.setattr(raw_text, "BLOCK", 100)  # As if the text were many blocks long.
    monkeypatch.setattr("lscd.data.documents.BLOCK", 37)
    for text in (broken, old_print, unicodedata.normalize("NFD", clean), clean + "\n"):
        corpus = pair(tmp_path, text, language="en").text
        assert list(corpus.sentences.tokens) == list(expected.sentences.tokens)
        assert list(corpus.sentences.offsets) == list(expected.sentences.offsets)


def test_variants_mend_inflected_forms_and_targets(tmp_path):
    (tmp_path / "v.csv").write_text("My spellings\nStandard;Variant\nTier;Thier\n")
    options = {"language": "de", "variants": tmp_path / "v.csv", "targets": ["THIERE"]}
    dataset = pair(tmp_path, "Thiere. Thier.", "Tieren.", **options)
    assert lemmas(dataset) + lemmas(dataset, 2) == ["Tier"] * 3 and dataset.targets == ["Tier"]


def test_a_phrase_is_one_token_and_is_quoted_whole(tmp_path):
    text = "Two Civil Wars began. It was civil. War came."
    dataset = pair(tmp_path, text, language="en", targets=["civil  wars"])
    assert dataset.targets == ["civil war"] and lemmas(dataset).count("civil war") == 1
    assert [quote(dataset.text, at).word for at in (1, 2)] == ["Civil Wars", "began"]


def test_lemmatised_text_conllu_and_a_language_without_a_lemmatiser(tmp_path):
    assert lemmas(pair(tmp_path, "Essen essen , was\n", lemmatised=True)) == [
        "Essen",
        "essen",
        "was",
    ]
    forms = pair(tmp_path, "Izinja ZIYA.", language="zu")
    assert lemmas(forms) == ["izinja", "ziya"] and "no lemmatiser for 'zu'" in forms.text.notes[0]
    rows = "# newdoc id = a\n# text = Vamos al mar.\n1\tVamos\tir\n2-3\tal\t_\n2\ta\ta\n3\tel\tel\n"
    for name in ("a.conllu", "b.conllu"):
        (tmp_path / name).write_text(rows + "4\tmar\tmar\n5\t.\t.\n")
    dataset = open_dataset([tmp_path / "a.conllu", tmp_path / "b.conllu"])
    assert lemmas(dataset) == ["ir", "a", "el", "mar"] and quote(dataset.text, 3).word == "mar"


def test_every_way_in_gives_the_same_scores(tmp_path, capsys):
    dated_table().to_csv(tmp_path / "t.csv", index=False)
    (tmp_path / "mine.toml").write_text(
        'source = "t.csv"\nsplit = 1900\ntargets = ["Mouse", "ston"]'
    )
    expected = lscd.detect(dated_table(), split=1900).scores
    assert set(expected.index[:4]) == {word.lower() for word in CHANGED}
    assert main(["detect", str(tmp_path / "mine.toml"), "--out", str(tmp_path / "out")]) == 0
    assert "ston. Did you mean 'stone'?" in capsys.readouterr().out
    score = pd.read_csv(tmp_path / "out/scores.csv", index_col=0).score["mouse"]
    assert score == pytest.approx(expected.score["mouse"], rel=1e-5)
    for period in (1, 2):
        (tmp_path / f"{period}.txt").write_text("\n".join(topic_sentences(period)), "utf-8")
    found = lscd.detect(tmp_path / "1.txt", tmp_path / "2.txt", lemmatised=True).scores
    assert set(found.index[found.changed == 1]) == set(CHANGED[:3])
    assert found.reason["Flügel"] == "probably a name"  # The only word with a capital.


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"year,words\n1850,a\n", "--split 1900", "no text column"),
        (b"when,text\n1850,a\n", "--split 1900", "--date-column"),
        (b"year,text\n1850,a\n", "--split 1900 --language klingonese", "Unknown language"),
        (b"year,text\n1850,a\n", "--split 1900", "Period 2 is empty"),
        (b"year,text\n1850,a\n", "", "--split YEAR"),
        (
            b"year,text\n1850,a b\n1950,c\n",
            "--split 1900",
            "has 2 tokens, and `calibrated` needs 20,000",
        ),
        (b"year,text\n1850,a, b\n", "--split 1900", "row 2 has more cells"),
        (b'year,text\n1850,"a\n1950,b\n', "--split 1900", "quotation mark"),
        (b"year,text\n1/2/50,a\n", "--split 1900", "row 2: cannot tell the year"),
        (b"year,text\n1850,a\n", "--periods 1800-1900 1850-1950", "in order and apart"),
        (np.arange(999).tobytes(), "--split 1900", "binary file"),
        (
            "year,text\n1850,Brücke\n".encode() + b"1950,Caf\xe9\n",
            "--split 1900",
            "mixes encodings",
        ),
        (b"", "--split 1900", "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line(tmp_path, capsys, data, options, cause):
    (tmp_path / "t.csv").write_bytes(data)
    assert main(["detect", str(tmp_path / "t.csv"), f"--out={tmp_path}/o", *options.split()]) == 2
    message = capsys.readouterr().err
    assert cause in message and message.count("\n") == 1
