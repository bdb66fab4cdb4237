"""The year in a date, however it is spelt. Days and months never matter, nor does their order."""

import re
from datetime import date
from math import nan
from pathlib import Path

import pandas as pd

EARLIEST, LATEST = -4000, 2200
_TIME = re.compile(r"T?\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s*([AP]M)?\s*(Z|GMT|UTC)?\s*([+-]\d\d:?\d\d)?")
_BC = re.compile(
    r"(?i)(?<![a-z])(b\.? ?c(\.? ?e)?|v\.? ?(chr|u\.? ?z)|a\.? ?cn?|av\.? ?j)(?![a-z])"
)
_AD = re.compile(r"(?i)(?<![a-z])(a\.? ?d|c\.? ?e|n\.? ?chr|d\.? ?c)(?![a-z])")
# A century, or a catalogue's way of leaving the last digit open: 185?, 195u.
_VAGUE = re.compile(
    r"(?i)cent|\bj(ahr)?h|si[eè]cle|\d(st|nd|rd|th) c\b|(?<!\d)\d{2,3}(?:[?ux]|-(?![\d ]|[a-z]))"
)
_RANGE = re.compile(r"(\d{3,4})\s*(?:[-–/]|to)\s*(\d+)")
_PLAIN = re.compile(r"([-+]?\d{1,5})(?:[.,]0{1,2})?")
_THOUSANDS = re.compile(r"[12][.,' \u00a0\u202f]\d{3}(?:[.,]0+)?")
_COMPACT = re.compile(r"([12]\d{3})(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])?(?:\.0)?")
_IN_A_NAME = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0[1-9]|1[0-2])[0-3]\d)?(?!\d)")
_WITH_ERA = re.compile(
    r"(?i)(?<![a-z0-9])\d{1,4}[ _-]?(?:BCE?|AD|CE)(?![a-z0-9])|(?<![a-z])AD[ _-]?\d{1,4}"
)


def year_of(value: object) -> float:
    """NaN if there is no date; a `ValueError` if there is one whose year is uncertain.

    Years BC are negative, and a range of years counts as its middle.
    """
    if value is None or pd.isna(value) is True:
        return nan
    if isinstance(value, date):
        return value.year
    text = _TIME.sub(" ", str(value).replace("−", "-")).strip()
    if not (numbers := re.findall(r"\d+", text)) or text.startswith("0000-00"):
        return nan
    if _THOUSANDS.fullmatch(text):
        years = [int("".join(numbers)[:4])]
    elif found := _PLAIN.fullmatch(text) or _COMPACT.fullmatch(text):
        years = [int(found[1])]
    else:
        years = _years_in(text, numbers)
    if not 1 <= len(years) <= 2 or not all(EARLIEST <= year <= LATEST for year in years):
        raise ValueError(f"cannot tell the year of {str(value)[:40]!r}")
    return sum(years) // len(years)


def _years_in(text: str, numbers: list[str]) -> list[int]:
    if _VAGUE.search(text):
        return []
    before, after = _BC.search(text), _AD.search(text)
    years = [int(number) for number in numbers if len(number) >= 3]
    if before and after:
        return [-int(numbers[0]), int(numbers[1])] if len(numbers) == 2 else []
    if before or after:
        is_range = len(numbers) == 2 and re.search(r"\d\s*[-–]\s*\d", text)
        years = list(map(int, numbers)) if is_range else years or [int(numbers[-1])]
    elif (span := _RANGE.search(text)) and len(numbers) == 2:
        # 1850-59 is a range, and 1850-03 a month.
        last = int(span[1][: -len(span[2])] + span[2])
        years = [int(span[1]), *[last] * (last > int(span[1]) and int(span[2]) > 12)]
    elif len(set(years)) > 1 and not (len(years) == 2 and re.search(r"\s(?:[-–]|to)\s", text)):
        return []
    return [-year for year in years] if before or text.startswith("-") else years


def spell_year(year: float) -> str:
    return f"{-year:.0f} BC" if year < 0 else f"{year:.0f}"


def spell_years(first: float, last: float) -> str:
    return spell_year(first) if first == last else f"{spell_year(first)}–{spell_year(last)}"


def _years_in_part(part: str) -> list[int]:
    if years := sorted({int(year) for year in _IN_A_NAME.findall(part)}):
        if len(years) > 1 and not re.search(rf"{years[0]}[-–]{years[-1]}", part):
            raise ValueError(f"its name holds several years, {years[0]} and {years[-1]}")
        return years
    era = _WITH_ERA.search(part)
    return [int(year_of(re.sub("[_-]", " ", era[0])))] if era else []


def year_in_name(path: Path) -> float:
    """The year in a file's name or its folders'. A folder may be a decade or century above it."""
    found = list(filter(None, map(_years_in_part, reversed(path.parts))))
    if not found:
        return nan
    year = (found[0][0] + found[0][-1]) // 2
    for years in found[1:]:
        span = 100 if years[-1] % 100 == 0 else 10 if years[-1] % 10 == 0 else 1
        if not years[0] <= year < years[-1] + span:
            raise ValueError(f"its name says {year} and its folder {years[0]}")
    return year
