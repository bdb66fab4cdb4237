"""Bootstrapping a decision list for two senses from a few seed words (Yarowsky 1995)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple, TypeAlias

from lscd.errors import LscdError


class Rule(NamedTuple):
    strength: float
    feature: str
    sense: str


Rules: TypeAlias = dict[str, Rule]
Labels: TypeAlias = list[str | None]


def decision_list(examples: Sequence[set[str]], labels: Labels, smoothing: float = 0.5) -> Rules:
    """A rule for each feature: the sense that it favours, and the log odds by which it does."""
    counts: dict[str, Counter[str]] = {s: Counter() for s in sorted(set(filter(None, labels)))}
    for features, label in zip(examples, labels, strict=True):
        if label:
            counts[label].update(features)
    (one, with_one), (other, with_other) = counts.items()
    # Count as if both senses were equally common: seeds say little about how common they are.
    share = labels.count(one) / (labels.count(one) + labels.count(other))
    rules = {}
    for feature in with_one.keys() | with_other.keys():
        pro, contra = with_one[feature] / (2 * share), with_other[feature] / (2 - 2 * share)
        odds = log((pro + smoothing) / (contra + smoothing))
        rules[feature] = Rule(abs(odds), feature, one if odds > 0 else other)
    return rules


def strongest(rules: Rules, features: set[str]) -> Rule | None:
    """The one rule that decides a use: the strongest of those that apply."""
    return max((rules[feature] for feature in features if feature in rules), default=None)


def seed_labels(examples: Sequence[set[str]], seeds: Mapping[str, set[str]]) -> Labels:
    """A sense for each use that has seed words of that sense and of no other."""
    matches = [[s for s, words in seeds.items() if words & features] for features in examples]
    labels: Labels = [found[0] if len(found) == 1 else None for found in matches]
    for sense in seeds:
        if sense not in labels:
            raise LscdError(f"No use has only seed words of {sense!r}. Try more common words.")
    return labels


def bootstrap(
    examples: Sequence[set[str]], seeds: Mapping[str, set[str]], rounds: int = 20
) -> Iterator[tuple[Labels, Rules]]:
    """Learn rules from the labelled uses, label the surest of all uses with them, and repeat."""
    labels = seeded = seed_labels(examples, seeds)
    for done in range(1, rounds + 2):
        rules = decision_list(examples, labels)
        yield labels, rules
        verdicts = [strongest(rules, features) for features in examples]
        labels = list(seeded)
        for sense in seeds:  # Each sense grows at the same pace, so neither swamps the other.
            ranked = sorted(
                ((rule, i) for i, rule in enumerate(verdicts) if rule and rule.sense == sense),
                reverse=True,
            )
            for _, i in ranked[: len(ranked) * done // rounds]:
                labels[i] = seeded[i] or sense
