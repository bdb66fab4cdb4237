"""Precision and recall of each stage of role labelling."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import pandas as pd
from nltk.tree import Tree

from lscd.course.arguments import predicates
from lscd.course.labeller import Labeller
from lscd.course.parser import Parser
from lscd.course.phrases import Phrase
from lscd.course.propositions import Roles, Sentence
from lscd.errors import LscdError


def scores(pairs: Iterable[tuple[Iterable[Hashable], Iterable[Hashable]]]) -> dict[str, float]:
    """Precision, recall and F1, over pairs of what was found and what should have been."""
    sets = [(set(found), set(wanted)) for found, wanted in pairs]
    right = sum(len(found & wanted) for found, wanted in sets)
    claimed, true = (sum(len(pair[side]) for pair in sets) for side in (0, 1))
    return {
        "precision": right / max(claimed, 1),
        "recall": right / max(true, 1),
        "F1": 2 * right / max(claimed + true, 1),
    }


def flat(propositions: dict[int, Roles]) -> set[Hashable]:
    """(predicate, span, role) for every argument of a sentence."""
    return {(verb, *argument) for verb, roles in propositions.items() for argument in roles.items()}


def whole_roles(roles: Roles) -> set[Hashable]:
    """Each role with all its phrases as one item, so that a missing piece forfeits the role."""
    spans = defaultdict(set)
    for span, role in roles.items():
        spans[role].add(span)
    return {(role, frozenset(pieces)) for role, pieces in spans.items()}


def stage_scores(labeller: Labeller, sentences: Sequence[Sentence]) -> pd.DataFrame:
    """Each stage on the treebank's own parses. Lost arguments count against every later stage."""
    stages: dict[str, list[tuple[Iterable[Hashable], Iterable[Hashable]]]] = defaultdict(list)
    for _, tree, propositions in sentences:
        root = Phrase(tree)
        stages["find predicates"].append((predicates(root), propositions))
        for position, gold in propositions.items():
            verb = root.words[position]
            guesses = {phrase.span: role for phrase, _, role in labeller.judge(verb)}
            found = labeller.roles(verb)
            given = {span: guesses[span] for span in gold if span in guesses}
            stages["every phrase"].append(((phrase.span for phrase in root), gold))
            stages["prune"].append((guesses, gold))
            stages["identify"].append((found, gold))
            stages["classify, given the arguments"].append((given.items(), gold.items()))
            stages["identify and classify"].append((found.items(), gold.items()))
            stages["the same, whole roles only"].append((whole_roles(found), whole_roles(gold)))
    table = {stage: scores(pairs) for stage, pairs in stages.items()}
    table["all stages, own predicates"] = scores(
        (flat(labeller.label(s.tree)), flat(s.propositions)) for s in sentences
    )
    return pd.DataFrame(table).T.rename_axis("stage")


def parser_scores(
    labeller: Labeller, parser: Parser, sentences: Sequence[Sentence]
) -> pd.DataFrame:
    """What is lost by starting from the words alone. A sentence without a parse finds nothing."""
    phrases, own, gold = [], [], []
    for _, tree, propositions in sentences:
        try:
            parse = parser.parse(tree.leaves())
            found, roles = _brackets(parse), flat(labeller.label(parse))
        except LscdError:
            found, roles = set(), set()
        phrases.append((found, _brackets(tree)))
        own.append((roles, flat(propositions)))
        gold.append((flat(labeller.label(tree)), flat(propositions)))
    table = {
        "phrases in our parses": scores(phrases),
        "roles from our parses": scores(own),
        "roles from the treebank's parses": scores(gold),
    }
    return pd.DataFrame(table).T.rename_axis("measured")


def _brackets(tree: Tree) -> set[Hashable]:
    return {(phrase.label, phrase.span) for phrase in Phrase(tree) if phrase.children}
