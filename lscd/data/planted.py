"""Simulated change of known size, in real text whose periods have been shuffled."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lscd.cache import Step
from lscd.data.controls import shuffle_periods
from lscd.data.corpus import Corpus, Sentences
from lscd.data.dataset import Dataset
from lscd.data.periods import MOST_FREQUENT_LEFT_OUT
from lscd.errors import LscdError

SHARES = (0.2, 0.4, 0.6, 0.8, 1.0) * 6
MIN_USES = 50


def plan_changes(corpus: Corpus, shares: tuple[float, ...], seed: int) -> pd.DataFrame:
    """For each share a word, its donor and, with share 0, the next word in frequency."""
    rng = np.random.default_rng(seed)
    old, new = corpus.period(1).counts, corpus.period(2).counts
    ranked = np.argsort(-(old + new), kind="stable")[MOST_FREQUENT_LEFT_OUT:]
    ranked = ranked[np.minimum(old, new)[ranked] >= MIN_USES]
    ranked = ranked[[word.isalpha() for word in corpus.words[ranked]]]
    # Donors come from the commonest fifth, so that they have uses to spare.
    donors, rest = np.split(ranked, [len(ranked) // 5])
    twins = rng.permuted(rest[: len(rest) // 2 * 2].reshape(-1, 2), axis=1)
    if len(donors) < len(shares):
        raise LscdError(f"The corpus has too few frequent words to plant {len(shares)} changes.")

    rows, unused = [], list(rng.permutation(donors))
    for share, (word, control) in zip(shares, rng.permutation(twins), strict=False):
        donor = max(unused, key=lambda candidate: new[candidate] >= new[word])
        unused.remove(donor)
        swaps = min(round(share * new[word]), new[donor])
        rows.append((corpus.words[word], share, corpus.words[donor], swaps))
        rows.append((corpus.words[control], 0.0, "", 0))
    return pd.DataFrame(rows, columns=["word", "share", "donor", "swaps"]).set_index("word")


def plant(corpus: Corpus, plan: pd.DataFrame, seed: int) -> Corpus:
    """In period 2, swap some uses of each word with uses of its donor. No count changes."""
    rng = np.random.default_rng(seed)
    text = corpus.sentences
    tokens, later = np.array(text.tokens), np.repeat(corpus.periods == 2, text.lengths)
    for change in plan[plan.swaps > 0].itertuples():
        word, donor = corpus.ids[change.Index], corpus.ids[change.donor]
        for before, after in ((word, donor), (donor, word)):
            uses = np.flatnonzero(later & (text.tokens == before))
            tokens[rng.choice(uses, change.swaps, replace=False)] = after
    return replace(corpus, sentences=Sentences(tokens, text.offsets, text.vocabulary_size))


def open_planted(source: Dataset, shares: tuple[float, ...] = SHARES, seed: int = 0) -> Dataset:
    """A simulated data set made from a real one."""
    shuffled = Step(shuffle_periods, source.corpus, seed, store=False)
    plan = Step(plan_changes, shuffled, shares, seed)
    share = plan.result().share.sort_index()
    return Dataset(
        name="planted",
        description=f"Simulated: the text of {source.name} with its periods shuffled. In period 2, "
        f"{len(shares)} words trade {min(shares):.0%} to {max(shares):.0%} of their uses with an "
        "unrelated word; as many controls of like frequency are left alone.",
        corpus=Step(plant, shuffled, plan, seed),
        targets=list(share.index),
        files=source.files,
        gold=pd.DataFrame({"binary": (share > 0).astype(float), "graded": share}),
        simulated=True,
        lemmatiser=source.lemmatiser,
    )
