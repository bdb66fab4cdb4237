"""The gensim floor: the paper's four SGNS trainings and nothing else, on two processes.

It reads the plain text files `1`, `2` and `WI` in the current folder.
"""

from multiprocessing import Pool
from time import perf_counter

from gensim.models import Word2Vec
from threadpoolctl import threadpool_limits

PAPER = {"sg": 1, "vector_size": 300, "window": 4, "negative": 1, "epochs": 5, "sample": 0}


def train(text):
    with threadpool_limits(1):
        model = Word2Vec(corpus_file=text, min_count=1, workers=1, **PAPER)
        if text == "1":  # Vector initialisation goes on from period 1.
            model.build_vocab(corpus_file="2", update=True)
            model.train(corpus_file="2", total_words=model.corpus_total_words, epochs=model.epochs)


if __name__ == "__main__":
    started = perf_counter()
    with Pool(2) as pool:
        pool.map(train, ["WI", "1", "2"], chunksize=1)
    print("took", perf_counter() - started)
