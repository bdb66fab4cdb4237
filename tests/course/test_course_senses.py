"""Disambiguation, against cases worked by hand and against scikit-learn."""

from math import log

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from lscd import LscdError
from lscd.course.all_words import choices, marks, semcor_sentences
from lscd.course.bayes import NaiveBayes, cross_validate
from lscd.course.lesk import original_lesk, simplified_lesk
from lscd.course.sample import (
    Use,
    bag_of_words,
    both_kinds,
    collocations,
    folds,
    labelled_uses,
    typed_use,
)
from lscd.course.yarowsky import bootstrap, decision_list, seed_labels, strongest


def test_collocations_stop_at_the_edge_of_the_text():
    assert collocations(Use(("bass", "player"), ("NN", "NN"), 0)) == {
        "word+0=bass",
        "word+1=player",
        "tag+0=NN",
        "tag+1=NN",
    }


def test_the_bag_holds_content_words_within_the_window(corpora):
    use = Use(("electric", "guitar", "and", "bass", ",", "stand", "aside"), (), 3)
    assert bag_of_words(use, 2) == {"guitar", "stand"}


def test_naive_bayes_by_hand():
    model = NaiveBayes([{"play", "guitar"}, {"play", "loud"}, {"river", "loud"}], "mmf", 1)
    assert model.posterior({"play", "never seen"}) == pytest.approx({"m": 9 / 11, "f": 2 / 11})


def test_naive_bayes_agrees_with_scikit_learn(corpora):
    uses, senses = labelled_uses("interest")
    examples = [both_kinds(use) for use in uses]
    encoder = CountVectorizer(analyzer=list)
    theirs = MultinomialNB(alpha=0.1).fit(encoder.fit_transform(examples[::2]), senses[::2])
    ours = NaiveBayes(examples[::2], senses[::2])
    found = [[ours.posterior(e)[sense] for sense in theirs.classes_] for e in examples[1::20]]
    assert np.allclose(found, theirs.predict_proba(encoder.transform(examples[1::20])))


def test_cross_validation_cannot_memorise():
    examples, senses = [{"p"}, {"q"}, {"r"}, {"s"}], np.array(list("aabb"))
    assert list(cross_validate(examples, senses, np.array([0, 0, 1, 1]))) == list("bbaa")


def test_a_repeated_text_stays_in_one_fold():
    words = ("line", "by", "line")
    assert len(set(folds([Use(words, (), 0), Use(words, (), 2)], 1000))) == 1


def test_a_typed_sentence(corpora):
    assert typed_use("Lunch was Served.") == ("serve", Use(("lunch", "was", "served", "."), (), 2))
    with pytest.raises(LscdError, match="must contain one of these words: line"):
        typed_use("Nothing here.")


def test_both_lesks_by_hand():
    cone = {"shape": {"solid", "point"}, "fruit": {"evergreen", "tree"}}
    assert simplified_lesk(cone, {"solid", "point", "tree"}) == ["shape"]
    assert simplified_lesk(cone, {"pine"}) == ["shape", "fruit"]
    assert original_lesk(cone, [{"evergreen", "needle"}, {"grief"}]) == ["fruit"]


def test_semcor_candidates_are_in_wordnets_order(corpora):
    """The first sentence's file gives these sense numbers. Its two names are left out."""
    sentence = next(semcor_sentences(every=1000))
    numbers = {t.lemma: t.candidates.index(t.answer) + 1 for t in sentence.tokens}
    assert numbers.items() >= {"say": 1, "produce": 4, "evidence": 1}.items()
    assert "group" not in numbers
    first = marks([sentence]).query("method == 'no context'")["ties to the first sense"]
    assert first.sum() == list(numbers.values()).count(1)


def test_lesk_never_sees_an_answer(corpora):
    sentence = next(semcor_sentences(every=1000))
    blind = sentence._replace(tokens=[token._replace(answer=None) for token in sentence.tokens])
    assert [choices(t, sentence) for t in sentence.tokens] == [
        choices(t, blind) for t in blind.tokens
    ]


def test_a_decision_list_by_hand():
    examples = [{"leaf", "big"}, {"leaf"}, {"worker", "big"}, {"steel"}, {"unlabelled"}]
    rules = decision_list(examples, ["life", "life", "factory", "factory", None], smoothing=1)
    assert rules["leaf"].strength == pytest.approx(log(3))
    assert rules["big"].strength == 0
    assert strongest(rules, {"leaf", "worker", "steel"}).sense == "life"
    assert strongest(rules, {"unlabelled"}) is None


def test_bootstrapping_reaches_uses_that_share_nothing_with_a_seed():
    texts = ["leaf root", "root soil", "soil", "worker steel", "steel smoke", "smoke"]
    seeds = {"life": {"leaf"}, "factory": {"worker"}}
    (first, _), *_, (_, rules) = bootstrap([set(text.split()) for text in texts], seeds)
    assert first == ["life", None, None, "factory", None, None]
    assert (rules["soil"].sense, rules["smoke"].sense) == ("life", "factory")


def test_a_seed_that_labels_nothing_is_named():
    with pytest.raises(LscdError, match="'factory'"):
        seed_labels([{"leaf"}, {"leaf", "worker"}], {"life": {"leaf"}, "factory": {"worker"}})
