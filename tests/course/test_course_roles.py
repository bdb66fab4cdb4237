"""Role labelling and parsing, against trees worked by hand and against NLTK."""

import pytest
from nltk import Nonterminal, ViterbiParser, induce_pcfg
from nltk.corpus import propbank
from nltk.tree import Tree

from lscd import LscdError
from lscd.course.arguments import basic_features, candidates, predicates, voice
from lscd.course.parser import Parser, binarised, tokenise
from lscd.course.phrases import Phrase
from lscd.course.propositions import bare, read_sentences, split
from lscd.course.role_scores import scores, whole_roles

PASSIVE = Tree.fromstring(
    "(S (NP (DT The) (NN window)) (VP (VBD was) (VP (VBN broken) (PP (IN by) (NP (NNP Jane)))))"
    " (. .))"
)
SEEING = "(S (NP (PRP we)) (VP (VBD saw) {}))"
STARS, LENS = "(NP (NNS stars))", "(PP (IN with) (NP (NNS lenses)))"
BY_LENS = Tree.fromstring(SEEING.format(f"{STARS} {LENS}"))
HAVING_LENS = Tree.fromstring(SEEING.format(f"(NP {STARS} {LENS})"))


@pytest.fixture(scope="module")
def sentences(corpora):
    return read_sentences()


def test_bare_trees_give_nothing_away():
    tree = Tree.fromstring("(S (NP-SBJ-1 (PRP It)) (VP (VBN broken) (NP (-NONE- *-1))))")
    assert bare(tree) == Tree.fromstring("(S (NP (PRP It)) (VP (VBN broken)))")


def test_pruning_and_features_by_hand(corpora):
    root = Phrase(PASSIVE)
    assert predicates(root) == [3]
    found = candidates(root.words[3])
    assert set(found) == {(0, 2), (2, 3), (4, 6), (4, 5), (5, 6)}
    assert basic_features(found[0, 2], root.words[3]) == {
        "verb": "break",
        "phrase": "NP",
        "path": "NP↑S↓VP↓VP↓V",
        "side": "before",
        "voice": "passive",
        "head": "window",
        "head tag": "NN",
        "frame": "PP",
    }


def test_a_perfect_is_active():
    tree = Tree.fromstring("(S (NP (PRP It)) (VP (VBZ has) (VP (VBN broken))))")
    assert voice(Phrase(tree).words[2]) == "active"


def test_scores_by_hand():
    assert scores([("ab", "a"), ("cd", "cdefg")]) == pytest.approx(
        {"precision": 3 / 4, "recall": 3 / 6, "F1": 3 / 5}
    )
    assert not whole_roles({(0, 2): "ARG1"}) & whole_roles({(0, 2): "ARG1", (5, 7): "ARG1"})


def test_spans_hold_the_words_that_nltk_selects(sentences):
    """In this sentence an empty element comes before the verb."""
    instance = next(
        i for i in propbank.instances() if (i.fileid, i.roleset) == ("wsj_0004.mrg", "pour.01")
    )
    sentence = [s for s in sentences if s.file == 4][instance.sentnum]
    words = sentence.tree.leaves()
    roles = sentence.propositions[words.index("pour")]
    ours = {role: words[start:end] for (start, end), role in roles.items()}
    (_, _), (theme, _), (goal, _) = instance.arguments
    assert words.index("pour") < instance.wordnum
    assert ours["ARG1"] == theme.select(instance.tree).leaves()
    assert ours["ARG3"] == goal.select(instance.tree).leaves()
    assert ours["ARG0"] == ["investors"]


def test_no_file_is_in_both_parts(sentences):
    training, test = split(sentences)
    assert len(training) + len(test) == len(sentences) == 3914
    assert not {s.file for s in training} & {s.file for s in test}


@pytest.mark.parametrize(("usual", "rare"), [(BY_LENS, HAVING_LENS), (HAVING_LENS, BY_LENS)])
def test_the_parser_picks_the_likelier_tree_as_nltk_does(corpora, usual, rare):
    trees = [usual] * 30 + [rare] * 10
    rules = [rule for tree in trees for rule in binarised(tree).productions()]
    theirs = next(ViterbiParser(induce_pcfg(Nonterminal("S"), rules)).parse(usual.leaves()))
    ours = Parser(trees).parse(usual.leaves())
    assert ours == usual
    assert binarised(ours) == Tree.convert(theirs)


def test_sentences_that_cannot_be_parsed(corpora):
    parser = Parser([PASSIVE])
    assert parser.parse(tokenise("The door was opened by James")).pos()[3] == ("opened", "VBN")
    for sentence, message in {"": "Type an", "window": "no parse", "a " * 50: "up to 40"}.items():
        with pytest.raises(LscdError, match=message):
            parser.parse(tokenise(sentence))
