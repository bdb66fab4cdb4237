import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from lscd import claims, evaluation, published


def random_case(seed, size=40):
    rng = np.random.default_rng(seed)
    graded = rng.random(size).round(1)
    score = graded + rng.normal(0, 0.3, size)
    gold = pd.DataFrame({"binary": graded > 0.5, "graded": graded}).astype(float)
    return pd.DataFrame({"score": score, "changed": (score > 0.6) * 1}), gold


@pytest.mark.parametrize("seed", range(3))
def test_metrics_and_intervals_against_other_libraries(seed):
    ours, gold = random_case(seed)
    row = evaluation.evaluate({"x": ours.sample(frac=1, random_state=0)}, gold).loc["x"]
    assert row.accuracy == pytest.approx(metrics.accuracy_score(gold.binary, ours.changed))
    assert row.f1 == pytest.approx(metrics.f1_score(gold.binary, ours.changed))
    assert row.spearman == pytest.approx(stats.spearmanr(ours.score, gold.graded).statistic)
    theirs = stats.bootstrap(
        (ours.score, gold.graded),
        lambda x, y: stats.spearmanr(x, y).statistic,
        paired=True,
        method="percentile",
        n_resamples=1000,
        rng=0,
    )
    assert (row.spearman_low, row.spearman_high) == pytest.approx(
        theirs.confidence_interval, abs=0.05
    )


def test_unscored_words_are_counted_out_and_missing_gold_is_not_invented():
    ours, gold = random_case(0)
    ours.loc[:4] = np.nan
    row = evaluation.evaluate({"x": ours}, gold[["graded"]]).loc["x"]
    assert row.words == 35 and np.isnan(row.accuracy) and row.spearman > 0


def test_baselines_by_hand():
    scores = pd.DataFrame({"COUNT-FD": [1.0, 2, 9], "COUNT-CI-CD": [0.5, 0.4, 0.0]})
    gold = pd.DataFrame({"binary": [1, 1, 0], "graded": [0.9, 0.5, 0.1]})
    results = evaluation.evaluate(evaluation.baselines(scores, gold), gold)
    assert list(results.accuracy) == pytest.approx([1 / 3, 2 / 3, 0, 1])
    assert list(results.spearman[2:]) == pytest.approx([-1, 1])


def test_the_published_table_gives_the_papers_own_means_and_oracle():
    assert list(published.TABLE_2.index) == evaluation.CONFIGURATIONS
    by_language = published.TABLE_2[list(published.LANGUAGES)]
    means = by_language.T.groupby(level=1).mean().T
    assert means.to_numpy() == pytest.approx(published.TABLE_2["mean"].to_numpy(), abs=0.001)
    best = evaluation.oracle(by_language.set_axis(range(8), axis=1)).oracle
    assert (best[::2].mean(), best[1::2].mean()) == pytest.approx((0.685, 0.436), abs=0.001)


def test_official_target_lists_are_recognised(shared):
    lists = sorted((shared / "data" / "semeval-gold").glob("*/targets.txt"))
    found = [published.semeval_language(path.read_text("utf-8").split()) for path in lists]
    assert found == list(published.LANGUAGES)


@pytest.mark.parametrize(
    ("centre", "expected"),
    [(3, "holds"), (-3, "does not hold"), (1, "not supported: within noise")],
)
def test_a_claim_needs_its_whole_interval(centre, expected):
    assert claims.verdict(np.random.default_rng(0).normal(centre, 1, 2001)) == expected
