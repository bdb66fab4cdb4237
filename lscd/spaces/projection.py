"""A linear map that stretches the directions in which senses differ, learnt once from SemCor.

`python -m lscd.spaces.projection FOLDER` learns it anew from NLTK's `semcor` folder.
"""

import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import scipy.linalg

from lscd.settings import Settings
from lscd.spaces.encoder import WIDTH, Use, load_encoder

STORED = Path(__file__).with_name("semcor_projection.npy")
RANK = 384
WORD_CLASSES = "123"  # The first digit of a sense key: noun, verb, adjective.
FEWEST_USES, MOST_USES, MOST_SENSES, TRAINING_USES = 3, 6, 4, 12_000


@cache
def projection_for(encoder: str) -> np.ndarray | None:
    """The map belongs to the default encoder; another one's dimensions mean something else."""
    is_default = encoder in (Settings.encoder, Settings.encoder.split("/")[-1])
    return np.load(STORED).astype(np.float32) if is_default else None


def learn_projection(vectors: np.ndarray, words: np.ndarray, senses: np.ndarray) -> np.ndarray:
    """Discriminant analysis: variance between a word's senses, over variance within a sense."""
    vectors = (vectors - vectors.mean(axis=0)) / vectors.std(axis=0)
    word_means, sense_means = (
        pd.DataFrame(vectors).groupby(labels).transform("mean").to_numpy(float)
        for labels in (words, senses)
    )
    within = np.cov(vectors - sense_means, rowvar=False)
    within += np.eye(len(within)) * within.trace() / len(within)  # Shrunk, against overfitting.
    gains, axes = scipy.linalg.eigh(np.cov(sense_means - word_means, rowvar=False), within)
    return (axes * np.sqrt(np.maximum(gains, 0)))[:, -RANK:]


def tagged_uses(folder: Path) -> pd.DataFrame:
    """A few uses of each sense, for words with senses in several of WordNet's broad classes."""
    found: dict[str, dict[str, list[Use]]] = defaultdict(lambda: defaultdict(list))
    for path in sorted(folder.glob("brown*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            forms = [(token.text or "").replace("_", " ") for token in sentence]
            for i, token in enumerate(sentence):
                lemma, key = token.get("lemma", ""), token.get("lexsn", ";")
                if (
                    lemma.isalpha()
                    and key[0] in WORD_CLASSES
                    and ";" not in key
                    and not token.get("pn")
                ):
                    left, right = forms[max(i - WIDTH, 0) : i], forms[i + 1 : i + 1 + WIDTH]
                    use = " ".join(left), lemma, " ".join(["", *right])
                    found[f"{lemma}%{key[0]}"][key].append(use)
    rng, rows = np.random.default_rng(0), []
    for word in rng.permutation(list(found)):
        senses = {key: uses for key, uses in found[word].items() if len(uses) >= FEWEST_USES}
        if len({key.split(":")[1] for key in senses}) > 1:
            for key in sorted(senses, key=lambda key: -len(senses[key]))[:MOST_SENSES]:
                drawn = rng.permutation(len(senses[key]))[:MOST_USES]
                rows += [(word, word + key, senses[key][i]) for i in drawn]
    return pd.DataFrame(rows[:TRAINING_USES], columns=["word", "sense", "use"])


if __name__ == "__main__":
    tagged = tagged_uses(Path(sys.argv[1]))
    encoded = load_encoder(Settings.encoder).encode(list(tagged.use))
    learnt = learn_projection(encoded, tagged.word.to_numpy(), tagged.sense.to_numpy())
    np.save(STORED, learnt.astype(np.float16))
