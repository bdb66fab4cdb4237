import numpy as np
import pandas as pd
import pytest
from corpora import CHANGED, SMALL, STABLE, write_dwug

import lscd
from lscd.contextual import Trust, combine, identification
from lscd.data.opening import open_dataset
from lscd.data.uses import quote
from lscd.reporting.execute import NOTEBOOKS, execute
from lscd.spaces.encoder import Encoder
from lscd.spaces.projection import learn_projection, projection_for


def test_without_the_extra_it_says_how_to_install_it(tiny, monkeypatch):
    monkeypatch.setattr("lscd.spaces.encoder.find_spec", lambda name: None)
    with pytest.raises(lscd.LscdError, match=r"pip install '\.\[contextual\]'"):
        lscd.detect(tiny, method="contextual")


def test_a_uses_vector_is_its_own_pieces_whatever_the_batch(encoder, torch):
    model = Encoder(encoder)
    short, long = ("babax ", "mouse", " babix"), ("babox " * 30, "stone", "")
    with torch.inference_mode():
        inputs = model.tokenizer("babax mouse babix", return_tensors="pt").to(model.device)
        states = model.model(**inputs, output_hidden_states=True).hidden_states
    expected = torch.stack(states[-3:]).float().mean(0)[0, 2].cpu().numpy()
    assert model.encode([long, short])[1] == pytest.approx(expected, abs=0.05)


def test_an_encoder_with_xl_lexemes_marks_gets_them(make_encoder):
    model = Encoder(make_encoder("<t>", "</t>"))
    [(ids, pooled)] = model.pieces([("babax ", "mouse", " babix")], hide=False)
    tokens = ["[CLS]", "babax", "<t>", "mouse", "</t>", "babix", "[SEP]"]
    assert model.tokenizer.convert_ids_to_tokens(ids[pooled]) == tokens


def test_changed_words_are_found_alone_as_in_a_list(tiny, encoder):
    options = {"method": "contextual", "encoder": encoder, "uses": 40}
    found = lscd.detect(tiny, **options)
    assert found.scores.changed[CHANGED].all() and not found.scores.changed[STABLE].any()
    assert list(found.models) == ["ENCODER-APD", "ENCODER-PRT", "CALIBRATED"]
    alone = lscd.detect(tiny, targets=["mouse"], **options).scores
    pd.testing.assert_series_equal(alone.loc["mouse"], found.scores.loc["mouse"])


def test_the_smallest_dwug_needs_no_language_and_no_static_evidence(tmp_path, encoder):
    folder = write_dwug(tmp_path / "small", ending="tsv", groupings=("900-1000", "1900-1950"))
    found = lscd.detect(folder, method="contextual", encoder=encoder, out=tmp_path / "out")
    assert set(found.scores.index[:4]) == set(CHANGED) and "too small for static" in found.notes[0]
    assert (found.scores.count_1 == 8).all() and found.dataset.text.periods[0] == 1
    assert found.dataset.gold.graded["mouse"] > found.dataset.gold.graded["stone"]
    with pytest.raises(lscd.LscdError, match="needs 20,000"):
        lscd.detect(folder)


def test_the_published_dwug(shared):
    dataset = open_dataset(shared / "data" / "dwug-de")
    corpus = dataset.text
    assert (len(dataset.targets), len(corpus.sentences), len(dataset.sense_gold)) == (50, 9125, 50)
    assert dataset.gold.loc["abbauen"].tolist() == pytest.approx([0, 0.7189538828])
    uses = np.flatnonzero(corpus.sentences.tokens == corpus.ids["abbauen"])
    assert len(uses) == 161 and quote(corpus, uses[0]).word == "abzubauen"


def test_the_default_encoder_tells_the_senses_of_a_real_word_apart(torch):
    found = lscd.detect("sotu", targets=["plant"]).dataset
    from lscd.spaces.encoded import EncodedUses

    encoded = EncodedUses(found.corpus, found.settings())
    encoded.background_uses = encoded.background_uses[:8]  # Enough for a scale, and quick.
    uses = [
        ("She watered the ", "plant", " and cut off its dead leaves."),
        ("This ", "plant", " flowers early in the spring."),
        ("The steel ", "plant", " laid off a thousand workers."),
        ("They will build a new power ", "plant", " on the river."),
    ]
    vectors = encoded.scaled(Encoder(lscd.Settings.encoder).encode(uses))
    assert list(np.argsort(-vectors @ vectors.T)[:, 1]) == [1, 0, 3, 2]


def test_trust_and_the_combination_by_hand():
    assert [Trust(right, 0.2).weight for right in (0.2, 0.35, 0.6)] == pytest.approx([0, 0.5, 1])
    deviations = pd.DataFrame({"APD": [4.0], "PRT": [2.0], "STATIC": [-1.0]})
    assert [combine(deviations, trust)[0] for trust in (0, 0.5, 1)] == [0.5, 1.75, 3]
    east, north = [1.0, 0.0], [0.0, 1.0]
    assert identification([np.array([east, east, north]), np.array([north, north])]) == 0.8


def test_the_projection_keeps_what_tells_senses_apart():
    rng = np.random.default_rng(0)
    senses = np.repeat(np.arange(60), 10)
    vectors = rng.normal(size=(600, 4))
    vectors[:, 2] += 3 * (senses % 2)
    vectors[:, 0] += senses // 2  # This one only tells words apart.
    assert np.linalg.norm(learn_projection(vectors, senses // 2, senses), axis=1).argmax() == 2
    assert projection_for(lscd.Settings.encoder).shape == (768, 384) and projection_for("x") is None


def test_the_notebook(tiny, encoder, tmp_path):
    settings = SMALL | {"encoder": encoder, "uses": 40}
    execute(
        NOTEBOOKS / "10_contextual.ipynb",
        {"dataset": str(tiny), "settings": settings, "out": str(tmp_path)},
    )
    assert pd.read_csv(tmp_path / "tables/leaderboard_contextual.csv").accuracy[0] == 1


def test_clustering_the_vectors_in_place_of_lda(tiny, encoder):
    history = lscd.track_senses(tiny, "mouse", method="contextual", senses=2, encoder=encoder)[
        "mouse"
    ]
    assert set(history.senses.event) == {"appeared", "faded"}
