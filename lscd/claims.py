"""The JCT paper's claims, each put to the test on one data set."""

import numpy as np
import pandas as pd

from lscd import ensemble, published
from lscd.evaluation import bootstrap, estimate, single_models
from lscd.models import DISPERSION_MODELS

SUBMITTED, LOWEST, HIGHEST = (90, 0.5), (70, 0.3), (95, 0.5)


def verdict(difference: np.ndarray) -> str:
    """Whether a bootstrapped difference that should be positive is so."""
    value, low, high = estimate(difference)
    if np.isnan(value):
        return "not evaluated"
    return "holds" if low > 0 else "does not hold" if high < 0 else "not supported: within noise"


def _in_words(values: np.ndarray) -> str:
    return "{:.2f} ({:.2f} to {:.2f})".format(*estimate(values))


def check_claims(targets: pd.DataFrame, sample: pd.DataFrame, gold: pd.DataFrame) -> pd.DataFrame:
    """A row for each claim, with a verdict and the evidence. Ranges are 95% intervals."""

    def system(configuration: tuple[float, float], metric: str) -> np.ndarray:
        return bootstrap(ensemble.combine(targets, sample, *configuration), gold, metric)

    skewed = len(ensemble.positively_skewed(sample))
    rows = {
        "Most models' scores are positively skewed": (
            "holds" if skewed > sample.shape[1] / 2 else "does not hold",
            f"{skewed} of {sample.shape[1]} models",
        )
    }
    if language := published.semeval_language(gold.index):
        for metric, label in (("accuracy", "accuracy"), ("spearman", "Spearman")):
            theirs, ours = published.TABLE_2[language, metric][SUBMITTED], system(SUBMITTED, metric)
            _, _, high = estimate(ours)
            rows[f"The submitted system reaches {theirs:.2f} {label} on {language} (published)"] = (
                "holds" if ours[0] >= theirs else "does not hold" if high < theirs else
                "not reached, but within noise",
                _in_words(ours),
            )  # fmt: skip

    gain = system(LOWEST, "accuracy") - system(HIGHEST, "accuracy")
    loss = system(HIGHEST, "spearman") - system(LOWEST, "spearman")
    corners = "from CT {}, MRC {} to CT {}, MRC {}".format(*HIGHEST, *LOWEST)
    rows["Low CT and MRC raise accuracy"] = verdict(gain), f"gain of {_in_words(gain)} {corners}"
    rows["Low CT and MRC lower Spearman"] = verdict(loss), f"loss of {_in_words(loss)} {corners}"

    singles = single_models(targets, sample, SUBMITTED[0])
    ranks = pd.DataFrame({name: bootstrap(one, gold, "spearman") for name, one in singles.items()})
    lead = ranks.sub(system(SUBMITTED, "spearman"), axis=0)
    ahead, clearly = (lead.iloc[0] > 0).sum(), (lead.iloc[1:].quantile(0.025) > 0).sum()
    rows["No single model outranks the ensemble"] = (
        "does not hold" if clearly else "not refuted: within noise" if ahead else "holds",
        f"{ahead} of {len(singles)} models have a higher Spearman, {clearly} beyond noise",
    )
    dispersion = [model.name for model in DISPERSION_MODELS]
    gap = (ranks.drop(columns=dispersion).mean(axis=1) - ranks[dispersion].mean(axis=1)).to_numpy()
    rows["The dispersion measures do worse than the rest"] = (
        verdict(gap),
        f"their mean Spearman is lower by {_in_words(gap)}",
    )
    return pd.DataFrame(rows, index=["verdict", "evidence"]).T.rename_axis("claim")
