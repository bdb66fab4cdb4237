"""All 27 models against two runs of LSCDetection, the toolkit that the paper used."""

import pandas as pd
import pytest

from lscd.cache import Step
from lscd.data.opening import open_dataset
from lscd.data.periods import prune
from lscd.models import MODELS, Models
from lscd.settings import Settings


@pytest.fixture(scope="module")
def ours(shared):
    dataset = open_dataset(shared / "reference" / "sotu")
    periods = Step(prune, dataset.corpus, 1, dataset.targets)
    return Models(periods, dataset.targets, Settings(min_count=1)).scores()


@pytest.mark.parametrize("run", "ab")
@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)
def test_agrees_with_the_toolkit(shared, ours, model, run):
    reference = pd.read_csv(shared / "reference" / f"scores-{run}.csv", index_col="word")
    assert list(reference.columns) == list(ours.columns)
    theirs, mine = reference[model.name], ours.loc[reference.index, model.name]
    assert mine.notna().all()
    if model.representation in ("COUNT", "PPMI"):
        assert (mine - theirs).abs().max() <= 1e-4
    else:
        floor = 0.55 if model.representation == "RI" else 0.80
        assert mine.corr(theirs, method="spearman") >= floor
    if model.representation == "SGNS":
        assert mine.mean() == pytest.approx(theirs.mean(), abs=0.02)
