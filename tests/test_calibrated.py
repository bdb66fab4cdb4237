from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from corpora import CHANGED, STABLE
from sklearn.metrics import roc_auc_score

import lscd
from lscd import comparison, controls, evaluation
from lscd.cache import Step
from lscd.calibration import Calibrated
from lscd.data.controls import halve_frequency
from lscd.data.opening import open_dataset
from lscd.data.uses import sample_uses
from lscd.spaces.vectors import unit_rows


def random_uses(rng, units):
    return unit_rows(rng.normal(0.3, 1, (len(units), 5))), np.array(units)


def shift_by_pairs(*periods):
    within = [
        np.mean([v[i] @ v[j] for i, j in combinations(range(len(v)), 2) if units[i] != units[j]])
        for v, units in periods
    ]
    between = np.mean([a @ b for a, b in product(periods[0][0], periods[1][0])])
    return (np.mean(within) - between) / np.mean([(v @ v.T).mean() for v, _ in periods])


def test_the_shift_and_its_error_against_every_pair_written_out():
    rng = np.random.default_rng(0)
    periods = random_uses(rng, [0, 0, 0, 1, 2, 2, 3]), random_uses(rng, [4, 5, 5, 6])
    old, new = (comparison.summarise(v[:, None], units) for v, units in periods)
    assert comparison.similarities(old.sum(0), new.sum(0)).shift == pytest.approx(
        shift_by_pairs(*periods)
    )
    variance = 0
    for (v, units), other in (periods, periods[::-1]):
        without = [shift_by_pairs((v[units != u], units[units != u]), other) for u in set(units)]
        variance += (len(without) - 1) * np.var(without)
    assert comparison.standard_error(old, new) == pytest.approx(variance**0.5)


def test_shuffles_match_the_exact_permutation_test():
    vectors, units = random_uses(np.random.default_rng(1), range(7))
    exact = [
        shift_by_pairs((vectors[mask], units[mask]), (vectors[~mask], units[~mask]))
        for mask in (np.isin(units, first) for first in combinations(units, 3))
    ]
    rows = comparison.summarise(vectors[:, None], units)
    p_value = comparison.p_value(exact[0], comparison.shuffled_shifts(rows[:3], rows[3:], 0))
    assert p_value == pytest.approx(np.mean(np.array(exact) >= exact[0]), abs=0.05)


def test_it_is_the_default_and_finds_the_changed_words_alone_as_in_a_list(tiny):
    found = lscd.detect(tiny)
    scores = found.scores
    assert found.method == "calibrated"
    assert scores.changed[CHANGED].all() and not scores.changed[STABLE].any()
    assert (scores.low[CHANGED] > scores.high[STABLE].max()).all()
    assert scores.reason["ghost"] == "missing from period 2"
    for other in (lscd.detect(tiny, targets=["mouse"], jobs=1), lscd.detect(tiny, discover=True)):
        pd.testing.assert_series_equal(other.scores.loc["mouse"], scores.loc["mouse"])


def test_a_sample_of_uses_is_even_over_the_text(tiny):
    corpus = open_dataset(tiny).text
    old, new = sample_uses(corpus, corpus.period_counts(), np.array([corpus.ids["babax"]]), 300, 0)[
        0
    ]
    border = len(corpus.period(1).tokens)
    assert len(set(old)) == len(set(new)) == 300 and old.max() < border <= new.min()
    assert old.mean() / border == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(("by", "early_share"), [("document", None), ("sentence", 1 / 6)])
def test_shuffled_periods_give_no_alarm_and_no_frequency_effect(by, early_share):
    sotu = open_dataset("sotu")
    scores = controls.vocabulary_scores(
        controls.shuffled(sotu.corpus, 5, by, early_share), sotu.settings()
    )
    alarms = controls.false_alarms(scores)
    assert (
        alarms["words"] > 1000
        and alarms["flagged"] <= 0.01
        and abs(alarms["rho_frequency"]) <= 0.15
    )


def test_halving_a_frequency_is_no_change(tiny):
    dataset = open_dataset(tiny)
    halved = Step(halve_frequency, dataset.corpus, STABLE, 0, store=False)
    scores = Calibrated(halved, dataset.settings()).result(STABLE).scores
    assert (scores.count_2 < 0.75 * scores.count_1).all() and not scores.changed.any()


def test_planted_change_is_found():
    found = lscd.detect("planted")
    score, truth = found.scores.score, found.dataset.gold.binary
    assert evaluation.auc(score, truth) == pytest.approx(roc_auc_score(truth[score.index], score))
    assert evaluation.auc(score, truth) >= 0.9
