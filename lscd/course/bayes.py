"""The naive Bayes classifier, and cross-validation."""

from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np


class NaiveBayes:
    """Counts how often each sense occurs, and how often each feature occurs with it."""

    def __init__(
        self, examples: Sequence[set[str]], senses: Sequence[str], smoothing: float = 0.1
    ) -> None:
        self.smoothing = smoothing
        self.uses = Counter(map(str, senses))
        self.counts: dict[str, Counter[str]] = {sense: Counter() for sense in self.uses}
        for features, sense in zip(examples, senses, strict=True):
            self.counts[sense].update(features)
        self.known = set().union(*self.counts.values())
        self.totals = {s: c.total() + smoothing * len(self.known) for s, c in self.counts.items()}

    def likelihood(self, feature: str, sense: str) -> float:
        """P(feature | sense), smoothed so that it is never zero."""
        return (self.counts[sense].get(feature, 0) + self.smoothing) / self.totals[sense]

    def log_joint(self, features: set[str], sense: str) -> float:
        """log P(sense) + Σ log P(feature | sense), over the features seen in training."""
        prior = self.uses[sense] / self.uses.total()
        return log(prior) + sum(log(self.likelihood(f, sense)) for f in features & self.known)

    def classify(self, features: set[str]) -> str:
        return max(self.uses, key=lambda sense: self.log_joint(features, sense))

    def posterior(self, features: set[str]) -> dict[str, float]:
        """P(sense | features), for each sense."""
        scores = np.array([self.log_joint(features, sense) for sense in self.uses])
        shares = np.exp(scores - np.logaddexp.reduce(scores))
        return dict(zip(self.uses, shares.tolist(), strict=True))


def cross_validate(
    examples: Sequence[set[str]], senses: np.ndarray, folds: np.ndarray, smoothing: float = 0.1
) -> np.ndarray:
    """A sense for each example, from a classifier that was trained without its fold."""
    guesses = np.empty_like(senses)
    for fold in np.unique(folds):
        train, test = (np.flatnonzero(part).tolist() for part in (folds != fold, folds == fold))
        model = NaiveBayes([examples[i] for i in train], senses[train].tolist(), smoothing)
        guesses[test] = [model.classify(examples[i]) for i in test]
    return guesses
