"""Drawings of trees: a piece of WordNet's taxonomy, and a parse with its roles."""

from collections.abc import Iterable

from matplotlib.figure import Figure
from nltk.corpus.reader.wordnet import Synset
from nltk.tree import Tree

from lscd.course.lexicon import ancestors, parents
from lscd.course.phrases import Phrase
from lscd.course.propositions import Roles
from lscd.plots.style import BLUE, GREY, INK, ORANGE, canvas, styled

_LETTER = 0.095  # Inches.
_PLATE = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}


@styled
def taxonomy(chosen: Iterable[Synset]) -> Figure:
    """These senses and every concept above them, each below all its parents."""
    chosen = list(chosen)
    concepts = sorted({concept for sense in chosen for concept in ancestors(sense)})
    # A concept with two parents is placed under the deeper one, with a dashed line to the other.
    below: dict[Synset | None, list[Synset]] = {}
    for concept in concepts:
        parent = max(parents(concept), key=Synset.max_depth, default=None)
        below.setdefault(parent, []).append(concept)
    column: dict[Synset | None, float] = {}
    leaves = iter(range(len(concepts)))

    def place(concept: Synset | None) -> float:
        columns = [place(child) for child in below.get(concept, [])] or [next(leaves)]
        column[concept] = (columns[0] + columns[-1]) / 2
        return column[concept]

    place(None)
    columns, levels = next(leaves, len(concepts)), max(c.max_depth() for c in concepts) + 1
    figure, axes = canvas(max(3, 1.9 * columns), 0.42 * levels + 0.2)
    for concept in concepts:
        x, y = column[concept], -concept.max_depth()
        for parent in parents(concept):
            ends = [x, column[parent]], [y + 0.2, -parent.max_depth() - 0.2]
            main = concept in below.get(parent, [])
            axes.plot(*ends, "-" if main else "--", color=GREY if main else BLUE, lw=1)
        look = {"color": ORANGE, "weight": "bold"} if concept in chosen else {"color": INK}
        name = concept.name() if concept in chosen else concept.lemma_names()[0].replace("_", " ")
        axes.text(x, y, name, ha="center", va="center", bbox=_PLATE, **look)
    axes.set(xlim=(-0.6, columns - 0.4), ylim=(0.5 - levels, 0.5))
    axes.set_axis_off()
    return figure


@styled
def parse_tree(tree: Tree, propositions: dict[int, Roles]) -> Figure:
    """A parse, with a row of labelled bars beneath it for each predicate."""
    root, words, edges = Phrase(tree), tree.leaves(), [0.0]
    for word in words:
        edges.append(edges[-1] + _LETTER * max(len(word), 6) + 0.12)

    def at(phrase: Phrase) -> tuple[float, float]:
        if phrase.word:
            return (edges[phrase.span[0]] + edges[phrase.span[1]]) / 2, 1
        xs, ys = zip(*map(at, phrase.children), strict=True)
        return (xs[0] + xs[-1]) / 2, max(ys) + 1

    top, bottom = at(root)[1] + 0.5, -0.5 - 1.2 * len(propositions)
    figure, axes = canvas(edges[-1] + 0.2, 0.36 * (top - bottom) + 0.1)
    for phrase in root:
        x, y = at(phrase)
        axes.text(x, y, phrase.label, ha="center", va="center", color=INK, bbox=_PLATE)
        for child_x, child_y in map(at, phrase.children):
            corners = [x, x, child_x, child_x], [y - 0.25, y - 0.5, y - 0.5, child_y + 0.25]
            axes.plot(*corners, color=GREY, lw=1)
        if phrase.word:
            axes.text(x, 0.2, words[phrase.span[0]], ha="center", va="center", weight="bold")
    for row, (verb, roles) in enumerate(sorted(propositions.items())):
        y = -0.5 - 1.2 * row
        for (start, end), role in {**roles, (verb, verb + 1): "verb"}.items():
            colour = ORANGE if role == "verb" else BLUE
            left, right = edges[start] + 0.07, edges[end] - 0.07
            axes.plot([left, right], [y, y], color=colour, lw=3)
            axes.text(
                (left + right) / 2, y - 0.2, role, ha="center", va="top", color=colour, size=8
            )
    axes.set(xlim=(0, edges[-1]), ylim=(bottom, top))
    axes.set_axis_off()
    return figure
