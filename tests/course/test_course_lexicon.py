"""WordNet, the verb lexicons and both kinds of similarity, against NLTK, SciPy and hand work."""

from collections import Counter
from math import log

import numpy as np
import pandas as pd
import pytest
from nltk.corpus import wordnet as wn
from scipy.spatial import distance

from lscd import LscdError
from lscd.course import thesaurus, verbs
from lscd.course.dependencies import triples
from lscd.course.distributional import dependency_vectors, pair_scores, weighted, window_vectors
from lscd.course.lexicon import ancestors, relations, senses, tagged_uses
from lscd.course.ratings import SIMLEX_NOUNS, simlex, wordsim
from lscd.course.selection import Preferences
from lscd.data.builder import corpus_of

pytestmark = pytest.mark.usefixtures("corpora")


@pytest.mark.parametrize("name", ["person.n.01", "einstein.n.01", "dog.n.01"])
def test_ancestors_agree_with_nltk(name):
    farthest_first = sorted(wn.synset(name).hypernym_distances(), key=lambda pair: -pair[1])
    assert ancestors(wn.synset(name)) == dict(farthest_first)


def test_relations_and_counts():
    assert "leg" in relations(wn.synset("chair.n.01"))["meronyms"]
    assert relations(wn.synset("rise.v.01"))["antonyms"] == ["fall"]
    assert tagged_uses("n")["dog"] == sum(lemma.count() for lemma in wn.lemmas("dog", "n"))


def test_an_unknown_word_gets_a_suggestion():
    with pytest.raises(LscdError, match=r"no noun 'elefant'\. Did you mean 'elephant'"):
        senses("elefant", "n")


def test_information_content_by_hand():
    """*Dime* has two senses, one of them a coin. *Sofa* has one."""
    counts = thesaurus.concept_counts({"dime": 6, "sofa": 9})
    coin, dime, nickel = map(wn.synset, ["coin.n.01", "dime.n.01", "nickel.n.02"])
    assert (counts[coin], counts[wn.synset("entity.n.01")]) == (3, 15)
    assert thesaurus.lowest_common_subsumer(dime, nickel, counts) == coin
    assert thesaurus.resnik_similarity(dime, nickel, counts) == pytest.approx(log(4))
    assert thesaurus.lin_similarity(dime, nickel, counts) == pytest.approx(2 / 3)
    assert thesaurus.log_path_similarity(dime, nickel) == pytest.approx(-log(3))


def test_the_ratings():
    nouns = simlex().iloc[SIMLEX_NOUNS]
    assert (len(simlex()), len(nouns), len(wordsim())) == (999, 666, 353)
    assert all(wn.synsets(word, "n") for pair in nouns.index for word in pair)


@pytest.mark.parametrize(
    ("verb_class", "allowed"),
    [
        ("break-45.1", {"inchoative", "middle"}),
        ("cut-21.1-1", {"middle", "conative"}),
        ("hit-18.1", {"conative"}),
        ("touch-20", set()),
        ("give-13.1-1", {"dative"}),
    ],
)
def test_levins_classes(verb_class, allowed):
    assert {name for name, yes in verbs.alternations(verb_class).items() if yes} == allowed


def test_three_views_of_a_verb():
    assert verbs.verb_classes("give").roles["give-13.1-1"].startswith("Agent, Theme, Recipient")
    assert "cut" in verbs.members("cut-21.1")
    assert "ARG2: seller" in verbs.role_sets("buy").roles["buy.01"]
    assert "Make_agreement_on_action" in verbs.evoked_frames("agreement").index


def test_selectional_association_by_hand():
    """Lemonade is all that is drunk and a quarter of all objects, so A = 1 × log 4."""
    preferences = Preferences([("drink", "lemonade"), *[("move", "sofa")] * 3])
    assert preferences.fit("drink", "cider")[0] == pytest.approx(log(4))
    assert preferences.fit("drink", "river")[0] == 0


@pytest.mark.parametrize("article", ["AT", "DT"])
def test_patterns_read_both_tag_sets(article):
    words = "The dogs chased a red fire engine into mud and water".split()  # noqa: SIM905
    tags = [article, "NNS", "VBD", article, "JJ", "NN", "NN", "IN", "NN", "CC", "NN"]
    assert Counter(triples([list(zip(words, tags, strict=True))])) == Counter(
        [
            ("subject", "chase", "dog"),
            ("object", "chase", "engine"),
            ("adjective", "engine", "red"),
            ("compound", "engine", "fire"),
            ("preposition", "engine", "mud"),
            ("conjunct", "mud", "water"),
        ]
    )


def test_windows_close_up_over_stop_words():
    corpus = corpus_of(["pour the beer", "pour the wine", "pour the beer"], [])
    vectors = window_vectors(corpus, 1, {"the"}, min_count=2)
    assert list(vectors.words) == ["pour", "beer"]
    assert vectors.matrix.toarray().tolist() == [[0, 2], [2, 0]]


def test_weights_and_comparisons():
    links = [("object", "pour", "beer")] * 3 + [
        ("object", "brew", "beer"),
        ("object", "brew", "tea"),
    ]
    vectors = dependency_vectors(links, pd.Index(["beer", "tea", "unlinked"]))
    beer, tea = [3, 1], [0, 1]
    assert vectors.rows(["beer", "tea"]).toarray().tolist() == [beer, tea]
    assert weighted(vectors, "binary").rows(["beer"]).toarray().tolist() == [[1, 1]]
    assert weighted(vectors, "probability").rows(["beer"]).toarray().tolist() == [[0.75, 0.25]]
    for name, expected in {
        "Manhattan": -distance.cityblock(beer, tea),
        "Euclidean": -distance.euclidean(beer, tea),
        "dot product": np.dot(beer, tea),
        "cosine": 1 - distance.cosine(beer, tea),
    }.items():
        assert pair_scores(vectors, [("beer", "tea")], name) == pytest.approx([expected])
    with pytest.raises(LscdError, match="no contexts for 'unlinked'"):
        vectors.neighbours("unlinked")
