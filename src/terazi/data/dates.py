"""Dates in their common spellings, as days since 1970."""

from itertools import product

import numpy as np
import polars as pl

from terazi.compute.arrays import Array, Floats
from terazi.data.centuries import in_century
from terazi.data.schema import EPOCH

SHAPE = (
    r"(?i)^(\d{1,4}[-/.]\d{1,2}[-/.]\d|\d{4}-\d\d$|(\p{L}+,? )?"
    r"(\d{1,2}\w{0,2}[ .-]+\p{L}{3,}\.?|\p{L}{3,}\.? \d{1,2}\w{0,2})[ ,-]+\d{2,4})"
)
ORDERED = r"^(\p{L}+,? )?\d\d?[-/]\d"
"""A date in which either the day or the month may come first."""
_ISO_DAY = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
_TIMES = ("", " %H:%M", " %H:%M:%S%.f", " %I:%M %p", " %I:%M:%S%.f %p")
_PLAIN = ("%d %b %Y", "%b %d %Y", "%d.%m.%Y")
_SHORT_YEAR = r"^(\d\d?/\d+/|\d+ \p{L}+ |\p{L}+ \d+ |\d\d?\.\d+\.)(\d\d)( .*|)$"
_ZONE_HOURS = {
    "GMT": 0, "UTC": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
    "TRT": 3, "MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "AST": -4, "ADT": -3,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_ZONED = (
    r"^(.*?:\d\d(?:\.\d+)?(?: [AP]M)?) ?(UTC|[A-Z]{2,3}T|MSK)?"
    r"(?:([+-])(\d\d?):?(\d\d)?)?(?: \(.*\))?$"
)
"""A moment, then its zone's name, sign, hours and minutes. An unknown name counts as UTC."""
_MONTHS = {
    "jan": "january|ocak?|januar", "feb": "february|şub(at)?|februar", "mar": "march|mart|märz",
    "apr": "april|nis(an)?", "may": "may[ıi]s|mai", "jun": "june|haz(iran)?|juni",
    "jul": "july|tem(muz)?|juli", "aug": "august|ağu(stos)?", "sep": "sept(ember)?|eyl(ül)?",
    "oct": "october|ekim?|okt(ober)?", "nov": "november|kas([ıi]m)?",
    "dec": "december|ara(l[ıi]k)?|dez(ember)?",
}  # fmt: skip
_TIDYING_OF_WORDS = (
    (r"(\d)T(\d)", "${1} ${2}"),
    (r"\s*(Z|UTC)$", ""),
    (r"(?i)^(mon|tue|wed|thu|fri|sat|sun)\w*,? ", ""),
    *((rf"(?i)\b({spellings})\b", short) for short, spellings in _MONTHS.items()),
    (r"(\d)(st|nd|rd|th)\b", "${1}"),
    (r"^(\d+)[ .-]+(\p{L}+)[ .,-]+", "${1} ${2} "),
    (r"\.?,?\s+(at\s+)?", " "),
    (r"(?i)(\d) ?(a\.?m\.?|öö)( |$)", "${1} AM${3}"),
    (r"(?i)(\d) ?(p\.?m\.?|ös)( |$)", "${1} PM${3}"),
)
_TIDYING_OF_FIGURES = (
    (r"^(\d{4}-\d\d)$", "${1}-01"),
    (r"^(\d{4})[-/.](\d+)[-/.]", "${1}-${2}-"),
    (r"^(\d\d?)-(\d+)-", "${1}/${2}/"),
)
"""Replacements that bring a date to one of the few forms that are parsed."""


def days_of(moments: pl.Series) -> pl.Series:
    if moments.dtype == pl.Date:
        return moments.cast(pl.Float64)
    return pl.Series(moments.dt.epoch("us").to_numpy() / 86_400e6).fill_nan(None)


def moments_of(days: Floats) -> Array:
    """The inverse of `days_of`, with NaT for a blank."""
    return np.round(days * 86_400e6).astype("datetime64[us]")


def extreme_years(days: Floats) -> list[int]:
    """The earliest and the latest, unless all are blank."""
    if np.isnan(days).all():
        return []
    ends = moments_of(np.array([np.nanmin(days), np.nanmax(days)]))
    return [EPOCH.year + int(year) for year in ends.astype("datetime64[Y]").astype(int)]


def short_years(text: pl.Series) -> list[int]:
    """The different years that are written with two digits."""
    others = text.filter(~text.str.contains(r"^\d{4}|[./]\d{4}"))
    if not len(others):
        return []
    return (
        _tidied(others.unique())
        .str.extract(_SHORT_YEAR, 2)
        .cast(pl.Int32, strict=False)
        .drop_nulls()
        .unique()
        .to_list()
    )


def _tidied(text: pl.Series) -> pl.Series:
    of_words = _TIDYING_OF_WORDS if text.str.contains(r"[^0-9./-]").any() else ()
    for pattern, replacement in (*of_words, *_TIDYING_OF_FIGURES):
        text = text.str.replace_all(pattern, replacement)
    return text


def _with_full_years(plain: pl.Series, first_year: int) -> pl.Series:
    before, short, after = plain.str.extract_groups(_SHORT_YEAR).struct.unnest()
    years = {f"{year:02}": f"{in_century(year, first_year):04}" for year in range(100)}
    return (before + short.replace(years) + after).fill_null(plain)


def _without_zones(plain: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The local moments, and the minutes by which each is ahead of UTC."""
    zoned = plain.set(~plain.str.contains(r":\d\d.*([+-]\d|[A-Z]{3})"), None)
    local, name, sign, hours, minutes = zoned.str.extract_groups(_ZONED).struct.unnest()
    named = name.replace_strict(_ZONE_HOURS, default=0, return_dtype=pl.Int64)
    hours, minutes = (
        (sign + part).cast(pl.Int64, strict=False).fill_null(0) for part in (hours, minutes)
    )
    return local.fill_null(plain), (named + hours) * 60 + minutes


def parse(text: pl.Series, *, day_first: bool, first_year: int = EPOCH.year) -> pl.Series:
    """Null where a cell is blank or no date. With dots, as in 01.02.2024, the day is first.

    A two-digit year lies in the hundred from `first_year`. A moment with a zone counts in UTC.
    """
    if text.str.contains(_ISO_DAY).all():  # the usual case needs no tidying
        return days_of(text.str.to_date("%Y-%m-%d", strict=False))
    distinct = text.drop_nulls().unique()
    plain, minutes_ahead = _without_zones(_with_full_years(_tidied(distinct), first_year))
    ahead = (minutes_ahead * 60_000_000).cast(pl.Duration("us"))
    order = "%d/%m" if day_first else "%m/%d"
    days = pl.Series([None] * len(plain), dtype=pl.Float64)
    times = _TIMES if plain.str.contains(":", literal=True).any() else [""]
    for date, time in product(("%Y-%m-%d", f"{order}/%Y", *_PLAIN), times):
        if days.has_nulls():
            moments = plain.set(days.is_not_null(), None).str.to_datetime(
                date + time, time_unit="us", strict=False, cache=False
            )
            days = days.fill_null(days_of(moments - ahead))
    return text.replace_strict(distinct, days, default=None, return_dtype=pl.Float64)
