"""The one exception that is meant for users, and help with wording it."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class LscdError(Exception):
    """A problem that the user can mend. Its message is one line that names the cause."""

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows in place of a traceback."""
        return [f"LscdError: {self}"]


class TooSmall(LscdError):
    """There is too little text for a method."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' when something known is close to what was typed, else nothing."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold(), by_folded, n=1, cutoff=0.7)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""


def unknown(kind: str, typed: str, known: Sequence[str]) -> LscdError:
    """The error for a name that is not among the known ones."""
    return LscdError(
        f"Unknown {kind} {typed!r}.{did_you_mean(typed, known)} Known: {', '.join(known)}."
    )


def a_few(items: Sequence[str], most: int = 5) -> str:
    """The first items, and how many more there are."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
