"""Semantic role labelling in two learnt steps: is this phrase an argument, and which one?"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np
from nltk.tree import Tree
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC

from lscd.course.arguments import candidates, features, predicates
from lscd.course.phrases import Phrase
from lscd.course.propositions import Roles, Sentence

Describe: TypeAlias = Callable[[Phrase, Phrase], dict[str, str]]


class Labeller:
    """Two linear classifiers over the features of a candidate phrase."""

    def __init__(self, sentences: Iterable[Sentence], describe: Describe = features) -> None:
        self.describe = describe
        examples, answers = [], []
        for sentence in sentences:
            words = Phrase(sentence.tree).words
            for position, roles in sentence.propositions.items():
                for span, phrase in candidates(words[position]).items():
                    examples.append(describe(phrase, words[position]))
                    answers.append(roles.get(span, ""))
        self.encoder = CountVectorizer(analyzer=dict.items, dtype=np.float64)
        matrix, labels = self.encoder.fit_transform(examples), np.array(answers)
        is_argument = labels != ""
        self.identifier = LinearSVC(C=0.1, random_state=0).fit(matrix, is_argument)
        self.classifier = LinearSVC(C=0.1, random_state=0).fit(
            matrix[is_argument], labels[is_argument]
        )
        for model in (self.identifier, self.classifier):  # Else each prediction copies them.
            model.coef_ = np.asfortranarray(model.coef_)

    def judge(self, verb: Phrase) -> list[tuple[Phrase, float, str]]:
        """Each candidate, how sure it is to be an argument (above 0), and its role if it is."""
        if not (phrases := list(candidates(verb).values())):
            return []
        matrix = self.encoder.transform([self.describe(phrase, verb) for phrase in phrases])
        margins, roles = self.identifier.decision_function(matrix), self.classifier.predict(matrix)
        return list(zip(phrases, margins.tolist(), roles.tolist(), strict=True))

    def roles(self, verb: Phrase) -> Roles:
        """The arguments of one verb. Of two that overlap, the surer one stays."""
        chosen: Roles = {}
        for phrase, margin, role in sorted(self.judge(verb), key=lambda verdict: -verdict[1]):
            start, end = phrase.span
            if margin > 0 and all(end <= left or right <= start for left, right in chosen):
                chosen[start, end] = role
        return chosen

    def label(self, tree: Tree) -> dict[int, Roles]:
        """The roles around every predicate of a tree."""
        root = Phrase(tree)
        return {position: self.roles(root.words[position]) for position in predicates(root)}
