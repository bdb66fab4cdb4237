"""The `lscd` command's arguments. Heavy imports wait for a command, so `--help` is instant."""

import argparse
import gc
import sys
from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any, NoReturn

from lscd.errors import LscdError, did_you_mean
from lscd.settings import DEFAULT_METHOD, METHODS, SENSE_METHODS, Reading, Settings

_DATA = "a known name, a SemEval or DWUG folder, a TOML file, a dated table or folder, or OLD NEW"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, allow_abbrev=False, argument_default=argparse.SUPPRESS)

    def error(self, message: str) -> NoReturn:
        raise LscdError(f"{message} (see `{self.prog} --help`)")

    def add_out(self, default: str) -> None:
        self.add_argument("--out", metavar="DIR", default=default, help=f"default: {default}")

    def add_options(self, settings: Collection[str] | None = None) -> None:
        """Those for reading, and these settings. With all settings come the options on targets."""
        group = self.add_argument_group("reading the text")
        for option in fields(Reading):
            if settings is None or option.name not in ("targets", "discover"):
                group.add_argument(f"--{option.name.replace('_', '-')}", **option.metadata)
        group = self.add_argument_group("settings")
        for setting in fields(Settings):
            if settings is None or setting.name in settings:
                group.add_argument(
                    f"--{setting.name.replace('_', '-')}",
                    type=type(setting.default),
                    metavar={int: "N", float: "X", str: "NAME"}[type(setting.default)],
                    help=f"{setting.metadata['meaning']} (default: {setting.default!r})",
                )


def _parser() -> _Parser:
    parser = _Parser(prog="lscd", description="Find words that changed meaning between periods.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")

    def command(name: str, purpose: str, about_words: bool = False) -> _Parser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.set_defaults(parser=added)
        if about_words:
            added.add_argument("source", metavar="DATA", help=_DATA)
            added.add_argument(
                "words", metavar="WORD", nargs="+", help="a word, or a quoted phrase"
            )
        return added

    detect = command("detect", "score words, and write the tables and report.html")
    detect.add_argument("source", metavar="DATASET", help=_DATA)
    detect.add_argument("new", metavar="NEW", nargs="?", help="the later text, after the earlier")
    detect.add_out("results")
    detect.add_argument("--method", choices=METHODS, help=f"default: {DEFAULT_METHOD}")
    detect.add_options()

    reproduce = command("reproduce", "run the notebooks and write the full report")
    reproduce.add_argument("sources", metavar="DATASET", nargs="*", help="default: sotu planted")
    reproduce.add_out("reports")
    reproduce.add_argument(
        "--contextual", action="store_true", help="add notebook 10 (needs torch)"
    )
    reproduce.add_options()

    evidence = command("evidence", "print words' neighbours, collocates and sentences", True)
    evidence.add_options(("seed", "min_count", "window"))

    export = command("export", "write words' sampled uses in DWUG format, for DURel", True)
    export.add_out("uses")
    export.add_options(("seed", "uses"))

    senses = command("senses", "find words' senses and follow them over time", True)
    senses.add_out("senses")
    senses.add_argument("--senses", type=int, metavar="N", help="default: suggested for each word")
    senses.add_argument("--method", choices=SENSE_METHODS, help="default: lda")
    senses.add_argument(
        "--bins", type=int, metavar="N", help="about how many time bins (default: 12)"
    )
    senses.add_argument("--dictionary", metavar="FILE", help="a table of word, year and senses")
    senses.add_options(("seed", "jobs", "encoder"))

    cache = command("cache", "show where the cache is and how large")
    cache.add_argument("--clear", action="store_true", help="delete the computed steps")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        parsed, strays = _parser().parse_known_args(arguments)
        options = vars(parsed)
        parser, name = options.pop("parser"), options.pop("command")
        if strays:
            hint = did_you_mean(strays[0].split("=")[0], parser._option_string_actions)
            parser.error(f"Unknown argument {strays[0]!r}.{hint}")
        # What the imports make stays to the end, so searching it for garbage only costs time.
        gc.disable()
        from lscd import commands

        gc.freeze()
        gc.enable()
        getattr(commands, name)(**options)
    except LscdError as error:
        print(f"lscd: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"lscd: {where}{error.strerror or error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("lscd: out of memory; try --jobs 1, or a higher --min-count.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("lscd: interrupted; finished steps are kept for the next run.", file=sys.stderr)
        return 130
    return 0
