"""A probabilistic grammar read off a treebank, and the CKY algorithm that parses with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from nltk.corpus import wordnet as wn
from nltk.tokenize import NLTKWordTokenizer
from nltk.tree import Tree

from lscd.course.lexicon import PARTS_OF_SPEECH
from lscd.errors import LscdError

MAX_WORDS = 40  # Time grows with the cube of the length.


def tokenise(sentence: str) -> list[str]:
    """A typed sentence as the treebank would write it, with its full stop."""
    plain = sentence.translate(str.maketrans("’“”", '\'""'))
    words = NLTKWordTokenizer().tokenize(plain, convert_parentheses=True)
    if not any(map(str.isalpha, sentence)):
        raise LscdError("Type an English sentence, such as 'Jane broke the window.'")
    return words if words[-1] in (".", "?", "!", "''") else [*words, "."]


def binarised(tree: Tree) -> Tree:
    """A copy in which each phrase has two parts, and each label also names its parent's."""
    tree = tree.copy(deep=True)
    for phrase in tree.subtrees():  # A verb phrase is marked as finite, infinitive or participle.
        if phrase.label() == "VP" and isinstance(phrase[0][0], str):
            tag = phrase[0].label()
            phrase.set_label("VP~" + ("VBF" if tag in ("VBD", "VBZ", "VBP", "MD") else tag))
    tree.collapse_unary(collapsePOS=True, collapseRoot=True)
    for phrase in tree.subtrees(lambda phrase: len(phrase) > 1):
        parent = phrase.label().split("^")[0].split("+")[-1].split("~")[0]
        for child in phrase:
            child.set_label(f"{child.label()}^{parent}")
    tree.chomsky_normal_form(horzMarkov=1)
    return tree


def _restored(symbol: str, children: list[Tree] | list[str]) -> list[Tree]:
    """The phrases that one node of a binarised tree stands for."""
    if "|" not in symbol:
        for label in reversed(symbol.split("^")[0].split("+")):
            children = [Tree(label.split("~")[0], children)]
    return children


def _looks(word: str) -> list[str]:
    """Ever finer descriptions of a word, for guessing the tag of a rare one."""
    shape = "0" if any(map(str.isdigit, word)) else "A" if word[0].isupper() else "a"
    kinds = "".join(pos for pos in PARTS_OF_SPEECH if wn.morphy(word.lower(), pos))
    ending = next((end for end in ("ing", "ed", "ly", "s") if word.endswith(end)), "")
    inflected = wn.morphy(word.lower(), "v") not in (None, word.lower())
    return [f"{shape} {ending}", f"{shape} {ending} {kinds} {inflected}"]


class Parser:
    """Rules and words counted from trees."""

    def __init__(self, trees: Iterable[Tree]) -> None:
        trees = list(trees)
        self._learn_words(Counter(token for tree in trees for token in tree.pos()))
        binary = [binarised(tree) for tree in trees]
        nodes = [node for tree in binary for node in tree.subtrees()]
        totals = Counter(node.label() for node in nodes)
        self.symbols = sorted(totals)
        number = {symbol: index for index, symbol in enumerate(self.symbols)}
        self.rules = Counter(
            (node.label(), node[0].label(), node[1].label()) for node in nodes if len(node) == 2
        )
        rules = sorted(self.rules)
        self.parent, self.left, self.right = np.array([[number[s] for s in r] for r in rules]).T
        self.weights = np.log([self.rules[rule] / totals[rule[0]] for rule in rules])
        self.roots = {
            number[symbol]: np.log(count / len(trees))
            for symbol, count in Counter(tree.label() for tree in binary).items()
        }
        lexical = sorted({node.label() for node in nodes if len(node) == 1})
        self.lexical = [number[symbol] for symbol in lexical]
        self.lexical_tags = [self.tags.index(s.split("^")[0].split("+")[-1]) for s in lexical]

    def _learn_words(self, tokens: Counter[tuple[str, str]]) -> None:
        self.tags = sorted({tag for _, tag in tokens})
        seen: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(self.tags)))
        for (word, tag), count in tokens.items():
            seen[word][self.tags.index(tag)] += count
        self.tag_counts = np.sum(list(seen.values()), axis=0)
        for word, counts in list(seen.items()):
            for look in _looks(word) if counts.sum() <= 5 else []:
                seen[look] += counts
        self.seen = dict(seen)

    def _word_scores(self, word: str, first: bool) -> np.ndarray:
        """log P(word | tag) for each tag, up to a constant, by Bayes' rule."""
        if first and word.lower() in self.seen:  # The capital may only mark the sentence's start.
            word = word.lower()
        chances = prior = self.tag_counts / self.tag_counts.sum()
        for evidence in [*_looks(word), word]:
            counts = self.seen.get(evidence, 0) + chances
            chances = counts / counts.sum()
        return np.log(chances / prior)

    def _rule_scores(self, chart: np.ndarray, start: int, end: int) -> np.ndarray:
        """For each place to cut a span and each rule, the score of building the span that way."""
        left, right = chart[start, start + 1 : end], chart[start + 1 : end, end]
        return left[:, self.left] + right[:, self.right] + self.weights

    def parse(self, words: Sequence[str]) -> Tree:
        """The most probable tree. `chart[i, j, s]` is the best score of words i to j as an s."""
        if len(words) > MAX_WORDS:
            raise LscdError(f"That is {len(words)} tokens; the parser takes up to {MAX_WORDS}.")
        size = len(words)
        chart = np.full((size, size + 1, len(self.symbols)), -np.inf)
        for i, word in enumerate(words):
            chart[i, i + 1, self.lexical] = self._word_scores(word, i == 0)[self.lexical_tags]
        for width in range(2, size + 1):
            for start in range(size - width + 1):
                best = self._rule_scores(chart, start, start + width).max(axis=0)
                np.maximum.at(chart[start, start + width], self.parent, best)
        root = max(self.roots, key=lambda symbol: chart[0, size, symbol] + self.roots[symbol])
        if chart[0, size, root] == -np.inf:
            raise LscdError("The grammar has no parse for this. Try a plain, complete sentence.")
        return self._best_tree(chart, words, 0, size, root)[0]

    def _best_tree(
        self, chart: np.ndarray, words: Sequence[str], start: int, end: int, symbol: int
    ) -> list[Tree]:
        if end - start == 1:
            return _restored(self.symbols[symbol], [words[start]])
        scores = np.where(self.parent == symbol, self._rule_scores(chart, start, end), -np.inf)
        cut, rule = divmod(int(scores.argmax()), len(self.parent))
        left = self._best_tree(chart, words, start, start + 1 + cut, self.left[rule])
        right = self._best_tree(chart, words, start + 1 + cut, end, self.right[rule])
        return _restored(self.symbols[symbol], left + right)
