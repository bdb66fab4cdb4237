"""The `lscd` command. Heavy imports wait until a command runs, so that `--help` is instant."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NoReturn

from lscd.errors import LscdError, a_few, did_you_mean
from lscd.settings import DEFAULT_METHOD, METHODS, Settings


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, allow_abbrev=False, argument_default=argparse.SUPPRESS)

    def error(self, message: str) -> NoReturn:
        raise LscdError(f"{message} (see `{self.prog} --help`)")


def _add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings")
    for setting in fields(Settings):
        group.add_argument(
            f"--{setting.name.replace('_', '-')}",
            type=type(setting.default),
            metavar={int: "N", float: "X", str: "NAME"}[type(setting.default)],
            help=f"{setting.metadata['meaning']} (default: {setting.default})",
        )


def _parser() -> _Parser:
    parser = _Parser(prog="lscd", description="Find words that changed meaning between periods.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")

    detect = commands.add_parser("detect", help="score words and write the tables")
    detect.add_argument("source", metavar="DATASET", help="a known name, or a folder")
    detect.add_argument("--out", metavar="DIR", default="results", help="default: results")
    detect.add_argument("--method", choices=METHODS, help=f"default: {DEFAULT_METHOD}")
    detect.add_argument("--targets", metavar="FILE", help="the words to score, one a line")
    _add_settings(detect)
    detect.set_defaults(run=_detect, parser=detect)

    reproduce = commands.add_parser("reproduce", help="run the notebooks and write the report")
    reproduce.add_argument("sources", metavar="DATASET", nargs="*", help="default: sotu planted")
    reproduce.add_argument("--out", metavar="DIR", default="reports", help="default: reports")
    _add_settings(reproduce)
    reproduce.set_defaults(run=_reproduce, parser=reproduce)
    return parser


def _detect(out: str, **options: Any) -> None:
    from lscd.detection import detect

    scores = detect(out=out, **options).scores
    scored = scores.dropna(subset="score")
    changed = list(scored.index[scored.changed == 1])
    listed = f": {a_few(changed, 10)}" if changed else ""
    print(f"Scored {len(scored):,} words; {len(changed):,} changed{listed}.")
    for reason, words in scores[scores.score.isna()].groupby("reason"):
        print(f"Not scored, {reason}: {a_few(list(words.index))}.")
    print(f"Wrote {Path(out) / 'scores.csv'}")


def _reproduce(out: str, sources: Sequence[str] = (), **options: Any) -> None:
    from lscd.reporting.reproduce import reproduce

    print(f"Wrote {reproduce(sources, Path(out), **options)}")


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        parsed, strays = _parser().parse_known_args(arguments)
        options = vars(parsed)
        run, parser, _ = (options.pop(name) for name in ("run", "parser", "command"))
        if strays:
            hint = did_you_mean(strays[0].split("=")[0], parser._option_string_actions)
            parser.error(f"Unknown argument {strays[0]!r}.{hint}")
        run(**options)
    except LscdError as error:
        print(f"lscd: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"lscd: {where}{error.strerror or error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("lscd: interrupted; finished steps are kept for the next run.", file=sys.stderr)
        return 130
    return 0
