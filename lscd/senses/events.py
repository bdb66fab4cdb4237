"""When a sense came or went, as far as that exceeds what shuffled dates give."""

import numpy as np
import pandas as pd
from scipy.special import xlogy

from lscd.senses.timeline import SIGNIFICANCE, before_and_after, binned_totals

ABOUT_AS_WELL = 2  # In log-likelihood: the usual support interval.
# A sense is absent where its share is below a sixth, and at most a quarter of its share elsewhere.
ABSENT_SHARE, ABSENT_RATIO = 1 / 6, 1 / 4


def _log_likelihood(hits: np.ndarray, size: np.ndarray) -> np.ndarray:
    share = np.clip(hits / np.maximum(size, 1e-9), 0, 1)
    return xlogy(share * size, share) + xlogy((1 - share) * size, 1 - share)


def sense_events(
    labels: np.ndarray,
    units: np.ndarray,
    bins: np.ndarray,
    size: int,
    seed: int,
    turn: int | None = None,
) -> pd.DataFrame:
    """For each sense, the border at which its share differs most, and what happened there.

    Each shuffle gets its best sense and border too, so trying many cannot pass for a finding.
    If the word has a change point, `turn`, a sense that fits it about as well is tested there.
    """
    _, first, unit = np.unique(units, return_index=True, return_inverse=True)
    rows = np.zeros((len(first), labels.max() + 1))
    np.add.at(rows, (unit, labels), 1)
    rows /= np.sqrt(rows.sum(axis=1, keepdims=True))  # One long document is not many witnesses.
    before, after = before_and_after(binned_totals(rows, bins[first], size, seed))
    early, late = (side.sum(axis=2, keepdims=True) for side in (before, after))
    gain = _log_likelihood(before, early) + _log_likelihood(after, late)
    gain -= _log_likelihood(before + after, early + late)
    by_chance = gain.max(axis=(1, 2))  # With the real dates as one of the shuffles.

    events = []
    for sense, border in enumerate(gain[0].argmax(axis=0)):
        rivals = by_chance
        if turn and gain[0, turn - 1, sense] >= gain[0, border, sense] - ABOUT_AS_WELL:
            border, rivals = turn - 1, gain[:, turn - 1].max(axis=1)
        p_value = np.mean(rivals >= gain[0, border, sense] - 1e-9)
        old, new = (
            np.mean(labels[side] == sense) if side.any() else np.nan
            for side in (bins <= border, bins > border)
        )
        absent = min(old, new) <= min(ABSENT_SHARE, ABSENT_RATIO * max(old, new))
        event = (("declined", "grew"), ("faded", "appeared"))[bool(absent)][bool(new > old)]
        events.append((event if p_value <= SIGNIFICANCE else "", border + 1, old, new, p_value))
    return pd.DataFrame(events, columns=["event", "bin", "share_before", "share_after", "p_value"])


def kind_of_change(events: pd.DataFrame) -> str:
    """What the senses' events add up to."""
    happened = set(events.event) - {""}
    if {"appeared", "faded"} <= happened:
        return "shifted: it gained a sense and lost another"
    if "appeared" in happened:
        return "widened: it gained a sense and lost none"
    if "faded" in happened:
        return "narrowed: it lost a sense and gained none"
    if happened:
        return "kept its senses, in changing proportions"
    return "shows no change of senses beyond what shuffled dates give"
