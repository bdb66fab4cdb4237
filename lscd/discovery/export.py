"""Sampled uses in DWUG's format, which DURel takes for annotation."""

import re
from pathlib import Path

import numpy as np

from lscd.data.corpus import Corpus
from lscd.data.uses import quote, sample_uses
from lscd.output import as_text, file_name, write_text

COLUMNS = "lemma pos date grouping identifier description context indexes_target_token indexes_target_sentence"  # noqa: E501


def uses_file(word: str) -> str:
    return f"data/{file_name(word)}/uses.csv"


def _spaced(text: str) -> str:
    """Excel cuts a .csv at commas and semicolons, so no formula may follow one."""
    return re.sub(r'(?<=[,;])(?="?[-=+@])', " ", re.sub(r"\s", " ", text))


def _cell(text: str) -> str:
    """The format has no quoting, so no cell may hold a tab or open a quotation or a formula."""
    text = _spaced(text)
    return f" {text}" if as_text(text) != text or text.startswith('"') else text


def write_uses(corpus: Corpus, words: list[str], most: int, seed: int, folder: Path) -> None:
    """Up to `most` random uses of each word from each period."""
    ids = np.array([corpus.ids[word] for word in words])
    uses = sample_uses(corpus, corpus.period_counts(), ids, most, seed)
    for i, word in enumerate(words):
        rows = [COLUMNS.split()]
        for position in np.concatenate(uses[i]):
            sentence = int(corpus.sentences.sentence_of(position))
            document, period = corpus.documents[sentence], corpus.periods[sentence]
            year = corpus.years[document] if document >= 0 else np.nan
            left, target, right = quote(corpus, position)
            target, right = _spaced(target), _spaced(right)
            context = _cell(left + target + right)
            end = len(context) - len(right)
            rows.append(
                [
                    _cell(word),
                    " ",
                    " " if np.isnan(year) else f"{year:.0f}",
                    str(period),
                    f"use-{position}",
                    _cell(corpus.source(sentence)),
                    context,
                    f"{end - len(target)}:{end}",
                    f"0:{len(context)}",
                ]
            )
        write_text("".join("\t".join(row) + "\n" for row in rows), folder / uses_file(word))
