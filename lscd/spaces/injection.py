"""Word injection: both periods as one text, in which some words keep their period apart."""

import numpy as np

from lscd.data.corpus import Sentences, join


def inject(old: Sentences, new: Sentences, words: np.ndarray, seed: int) -> Sentences:
    """Rename `words` in period 1, to ids after the vocabulary's last, then join and shuffle."""
    size = old.vocabulary_size + len(words)
    new_ids = np.arange(old.vocabulary_size)
    new_ids[words] = np.arange(old.vocabulary_size, size)
    both = join([old.recode(new_ids, size), new], size)
    return both.select(np.random.default_rng(seed).permutation(len(both)))
