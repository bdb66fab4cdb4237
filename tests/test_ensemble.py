"""The ensemble against cases worked by hand. Each model gives the sample 0, 1, ... 19."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lscd import LscdError, ensemble

SAMPLE = pd.DataFrame({model: np.arange(20.0) for model in "ABC"})


def verdict(scores, ct=90, mrc=0.5):
    return ensemble.aggregate(pd.DataFrame([scores], columns=list("ABC")), SAMPLE, ct, mrc).iloc[0]


def test_skewness_by_hand_and_against_scipy():
    toy = pd.DataFrame({"right": [1, 1, 1, 5], "even": [1, 2, 3, 4], "left": [1, 5, 5, 5]})
    assert list(ensemble.skewness(toy)) == pytest.approx([2, 0, -2])
    assert list(ensemble.positively_skewed(toy)) == ["right"]
    random = pd.DataFrame(np.random.default_rng(0).gamma(2, size=(200, 4)))
    assert list(ensemble.skewness(random)) == pytest.approx(stats.skew(random, bias=False))


def test_a_score_at_the_threshold_has_changed():
    sample = pd.DataFrame({"A": np.arange(11.0)})
    assert ensemble.thresholds(sample, 90).A == 9
    assert list(ensemble.votes(pd.DataFrame({"A": [8.99, 9]}), sample, 90).A) == [False, True]


@pytest.mark.parametrize(
    ("score", "percentile", "certainty"),
    [
        (-1, 0, 1),
        (8.5, 45, 0.5),
        (4, 22.5, 0.75),
        (16.5, 85, 5 / 90),
        (18.5, 95, 0.5),
        (25, 100, 1),
    ],
)
def test_percentile_and_certainty(score, percentile, certainty):
    target = pd.DataFrame(score, [0], list("ABC"))
    assert ensemble.percentiles(target, SAMPLE).A[0] == percentile
    assert ensemble.certainty(target, SAMPLE, 90).A[0] == pytest.approx(certainty)


def test_majority_and_weighted_score():
    # Certainties 1 (score 38 stretches the scale to 38), 0.5, and 70/90 for the vote against.
    result = verdict([38, 18.5, 3.5])
    assert (result.changed, result.votes_changed, result.models_voting) == (1, 2, 3)
    expected = (1 * 1 + 0.5 * 18.5 / 19 + 7 / 9 * 3.5 / 19) / (1 + 0.5 + 7 / 9)
    assert result.score == pytest.approx(expected)


def test_a_tie_is_no_majority_and_unsure_models_are_not_heard():
    result = verdict([18.5, 3.5, 17.5])
    assert (result.changed, result.models_voting, result.uncertain) == (0, 2, 0)
    assert verdict([18.5, 3.5, 17.5], mrc=0).changed == 1


def test_when_nobody_is_sure_all_are_heard_and_the_word_is_marked():
    result = verdict([15.5, 15.5, 16.5])
    assert (result.changed, result.models_voting, result.uncertain) == (0, 3, 1)
    assert result.score == pytest.approx((10 * 15.5 + 10 * 15.5 + 5 * 16.5) / 25 / 19)
    assert verdict([17.5, 17.5, 17.5]).score == pytest.approx(17.5 / 19)


def test_a_model_without_a_score_abstains():
    result = verdict([18.5, np.nan, np.nan], mrc=0)
    assert (result.changed, result.models_voting) == (1, 1)
    assert result.score == pytest.approx(18.5 / 19)


def test_only_positively_skewed_models_vote():
    sample = pd.DataFrame({"A": np.arange(20.0) ** 2, "B": -(np.arange(20.0) ** 2)})
    sample["C"] = sample.B
    target = pd.DataFrame({"A": [999], "B": [-999], "C": [-999]})
    assert ensemble.combine(target, sample, 90, 0.5).changed[0] == 1
    with pytest.raises(LscdError, match="no members"):
        ensemble.combine(target, sample[["B"]], 90, 0.5)
