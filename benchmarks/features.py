"""Each feature as a command, as a Python call and as a notebook: the arguments to `python`."""

import json

from lscd.reporting.execute import numbered_notebooks

# A word with thousands of uses, and one with tens of thousands.
WORDS = {"sotu": ("peace", "to"), "latinise": ("pax", "ab")}
OUT = "out"
TABLE = "sotu.csv"


def detections(corpus, contextual):
    """The source and options of each way to call `detect`."""
    found = {method: (corpus, {"method": method}) for method in ("jct", "calibrated")}
    found["whole vocabulary"] = corpus, {"discover": True}
    if contextual:
        found["contextual"] = corpus, {"method": "contextual"}
    if corpus == "sotu":
        found["whole vocabulary, from CSV"] = TABLE, {"split": 1900, "language": "en"}
    return found


def command(*arguments, **options):
    flags = (
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in options.items()
    )
    return ["-m", "lscd", *map(str, arguments), *flags]


def commands(corpus, contextual):
    word, frequent = WORDS[corpus]
    for name, (source, options) in detections(corpus, contextual).items():
        yield name, command("detect", source, out=OUT, **options)
    yield "evidence", command("evidence", corpus, word)
    yield "export", command("export", corpus, word, out=OUT)
    yield "senses", command("senses", corpus, word, out=OUT)
    yield "senses, a very frequent word", command("senses", corpus, frequent, out=OUT)


def call(statement, before=""):
    """Only the statement is timed."""
    lines = "import time", "from lscd import detect, track_senses", before, "t = time.time()"
    return ["-c", "\n".join([*lines, statement, "print('took', time.time() - t)"])]


def calls(corpus, contextual):
    word, frequent = WORDS[corpus]
    for name, (source, options) in detections(corpus, contextual).items():
        yield name, call(f"detect({source!r}, out={OUT!r}, **{options})")
    found = f"found = detect({corpus!r}, out={OUT!r})"
    yield "evidence", call(f"found.evidence({word!r})", found)
    yield "export", call(f"found.export_uses({word!r}, '{OUT}/uses')", found)
    yield "senses", call(f"track_senses({corpus!r}, [{word!r}], out={OUT!r})")
    yield (
        "senses, a very frequent word",
        call(f"track_senses({corpus!r}, [{frequent!r}], out={OUT!r})"),
    )


def notebooks(corpus, contextual):
    for path in numbered_notebooks(contextual):
        options = "-y", json.dumps({"dataset": corpus}), "--no-progress-bar", "--log-level=ERROR"
        yield path.stem, ["-m", "papermill", str(path), "out.ipynb", *options]
