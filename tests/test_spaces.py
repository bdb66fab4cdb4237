"""Corpus arithmetic, spaces and measures against plain Python and other libraries."""

import numpy as np
import pytest
from scipy import linalg, sparse, spatial, stats
from sklearn.utils.extmath import randomized_svd

from lscd import alignment, measures
from lscd.data import corpus as corpus_module
from lscd.data.builder import corpus_of
from lscd.data.periods import draw_sample, prune
from lscd.spaces.counts import count_space, ppmi_space
from lscd.spaces.injection import inject
from lscd.spaces.reduced import svd_space
from lscd.spaces.sgns import train_sgns


def spelt(words, text):
    return [" ".join(words[text[i]]) for i in range(len(text))]


@pytest.mark.parametrize("seed", range(5))
def test_selecting_and_counting_across_chunks(seed, monkeypatch):
    monkeypatch.setattr(corpus_module, "CHUNK", 7)
    rng = np.random.default_rng(seed)
    lines = [" ".join(rng.choice(list("abcdef"), rng.integers(1, 20))) for _ in range(30)]
    corpus = corpus_of(lines, [])
    order = rng.permutation(30)[:20]
    text = corpus.sentences.select(order)
    assert spelt(corpus.words, text) == [lines[i] for i in order]

    expected = np.zeros((6, 6))
    for sentence in (text[i] for i in range(len(text))):
        for i, word in enumerate(sentence):
            for context in [*sentence[max(0, i - 3) : i], *sentence[i + 1 : i + 4]]:
                expected[word, context] += 1
    assert (count_space(text, 3).toarray() == expected).all()


def test_pruning_is_by_period_and_spares_targets():
    corpus = corpus_of(["a b t", "a b c", "a d"], ["a c", "c a b"])
    periods = prune(corpus, 2, keep=["t"])
    assert spelt(periods.words, periods.old) == ["a b t", "a b"]
    assert spelt(periods.words, periods.new) == ["a c", "c a"]
    assert periods.counts_of("a") == (2, 2)


def test_the_sample_avoids_targets_rare_words_and_the_commonest():
    lines = [f"w{i} w{i}" for i in range(150) for _ in range(200 - i)] + ["rare rare"] * 15
    periods = prune(corpus_of(lines, lines), 1)
    assert draw_sample(periods, ["w120"], 200, 0) == [f"w{i}" for i in range(100, 150) if i != 120]


def test_ppmi_by_hand():
    counts = sparse.csr_array(np.array([[15, 1], [1, 0]], np.float32))
    # Column sums 16 and 1 smooth to 8 and 1.
    expected = [[np.log(15 / 16 * 9 / 8), 0], [np.log(9 / 8), 0]]
    assert ppmi_space(counts).toarray() == pytest.approx(np.array(expected), abs=1e-6)
    assert ppmi_space(counts, shift=2).nnz == 0


def test_svd_spans_the_exact_singular_vectors():
    matrix = np.random.default_rng(0).random((12, 12), np.float32)
    matrix[3] = 0
    ours, exact = svd_space(sparse.csr_array(matrix), 4, 0), np.linalg.svd(matrix)[0][:, :4]
    assert ours @ ours.T == pytest.approx(exact @ exact.T, abs=1e-4)
    assert not ours[3].any()


def test_procrustes_against_scipy():
    old, new = np.random.default_rng(0).normal(size=(2, 40, 5))
    old[0] = 0
    pair = alignment.orthogonal_procrustes(old, new, np.arange(40))
    a, b = (m / np.linalg.norm(m, axis=1, keepdims=True) for m in (old[1:], new))
    a, b = a - a.mean(axis=0), b - b.mean(axis=0)
    assert pair.old[1:] == pytest.approx(a @ linalg.orthogonal_procrustes(a, b[1:])[0])
    assert np.isnan(measures.cosine_distance(pair)[0])


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_cd_and_lnd_against_plain_loops(kind, monkeypatch):
    monkeypatch.setattr(measures, "BATCH", 3)
    old, new = np.random.default_rng(1).random((2, 30, 8))
    new[20:23] = 0
    pair = alignment.already_aligned(kind(old), kind(new), np.arange(10))
    for word in range(10):
        a, b = (
            np.nan_to_num(1 - spatial.distance.cdist(m[[word]], m, "cosine")[0]) for m in (old, new)
        )
        near = list({*a.argsort()[-6:], *b.argsort()[-6:]} - {word, 20, 21, 22})
        lnd, cd = measures.neighbourhood_distance(pair, 6), measures.cosine_distance(pair)
        assert lnd[word] == pytest.approx(spatial.distance.cosine(a[near], b[near]))
        assert cd[word] == pytest.approx(spatial.distance.cosine(old[word], new[word]))


def test_entropy_against_scipy():
    counts = sparse.csr_array(np.array([[3, 1, 0, 4], [0, 2, 0, 0]], np.float32))
    first, lone_context = measures.context_entropy(counts, np.arange(2))
    assert first == pytest.approx(stats.entropy([3, 1, 4]) / np.log(3))
    assert np.isnan(lone_context)


def test_injection_renames_by_id_in_period_1_only():
    corpus = corpus_of(["a a_ a"], ["a b"])
    text = inject(corpus.period(1), corpus.period(2), np.array([0]), 0)
    assert sorted(spelt(np.append(corpus.words, "OLD"), text)) == ["OLD a_ OLD", "a b"]


def test_sgns_reaches_the_end_of_a_very_long_sentence():
    corpus = corpus_of(["a b " * 12_000 + "y z " * 50 + "a b " * 2000], [])
    assert train_sgns(corpus.period(1), 2, 8, 1, 1, 0).context_vectors[corpus.ids["z"]].any()


def test_vector_initialisation_keeps_old_words_and_adds_new_ones():
    corpus = corpus_of(["a b c"] * 50, ["a b d"] * 50)
    first = train_sgns(corpus.period(1), 2, 8, 1, 1, 0)
    second = train_sgns(corpus.period(2), 2, 8, 1, 1, 1, start=first)
    c, d = corpus.ids["c"], corpus.ids["d"]
    assert (second.vectors[c] == first.vectors[c]).all()
    assert second.vectors[d].any() and not first.vectors[d].any()


def test_svd_agrees_with_scikit_learn_across_bands():
    rng = np.random.default_rng(0)
    matrix = sparse.random_array((9000, 3000), density=0.01, dtype=np.float32, rng=rng).tocsr()
    theirs = randomized_svd(matrix, 20, n_iter=5, transpose=False, random_state=3)[0]
    assert np.abs(svd_space(matrix, 20, 3).T @ theirs) == pytest.approx(np.eye(20), abs=0.01)


@pytest.mark.parametrize("rank", [0, 1, 3])
def test_svd_leaves_zeros_beyond_the_rank(rank):
    rng = np.random.default_rng(0)
    matrix = (rng.random((30, rank)) @ rng.random((rank, 30))).astype(np.float32)
    space = svd_space(sparse.csr_array(matrix), 8, 0)
    assert space.T @ space == pytest.approx(np.diag(np.arange(8) < rank) * 1.0, abs=1e-3)
