"""Sense induction against human clusters, planted senses, and shuffled dates."""

import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from common import DWUGS, report
from scipy.spatial.distance import jensenshannon

from lscd import controls
from lscd.cache import Step
from lscd.data.corpus import Sentences
from lscd.data.dwug import read_sense_gold
from lscd.data.opening import open_dataset
from lscd.data.planted import plan_changes
from lscd.evaluation import sense_agreement
from lscd.senses.tracker import SenseTracker

TOPICAL_NOUNS = "tax school navy treaty court child bank land army trade".split()  # noqa: SIM905


def against_people(name):
    dataset = open_dataset(name)
    tracker, text = SenseTracker(dataset.corpus, dataset.settings()), dataset.text
    rng, rows = np.random.default_rng(0), []
    for word in dataset.targets:
        positions = tracker.positions(word)
        sentences = text.sentences.sentence_of(positions)
        uses, human = (
            text.titles[text.documents[sentences]],
            read_sense_gold(dataset.sense_gold[word]),
        )
        found = {m: tracker.induce(positions, m, None)[0] for m in ("lda", "contextual")}
        found["one sense"] = np.zeros(len(uses), int)
        found["random, four senses"] = rng.integers(4, size=len(uses))
        found["contextual's labels, shuffled"] = rng.permutation(found["contextual"])
        for method, labels in found.items():
            by_period = pd.crosstab(text.periods[sentences], labels).to_numpy()
            ari = sense_agreement(pd.Series(labels, uses), human)
            rows.append((method, ari, jensenshannon(*by_period, base=2), dataset.gold.graded[word]))
    by_method = pd.DataFrame(rows, columns=["method", "ari", "jsd", "gold"]).groupby(
        "method", sort=False
    )
    spearman = by_method.apply(lambda words: words.jsd.rank().cov(words.gold.rank()))
    spearman /= by_method.apply(lambda words: words.jsd.rank().std() * words.gold.rank().std())
    return pd.DataFrame(
        {"words": by_method.ari.count(), "ari": by_method.ari.mean(), "spearman": spearman}
    )


def plant_sense(corpus, word, donor, year, seed):
    """From `year` on, uses of the donor become the word, until they are half of its uses."""
    text = corpus.sentences
    tokens, later = (
        np.array(text.tokens),
        np.repeat(corpus.years[corpus.documents] >= year, text.lengths),
    )
    own, borrowed = (np.flatnonzero(later & (tokens == corpus.ids[w])) for w in (word, donor))
    planted = np.random.default_rng(seed).permutation(borrowed)[: len(own)]
    tokens[planted] = corpus.ids[word]
    return replace(corpus, sentences=Sentences(tokens, text.offsets, text.vocabulary_size)), planted


def planted_senses(sotu, seed, method, donors):
    """Ten words of `sotu` with its dates shuffled, each with its own donor and year."""
    corpus = controls.shuffled(sotu.corpus, seed).result()
    plan = plan_changes(corpus, (0.5,) * 10, seed).query("share > 0")
    if donors == "topical nouns":
        plan["donor"] = TOPICAL_NOUNS
    years, planted = np.random.default_rng(seed).integers(1850, 1980, len(plan)), {}
    for word, donor, year in zip(plan.index, plan.donor, years, strict=True):
        corpus, planted[word] = plant_sense(corpus, word, donor, year, seed)
    tracker = SenseTracker(Step(replace, corpus, store=False), sotu.settings())
    for word, year in zip(plan.index, years, strict=True):
        history, true_bin = (
            tracker.history(word, method),
            np.searchsorted(tracker.timeline.last, year),
        )
        purity = (
            pd.Series(np.isin(tracker.positions(word), planted[word]))
            .groupby(history.uses.sense)
            .mean()
        )
        dated = history.senses[(purity > 0.5) & (abs(history.senses["bin"] - true_bin) <= 1)]
        turn = history.trajectory.change_point
        yield {
            "method": method,
            "donors": donors,
            "seed": seed,
            "sense found and dated": dated.event.isin(["appeared", "grew"]).any(),
            "of these, called appeared": (dated.event == "appeared").any(),
            "change point within one bin": turn is not None and abs(turn - true_bin) <= 1,
        }


def shuffled_dates(sotu):
    tracker = SenseTracker(controls.shuffled(sotu.corpus, 0), sotu.settings())
    counts = tracker.text.sentences.counts
    words = np.random.default_rng(0).choice(
        np.flatnonzero((counts >= 50) & (counts <= 2000)), 200, False
    )
    found = [tracker.history(word) for word in tracker.text.words[words]]
    alarms = {
        "change point": np.mean([history.change_point is not None for history in found]),
        "sense event": np.mean([(history.senses.event != "").any() for history in found]),
    }
    return pd.Series(alarms, name="share of 200 words").rename_axis("false alarm").to_frame()


if __name__ == "__main__":
    parts, sotu = sys.argv[1:] or ("planted", "shuffled", "people"), open_dataset("sotu")
    if "planted" in parts:
        runs = [*product(range(7, 12), ["lda"], ["any frequent word", "topical nouns"])]
        runs += product((7, 8), ["contextual"], ["any frequent word"])
        rows = pd.DataFrame(row for run in runs for row in planted_senses(sotu, *run))
        report("senses_planted", rows.groupby(["method", "donors", "seed"]).sum())
    if "shuffled" in parts:
        report("senses_shuffled", shuffled_dates(sotu))
    if "people" in parts:
        report(
            "senses", pd.concat({name: against_people(name) for name in DWUGS}, names=["data set"])
        )
