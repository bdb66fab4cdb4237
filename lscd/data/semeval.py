"""Folders in the layout of SemEval-2020 Task 1."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from math import isfinite, nan
from pathlib import Path

import numpy as np
import pandas as pd

from lscd.cache import Step, require_room
from lscd.data.builder import CorpusBuilder
from lscd.data.corpus import Corpus
from lscd.data.dataset import Dataset
from lscd.data.files import read_lines, read_rows, read_targets, visible_files
from lscd.errors import LscdError, a_few
from lscd.limits import LONGEST_LINE, reading_need


def is_semeval(folder: Path) -> bool:
    return (folder / "corpus1").is_dir() or (folder / "corpus2").is_dir()


def open_semeval(folder: Path) -> Dataset:
    """Check a folder's layout, targets and gold; the text itself is read later."""
    lemmas, tokens = [], []
    for part in (folder / "corpus1", folder / "corpus2"):
        if not part.is_dir():
            raise LscdError(f"{folder} is not in SemEval layout: it has no folder {part.name}.")
        # The task's trial data has no lemma/ level.
        lemma_folder = part / "lemma" if (part / "lemma").is_dir() else part
        lemmas.append(visible_files(lemma_folder))
        tokens.append(visible_files(part / "token") if (part / "token").is_dir() else [])
        if not lemmas[-1]:
            raise LscdError(f"{lemma_folder} is empty: it holds no text files.")

    folder = folder.resolve()
    lists = (folder / "targets.txt", folder.parent.parent / "targets" / f"{folder.name}.txt")
    target_files = [path for path in lists if path.is_file()][:1]
    targets = read_targets(target_files[0]) if target_files else []
    truth = [path for kind in ("binary", "graded") for path in folder.glob(f"truth/{kind}.txt")]
    gold = pd.concat([_read_truth(path, targets) for path in truth], axis=1) if truth else None
    return Dataset(
        name=folder.name,
        description="A folder in SemEval layout.",
        corpus=Step(read_corpus, lemmas, tokens),
        targets=targets or ([] if gold is None else list(gold.index)),
        files=[*chain(*lemmas, *tokens), *target_files, *truth],
        gold=gold,
    )


def read_corpus(lemmas: Sequence[list[Path]], tokens: Sequence[list[Path]]) -> Corpus:
    """Both periods, with `token/` as the original text if it runs line for line with `lemma/`."""
    require_room(reading_need(chain(*lemmas, *tokens)))
    builder = CorpusBuilder()
    same_line_count = all(tokens)
    for period, (lemma_files, token_files) in enumerate(zip(lemmas, tokens, strict=True), 1):
        for line, original in zip_longest(_lines(lemma_files), _lines(token_files)):
            same_line_count &= line is not None and original is not None
            builder.add((line or "").split(), period, (original or "").strip())
    corpus = builder.build()
    return corpus if same_line_count and _parallel(corpus) else replace(corpus, originals=None)


def _lines(files: list[Path]) -> Iterator[str]:
    for path in files:
        for number, line in enumerate(read_lines(path, longest=LONGEST_LINE + 1), 1):
            if len(line) > LONGEST_LINE:
                raise LscdError(
                    f"{path}, line {number}: a sentence may have {LONGEST_LINE:,} characters. Put "
                    "one on each line, or give the two periods as OLD NEW --lemmatised, which cuts "
                    "long lines."
                )
            if line.strip():
                yield line


def _parallel(corpus: Corpus) -> bool:
    """Long lemma lines go with long originals, unless the two were shuffled apart."""
    if corpus.originals is None:
        return False
    lengths = pd.DataFrame({0: corpus.sentences.lengths, 1: np.diff(corpus.originals.offsets)})
    return bool((lengths.groupby(corpus.periods).corr("spearman")[0].dropna() > 0.7).all())


def _read_truth(path: Path, targets: list[str]) -> pd.Series:
    values: dict[str, float] = {}
    for number, cells in read_rows(path):
        word, text = cells[0], cells[-1]
        try:
            value = float(text.replace(",", "."))
        except ValueError:
            value = nan
        if len(cells) < 2 or not (value in (0, 1) if path.stem == "binary" else isfinite(value)):
            wanted = "0 or 1" if path.stem == "binary" else "a number"
            raise LscdError(
                f"{path}, line {number}: expected a word and {wanted}, not {' '.join(cells)!r}."
            )
        if values.setdefault(word, value) != value:
            raise LscdError(f"{path}, line {number}: {word!r} has two different values.")

    targets = targets or list(values)
    strays = {
        "no gold for": [word for word in targets if word not in values],
        "not targets": sorted(values.keys() - set(targets)),
    }
    if problems := [f"{label}: {a_few(words)}" for label, words in strays.items() if words]:
        raise LscdError(f"{path} does not match the targets ({'; '.join(problems)}).")
    return pd.Series(values, name=path.stem).loc[targets]
