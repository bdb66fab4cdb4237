"""What VerbNet, PropBank and FrameNet say about a verb, as tables."""

import re

import pandas as pd
from nltk.corpus import framenet, propbank, verbnet

from lscd.errors import LscdError

# The labels under which VerbNet 2.1 files each construction.
CONSTRUCTIONS = {
    "inchoative": "Inchoative",
    "middle": "Middle Construction",
    "conative": "Conative",
    "dative": "Dative",
}


def _lineage(verb_class: str) -> list[str]:
    """A class and those that it inherits from: give-13.1-1 is part of give-13.1."""
    number, *branches = verbnet.shortid(verb_class).split("-")
    return [verbnet.longid("-".join([number, *branches[:i]])) for i in range(len(branches) + 1)]


def members(verb_class: str) -> list[str]:
    """The verbs of a class and of its subclasses."""
    return [member.get("name") for member in verbnet.vnclass(verb_class).iter("MEMBER")]


def class_frames(verb_class: str) -> pd.DataFrame:
    """The constructions that the verbs of a class allow, and where each puts the roles."""
    rows = [
        (
            ", ".join(filter(None, frame["description"].values())),
            " ".join(part["modifiers"]["value"] or part["pos_tag"] for part in frame["syntax"]),
            frame["example"],
        )
        for name in _lineage(verb_class)
        for frame in verbnet.frames(name)
    ]
    return pd.DataFrame(rows, columns=["construction", "pattern", "example"])


def alternations(verb_class: str) -> dict[str, bool]:
    """Which of four telling constructions a class allows."""
    listed = {part for label in class_frames(verb_class).construction for part in label.split(", ")}
    return {name: label in listed for name, label in CONSTRUCTIONS.items()}


def _table(rows: list[tuple[str, ...]], columns: list[str], absent: str) -> pd.DataFrame:
    if not rows:
        raise LscdError(f"{absent}. Give a verb in its dictionary form, such as 'break'.")
    return pd.DataFrame(rows, columns=columns).set_index(columns[0])


def verb_classes(verb: str) -> pd.DataFrame:
    """The VerbNet classes of a verb, their thematic roles and some of their members."""
    rows: list[tuple[str, ...]] = [
        (
            name,
            ", ".join(role["type"] for c in _lineage(name) for role in verbnet.themroles(c)),
            ", ".join(members(name)[:6]),
        )
        for name in verbnet.classids(lemma=verb)
    ]
    return _table(rows, ["class", "roles", "some members"], f"VerbNet has no {verb!r}")


def role_sets(verb: str) -> pd.DataFrame:
    """The senses that PropBank gives a verb, and what the numbered roles mean in each."""
    known = f"frames/{verb}.xml" in propbank.fileids()
    rows: list[tuple[str, ...]] = [
        (
            sense.get("id"),
            sense.get("name"),
            "; ".join(f"ARG{r.get('n')}: {r.get('descr')}" for r in sense.findall("roles/role")),
        )
        for sense in (propbank.rolesets(verb) if known else [])
    ]
    return _table(rows, ["role set", "meaning", "roles"], f"PropBank has no {verb!r}")


def evoked_frames(word: str) -> pd.DataFrame:
    """The FrameNet frames that a word evokes, their core roles and the words that share them."""
    frames = {unit.frame.name: unit.frame for unit in framenet.lus(rf"^{re.escape(word)}\.\w+$")}
    rows: list[tuple[str, ...]] = [
        (
            name,
            ", ".join(role for role, element in frame.FE.items() if element.coreType == "Core"),
            ", ".join(list(frame.lexUnit)[:8]),
        )
        for name, frame in sorted(frames.items())
    ]
    return _table(rows, ["frame", "core roles", "some words"], f"FrameNet has no {word!r}")
