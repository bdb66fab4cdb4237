"""A simulated corpus pair in SemEval layout, of any size, whose vocabulary grows as real text's.

Word ranks follow Zipf's law up to `CORE` and a steeper power law beyond, so new words never stop
coming (Heaps' law). Each sentence has a topic. Half of the targets change theirs in period 2.
"""

import gzip
import os
import sys
from pathlib import Path

import numpy as np

CORE, TAIL_EXPONENT, OFFSET = 8_000, 1.55, 2.0
FUNCTION_WORDS, TOPICS, ON_TOPIC, SENTENCE = 200, 50, 0.4, 20
SYLLABLES = np.array([list((c + v).encode()) for c in "bcdfghklmnprstvz" for v in "aeiou"], "u1")
RANKS = len(SYLLABLES) ** 4
TARGETS = np.geomspace(500, 20_000, 40).astype(int)
CHANGED = TARGETS[::2]
BATCH = 50_000  # Sentences.


def draw_ranks(count, rng):
    """By inverting the distribution function, whose two pieces meet at `CORE`."""
    head, power = np.log(CORE / OFFSET), TAIL_EXPONENT - 1
    mass = rng.random(count) * (head + (1 - (CORE / (RANKS - TOPICS)) ** power) / power)
    tail = CORE * (1 - power * np.maximum(mass - head, 0)) ** (-1 / power)
    return (np.where(mass < head, OFFSET * np.exp(mass), tail) - OFFSET).astype(np.int64)


def spell(ranks):
    """Four syllables and a space for each rank; zeros shorten the function words to two."""
    scrambled = ranks * 25_314_673 % RANKS  # One to one, so that neighbours do not look alike.
    letters = np.full((len(ranks), 9), ord(" "), np.uint8)
    for place in range(4):
        scrambled, digit = np.divmod(scrambled, len(SYLLABLES))
        letters[:, 2 * place : 2 * place + 2] = SYLLABLES[digit]
    letters[ranks < FUNCTION_WORDS, 4:8] = 0
    return letters


def sentences(count, period, rng):
    lengths = 2 + rng.negative_binomial(3, 3 / (1 + SENTENCE), count)
    ranks, topics = draw_ranks(lengths.sum(), rng), rng.integers(TOPICS, size=count)
    topical = (ranks >= FUNCTION_WORDS) & (rng.random(len(ranks)) < ON_TOPIC)
    ranks += topical * (np.repeat(topics, lengths) - ranks % TOPICS)
    if period == 2:  # A changed word swaps its uses with the word of the next topic.
        ranks += np.isin(ranks, CHANGED).astype(int) - np.isin(ranks, CHANGED + 1)
    letters = spell(ranks)
    letters[np.cumsum(lengths) - 1, -1] = ord("\n")
    return letters[letters > 0].tobytes()


def generate(folder, tokens, seed=0):
    """About `tokens` tokens, half in each period, and a `token/` copy as in the official sets."""
    rng, count = np.random.default_rng(seed), tokens // (2 * SENTENCE)
    for period in (1, 2):
        lemmas, originals = (folder / f"corpus{period}" / k / "text.gz" for k in ("lemma", "token"))
        for path in (lemmas, originals):
            path.parent.mkdir(parents=True)
        with gzip.open(lemmas, "wb", compresslevel=1) as file:
            for done in range(0, count, BATCH):
                file.write(sentences(min(BATCH, count - done), period, rng))
        os.link(lemmas, originals)
    words = spell(TARGETS).tobytes().decode().split()
    truth = (f"{word}\t{int(rank in CHANGED)}\n" for word, rank in zip(words, TARGETS, strict=True))
    (folder / "targets.txt").write_text("\n".join(words))
    (folder / "truth").mkdir()
    (folder / "truth" / "binary.txt").write_text("".join(truth))


if __name__ == "__main__":
    generate(Path(sys.argv[1]), int(sys.argv[2]))
