"""Dates by a pattern of Java's SimpleDateFormat, which is how ARFF declares them.

Where Java asks the computer's locale, names are English, weeks are ISO 8601's and the zone is UTC.
"""

import re
from datetime import datetime, timedelta

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ZONES_BY_HOURS = {
    -10: "HST|Hawaii Standard Time",
    -9: "AKST|Alaska Standard Time",
    -8: "PST|Pacific Standard Time|AKDT|Alaska Daylight Time",
    -7: "MST|Mountain Standard Time|PDT|Pacific Daylight Time",
    -6: "CST|Central Standard Time|MDT|Mountain Daylight Time",
    -5: "EST|Eastern Standard Time|CDT|Central Daylight Time",
    -4: "AST|Atlantic Standard Time|EDT|Eastern Daylight Time",
    -3: "ADT|Atlantic Daylight Time|BRT|ART",
    0: "Z|UTC|Coordinated Universal Time|GMT|Greenwich Mean Time|WET",
    1: "CET|Central European Time|Central European Standard Time|BST|British Summer Time|WEST|WAT",
    2: "EET|Eastern European Time|Eastern European Standard Time|CEST|Central European Summer Time"
    "|SAST|CAT",
    3: "TRT|Turkey Time|EEST|Eastern European Summer Time|MSK|Moscow Standard Time|EAT",
    5: "PKT",
    5.5: "IST|India Standard Time",
    7: "ICT|WIB",
    8: "China Standard Time|HKT|SGT|AWST",
    9: "JST|Japan Standard Time|KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}  # not a message
_ZONES = {
    name: hours for hours, names in _ZONES_BY_HOURS.items() for name in names.lower().split("|")
}
_OFFSET = r"(?:gmt|utc)?[+-](?:[01]\d|2[0-3]|\d(?=:))(?::?[0-5]\d)?"
_PART = re.compile(r"''|'(?:[^']|'')*'|([A-Za-z])\1*|.", re.DOTALL)
_NUMBER_LETTERS = "yYMLwWDdFuHkKhmsS"
_RANGES = {"H": (0, 23), "k": (1, 24), "K": (0, 11), "h": (0, 12), "u": (1, 7), "D": (1, 366)}
YEARS_AHEAD = 20


class UnknownPart(Exception):
    """Its argument is a letter that patterns do not have, or a quote that is never closed."""


class DatePattern:
    """A year of two digits falls in the 80 years before `now` or in the 20 after it."""

    def __init__(self, pattern: str, now: datetime | None = None) -> None:
        self._now = now or datetime.now()
        parts = [match[0] for match in _PART.finditer(pattern)]
        self._fields = [part for part in parts if _is_field(part)]
        pieces = map(_expression, parts, [*parts[1:], ""])
        self._expression = re.compile("".join(pieces), re.IGNORECASE | re.ASCII)
        self._has_short_year = any(part in ("y", "yy", "Y", "YY") for part in parts)

    def parse(self, text: str) -> datetime | None:
        """The moment in UTC, or None if the text does not fit."""
        if not (match := self._expression.fullmatch(text)):
            return None
        found = {
            part[0]: each.lower() for part, each in zip(self._fields, match.groups(), strict=True)
        }
        year = found.get("y") or found.get("Y") or "1970"
        try:
            if self._has_short_year and len(year) == 2:
                return self._in_its_century(int(year), found)
            return _moment(int(year), found)
        except (ValueError, OverflowError):
            return None

    def _in_its_century(self, short_year: int, found: dict[str, str]) -> datetime:
        last_year = self._now.year + YEARS_AHEAD
        year = last_year - (last_year - short_year) % 100
        moment = _moment(year, found)
        if year == last_year and moment.timetuple()[1:6] >= self._now.timetuple()[1:6]:
            return _moment(year - 100, found)
        return moment


def _is_field(part: str) -> bool:
    return part.isascii() and part.isalpha()


def _is_number(part: str) -> bool:
    return _is_field(part) and part[0] in _NUMBER_LETTERS and not re.match("MMM|LLL", part)


def _expression(part: str, following: str) -> str:
    """The regular expression for one part of a pattern, with a group if the part is a field."""
    if _is_number(part):
        # The count of letters matters only where nothing else separates two numbers.
        return rf"(\d{{{len(part)}}})" if _is_number(following) else r" ?(\d{1,9}+)"
    if not _is_field(part) and part != "'":
        literal = part[1:-1] if len(part) > 2 else part
        return re.escape(literal.replace("''", "'"))
    if part[0] in "MLE":
        names = _WEEKDAYS if part[0] == "E" else _MONTHS
        return "(" + "|".join(f"{name}|{name[:3]}" for name in names) + ")"
    if part[0] in "zZX":
        return "(" + "|".join([_OFFSET, *_ZONES]) + ")"
    if part[0] in "aG":
        return "(am|pm)" if part[0] == "a" else "(ad)"
    raise UnknownPart(part)


def _moment(year: int, found: dict[str, str]) -> datetime:
    """`found` has the text of each letter. Raises ValueError if there is no such moment."""
    numbers = {letter: int(text) for letter, text in found.items() if text.isdigit()}
    for letter, (least, most) in _RANGES.items():
        if not least <= numbers.get(letter, least) <= most:
            raise ValueError(letter)
    if "H" in numbers or "k" in numbers:
        hour = numbers.get("H", numbers.get("k", 0)) % 24
    else:
        hour = numbers.get("h", numbers.get("K", 0)) % 12 + 12 * (found.get("a") == "pm")
    moment = _day(year, found, numbers).replace(
        hour=hour, minute=numbers.get("m", 0), second=numbers.get("s", 0)
    )
    # S counts milliseconds, so that .5 is 0.005; more than three digits can only be a fraction.
    fraction = numbers.get("S", 0) / 10 ** max(3, len(found.get("S", "")))
    zone = found.get("z") or found.get("Z") or found.get("X") or "utc"
    return moment + timedelta(seconds=fraction) - _offset(zone)


def _day(year: int, found: dict[str, str], numbers: dict[str, int]) -> datetime:
    month = _number_in(_MONTHS, found.get("M") or found.get("L") or "1")
    weekday = _number_in(_WEEKDAYS, found.get("E") or found.get("u") or "1")
    first = datetime(year, month, 1)
    if "d" in numbers:
        return first.replace(day=numbers["d"])
    if "D" in numbers:
        day = datetime(year, 1, 1) + timedelta(numbers["D"] - 1)
        if day.year != year:
            raise ValueError("D")
        return day
    if "w" in numbers:
        return datetime.fromisocalendar(year, numbers["w"], weekday)
    if "F" in numbers:
        return first.replace(day=1 + (weekday - first.isoweekday()) % 7 + 7 * (numbers["F"] - 1))
    if "W" in numbers:
        fourth = first.replace(day=4)  # it is always in the first week
        return fourth + timedelta(weekday - fourth.isoweekday(), weeks=numbers["W"] - 1)
    return first


def _number_in(names: tuple[str, ...], text: str) -> int:
    return int(text) if text.isdigit() else 1 + [name[:3] for name in names].index(text[:3])


def _offset(zone: str) -> timedelta:
    if zone in _ZONES:
        return timedelta(hours=_ZONES[zone])
    hours, *minutes = map(int, re.findall(r"\d\d?", zone))
    return (-1 if "-" in zone else 1) * timedelta(hours=hours, minutes=sum(minutes))
