"""Selectional preferences: the WordNet classes that a verb likes as its object (Resnik 1996)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

from nltk.corpus import wordnet as wn
from nltk.corpus.reader.wordnet import Synset

from lscd.course.lexicon import ancestors, senses
from lscd.course.thesaurus import concept_counts
from lscd.errors import LscdError, did_you_mean


class Preferences:
    """What a list of (verb, object) pairs says about each verb."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.objects: dict[str, Counter[str]] = defaultdict(Counter)
        self.nouns: Counter[str] = Counter()
        for verb, noun in pairs:
            if wn.morphy(noun, "n"):
                self.objects[verb][noun] += 1
                self.nouns[noun] += 1
        self.prior = self._probabilities(self.nouns)
        self._associations: dict[str, dict[Synset, float]] = {}

    @staticmethod
    def _probabilities(nouns: Counter[str]) -> dict[Synset, float]:
        total = nouns.total()
        return {concept: count / total for concept, count in concept_counts(nouns).items()}

    def associations(self, verb: str) -> dict[Synset, float]:
        """P(class | verb) log(P(class | verb) / P(class)), for each class seen with the verb."""
        if verb not in self.objects:
            hint = did_you_mean(verb, self.objects)
            raise LscdError(f"The corpus never shows {verb!r} as a verb with an object.{hint}")
        if verb not in self._associations:
            given = self._probabilities(self.objects[verb])
            self._associations[verb] = {c: p * log(p / self.prior[c]) for c, p in given.items()}
        return self._associations[verb]

    def fit(self, verb: str, noun: str) -> tuple[float, Synset]:
        """How well a noun suits a verb: the association of its best class, and that class."""
        association = self.associations(verb)
        classes = [concept for sense in senses(noun, "n") for concept in ancestors(sense)]
        best = max(classes, key=lambda concept: association.get(concept, 0))
        return association.get(best, 0), best
