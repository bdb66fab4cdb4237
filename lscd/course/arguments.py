"""From a tree to predicates, their candidate arguments, and the features of each candidate."""

from lscd.course.lexicon import base_form
from lscd.course.phrases import Phrase
from lscd.course.propositions import Span

_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m"}


def predicates(root: Phrase) -> list[int]:
    """The positions of the verbs, except auxiliaries and *be*, which this PropBank leaves out."""
    return [
        position
        for position, word in enumerate(root.words)
        if word.label.startswith("VB")
        and word.word not in _BE
        and not any(s.label == "VP" and s.span > word.span for s in word.sisters)
    ]


def candidates(verb: Phrase) -> dict[Span, Phrase]:
    """The sisters of the verb and of each phrase above it, and the parts of some of those."""
    found = {}
    for ancestor in verb.upward:
        for sister in ancestor.sisters:
            for part in sister.children if sister.label == "PP" else []:
                found[part.span] = part
            found[sister.span] = sister
    return found


def path(phrase: Phrase, verb: Phrase) -> str:
    """The way through the tree from a phrase up, and then down to the verb."""
    top = next(above for above in phrase.upward if above in verb.upward)
    up = phrase.upward[: phrase.upward.index(top) + 1]
    down = verb.upward[1 : verb.upward.index(top)][::-1]
    return "↑".join(p.label for p in up) + "".join(f"↓{p.label}" for p in down) + "↓V"


def voice(verb: Phrase) -> str:
    """A past participle is passive unless the nearest verb before it is *have*."""
    earlier = (s for above in verb.upward[:3] for s in above.sisters[::-1] if s.span < verb.span)
    auxiliary = next((s.word for s in earlier if s.label.startswith("VB") and s.word), "")
    perfect = auxiliary in ("have", "has", "had", "having", "'ve", "'d")
    return "passive" if verb.label == "VBN" and not perfect else "active"


def basic_features(phrase: Phrase, verb: Phrase) -> dict[str, str]:
    """The classic description of a candidate (Gildea and Jurafsky 2002)."""
    return {
        "verb": base_form(verb.word, "v"),
        "phrase": phrase.label,
        "path": path(phrase, verb),
        "side": "before" if phrase.span < verb.span else "after",
        "voice": voice(verb),
        "head": phrase.head.word,
        "head tag": phrase.head.label,
        "frame": " ".join(s.label for s in verb.sisters if s.span > verb.span),
    }


def _surroundings(phrase: Phrase, verb: Phrase) -> dict[str, str]:
    inner = phrase.children[-1].head if phrase.label in ("PP", "SBAR") else phrase.head
    left, right = sorted([phrase.span, verb.span])
    between = verb.upward[-1].words[left[1] : right[0]]
    rivals = [s for above in verb.upward for s in above.sisters if left < s.span < right]
    before = [s.label for s in phrase.sisters if s.span < phrase.span]
    after = [s.label for s in phrase.sisters if s.span > phrase.span]
    return {
        "first": phrase.words[0].word,
        "first tag": phrase.words[0].label,
        "last": phrase.words[-1].word,
        "inner": inner.word,
        "inner tag": inner.label,
        "shape": " ".join(child.label for child in phrase.children),
        "left": "".join(before[-1:]),
        "right": "".join(after[:1]),
        "parent head": phrase.upward[1].head.word,
        "verb tag": verb.label,
        "particle": "".join(s.head.word for s in verb.sisters if s.label == "PRT"),
        "distance": str(len(between).bit_length()),
        "noun phrases between": str(sum(s.label == "NP" for s in rivals)),
        "subject between": str(any(s.label == "NP" and s.upward[1].label == "S" for s in rivals)),
        "clauses": str(path(phrase, verb).count("↓S")),
    }


# A linear model cannot multiply features, so the products that matter are spelt out.
_PRODUCTS = [
    ("verb", "phrase", "side", "voice"),
    ("verb", "path"),
    ("verb", "head"),
    ("verb", "first"),
    ("verb", "frame", "side", "noun phrases between"),
    ("verb", "particle", "phrase", "side"),
    ("side", "voice", "phrase"),
    ("side", "voice", "frame", "phrase"),
    ("side", "voice", "first"),
    ("side", "phrase", "subject between", "clauses"),
    ("side", "phrase", "noun phrases between"),
    ("path", "voice"),
    ("path", "verb tag", "subject between"),
    ("path", "parent head"),
    ("path", "first"),
    ("head", "inner"),
    ("head", "inner tag"),
]


def features(phrase: Phrase, verb: Phrase) -> dict[str, str]:
    """The classic features, the phrase's edges and neighbours, and products of them."""
    single = basic_features(phrase, verb) | _surroundings(phrase, verb)
    return single | {
        " & ".join(names): " & ".join(map(single.__getitem__, names)) for names in _PRODUCTS
    }
