"""The hundred years in which a column's two-digit years are taken to lie."""

import re
from collections.abc import Collection
from datetime import date

from terazi.messages.errors import Notice
from terazi.messages.names import fold
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

YEARS_AHEAD = 20
"""How far a date that is no birth may lie in the future."""
LEAST_GAP = 20
"""So many unused years show where a column's dates end and begin."""
UNDOUBTED = range(-75, 6)
"""The years, from this one, that the other century is no likely rival to."""
_BIRTH = re.compile(r"birth|born|(^|[\W_])dob($|[\W_])|do[gğ]um|geb(urt|oren)")


def this_year() -> int:
    return date.today().year


def in_century(short_year: int, first_year: int) -> int:
    return first_year + (short_year - first_year) % 100


def full_years(short_years: Collection[int], name: str) -> list[int]:
    """In order. Years that run on stay together, and end as late as they plausibly can."""
    now, short = this_year(), sorted(short_years)
    following = [*short[1:], short[0] + 100]
    gap, last = max((after - year, year) for year, after in zip(short, following, strict=True))
    if gap < LEAST_GAP or _BIRTH.search(fold(name)):
        latest = now
    else:
        latest = in_century(last, now + YEARS_AHEAD - 99)
    return sorted(in_century(year, latest - 99) for year in short)


def first_year_around(earliest: int, latest: int, name: str) -> int:
    """Of a hundred years that hold a column's own, with room for those of new rows."""
    now = this_year()
    adults = _BIRTH.search(fold(name)) and latest < now - 10
    usual = now - 99 + (0 if adults else YEARS_AHEAD)
    # A date such as 9999-12-31 stands for never, and must not take the century with it.
    return min(max(usual - 100, min(usual, earliest), latest - 99), max(usual, earliest), now)


def century_notices(short_years: Collection[int], name: str) -> list[Notice]:
    years = full_years(short_years, name) if short_years else []
    if all(year - this_year() in UNDOUBTED for year in years):
        return []
    message = gettext(
        "{column} has two-digit years, so their century is in doubt. They were read as {first} to"
        " {last}. If that is wrong, write the years with four digits."
    ).format(column=quote(name), first=years[0], last=years[-1])
    return [Notice("two-digit-year", message)]
