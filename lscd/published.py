"""Published figures, all on the official SemEval-2020 Task 1 corpora. None was measured here."""

import hashlib
from collections.abc import Iterable

import pandas as pd

JCT_SOURCE = "Amar and Liebeskind 2020"
LANGUAGES = ("English", "German", "Latin", "Swedish")
# Section 3.1 of the paper.
POSITIVELY_SKEWED = dict(zip(LANGUAGES, (0.6296, 0.8148, 0.7407, 0.6296), strict=True))
# Table 2: CT, MRC, then accuracy and Spearman for each language and for their mean.
_TABLE_2 = [
    (95, 0.5, 0.649, 0.350, 0.625, 0.367, 0.525, 0.588, 0.710, 0.047, 0.627, 0.338),
    (95, 0.4, 0.649, 0.263, 0.625, 0.352, 0.525, 0.607, 0.710, 0.069, 0.627, 0.323),
    (95, 0.3, 0.622, 0.172, 0.604, 0.298, 0.500, 0.644, 0.742, 0.030, 0.617, 0.286),
    (90, 0.5, 0.649, 0.208, 0.729, 0.322, 0.500, 0.633, 0.710, -0.032, 0.647, 0.283),
    (90, 0.4, 0.676, 0.126, 0.667, 0.429, 0.525, 0.590, 0.710, -0.001, 0.644, 0.286),
    (90, 0.3, 0.649, 0.082, 0.625, 0.416, 0.500, 0.569, 0.710, 0.071, 0.621, 0.285),
    (80, 0.5, 0.649, 0.219, 0.750, 0.491, 0.500, 0.530, 0.645, 0.058, 0.636, 0.325),
    (80, 0.4, 0.649, 0.212, 0.771, 0.452, 0.525, 0.513, 0.710, 0.107, 0.664, 0.321),
    (80, 0.3, 0.622, 0.186, 0.729, 0.478, 0.550, 0.507, 0.710, 0.111, 0.653, 0.320),
    (70, 0.5, 0.595, 0.139, 0.708, 0.553, 0.525, 0.513, 0.613, 0.104, 0.610, 0.328),
    (70, 0.4, 0.595, 0.161, 0.750, 0.556, 0.525, 0.494, 0.613, 0.130, 0.621, 0.335),
    (70, 0.3, 0.622, 0.168, 0.729, 0.571, 0.500, 0.501, 0.677, 0.180, 0.632, 0.355),
]
TABLE_2 = (
    pd.DataFrame(_TABLE_2)
    .set_index([0, 1])
    .rename_axis(["CT", "MRC"])
    .set_axis(pd.MultiIndex.from_product([[*LANGUAGES, "mean"], ["accuracy", "spearman"]]), axis=1)
)
_OTHERS = {
    ("UWB, winner of subtask 1", "accuracy"): (0.622, 0.750, 0.700, 0.677, "its answers, rescored"),
    ("UG_Student_Intern, winner of subtask 2", "spearman"): (
        0.422,
        0.725,
        0.412,
        0.547,
        "mpoemsl/circe",
    ),
    ("XL-LEXEME, APD", "spearman"): (
        0.757,
        0.877,
        -0.056,
        0.754,
        "Periti and Tahmasebi 2024, Table 5",
    ),
}
_TARGET_LISTS = {
    "397212da7459ca22": "English",
    "ac9cbb0f8518f9bd": "German",
    "bddaef9811f34489": "Latin",
    "85934000421d6052": "Swedish",
}


def systems() -> pd.DataFrame:
    """JCT and the best published systems, each with its source."""
    rows = {}
    for name, row in (
        ("JCT as submitted", TABLE_2.loc[(90, 0.5)]),
        ("JCT, per-language oracle", TABLE_2.max()),
    ):
        for metric in ("accuracy", "spearman"):
            rows[name, metric] = (*(row[language, metric] for language in LANGUAGES), JCT_SOURCE)
    rows |= _OTHERS
    index = pd.MultiIndex.from_tuples(rows, names=["published system", "metric"])
    table = pd.DataFrame(list(rows.values()), index, [*LANGUAGES, "source"])
    table.insert(len(LANGUAGES), "mean", table[list(LANGUAGES)].mean(axis=1))
    return table


def semeval_language(targets: Iterable[str]) -> str | None:
    """The language whose official target list this is, known by its hash. It only picks labels."""
    digest = hashlib.sha256("\n".join(sorted(targets)).encode()).hexdigest()
    return _TARGET_LISTS.get(digest[:16])
