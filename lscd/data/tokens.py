"""What counts as a word in raw text."""

import unicodedata

import regex

# A soft hyphen stands where a word was broken at the end of a line.
SOFT_HYPHEN = "\u00ad"
WORD = regex.compile(
    r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"
    r"(?:(?:[-'’\u00ad\u200c\u200d]|(?<=\d)[.,:](?=\d))[\p{L}\p{M}\p{N}]+)*"
)
_TAG = regex.compile(r"(?<=.)(?:_[a-z]{1,4}|#\d+)$")
# What Unicode's compatibility forms leave undone: the apostrophe, r rotunda, the e above a vowel.
_PRINTERS_FORMS = str.maketrans({"’": "'", "ꝛ": "r", "\u0364": "\u0308", SOFT_HYPHEN: ""})


def plain(form: str) -> str:
    """Without long s, ligatures and other accidents of print."""
    return (
        form if form.isascii() else unicodedata.normalize("NFKC", form.translate(_PRINTERS_FORMS))
    )


def is_wordlike(token: str) -> bool:
    """False for punctuation."""
    return any(map(str.isalnum, token))


def untagged(lemma: str) -> str:
    """A lemma without the part of speech or homonym number of `plane_nn` and `volo#2`."""
    return _TAG.sub("", lemma)
