"""Sentences of lemmas from CoNLL-U, the format of Universal Dependencies."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from lscd.data.files import read_lines
from lscd.data.text import Sentence
from lscd.data.tokens import is_wordlike
from lscd.errors import LscdError


def read_conllu(path: Path) -> Iterator[tuple[str, str, Sentence]]:
    """Each sentence, after the id (`# newdoc`) and date (`# date`, `# year`) of its document."""
    document = date = text = ""
    just_dated = False
    forms: list[str] = []
    lemmas: list[str] = []
    for number, line in enumerate(chain(read_lines(path), [""]), 1):
        if line.startswith("#"):
            key, _, value = (part.strip() for part in line[1:].partition("="))
            if key.startswith("newdoc"):
                document, date = value or f"line {number}", date * just_dated
            elif key.lower() in ("date", "year"):
                date, just_dated = value, True
            elif key == "text":
                text = value
        elif line.strip():
            fields = line.split("\t")
            if len(fields) < 3:
                raise LscdError(f"{path}, line {number}: expected CoNLL-U's tab-separated fields.")
            if fields[0].isdigit():  # Not a range such as 1-2, nor an empty node such as 1.1.
                forms.append(fields[1])
                lemmas.append("_".join((fields[1] if fields[2] == "_" else fields[2]).split()))
        elif forms:
            yield document, date, Sentence([*filter(is_wordlike, lemmas)], text or " ".join(forms))
            forms, lemmas, text, just_dated = [], [], "", False
