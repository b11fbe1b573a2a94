"""Dates in their common spellings, as days since 1970."""

from itertools import product

import numpy as np
import polars as pl

from terazi.compute.arrays import Array, Floats

SHAPE = (
    r"(?i)^(\d{1,4}[-/.]\d{1,2}[-/.]\d|\d{4}-\d\d$|(\p{L}+,? )?"
    r"(\d{1,2}\w{0,2}[ .-]+\p{L}{3,}\.?|\p{L}{3,}\.? \d{1,2}\w{0,2})[ ,-]+\d{2,4})"
)
ORDERED = r"^(\p{L}+,? )?\d\d?[-/]\d"
"""A date in which either the day or the month may come first."""
_TIMES = ("", " %H:%M", " %H:%M:%S%.f", " %H:%M:%S%.f%#z", " %I:%M %p", " %I:%M:%S %p")
_PLAIN = ("%d %b %y", "%d %b %Y", "%b %d %y", "%b %d %Y", "%d.%m.%y", "%d.%m.%Y")
_MONTHS = {
    "jan": "january|ocak?|januar", "feb": "february|şub(at)?|februar", "mar": "march|mart|märz",
    "apr": "april|nis(an)?", "may": "may[ıi]s|mai", "jun": "june|haz(iran)?|juni",
    "jul": "july|tem(muz)?|juli", "aug": "august|ağu(stos)?", "sep": "sept(ember)?|eyl(ül)?",
    "oct": "october|ekim?|okt(ober)?", "nov": "november|kas([ıi]m)?",
    "dec": "december|ara(l[ıi]k)?|dez(ember)?",
}  # fmt: skip
_TIDYING = (
    (r"(\d)T(\d)", "${1} ${2}"),
    (r"\s*(Z|UTC)$", ""),
    (r"(?i)^(mon|tue|wed|thu|fri|sat|sun)\w*,? ", ""),
    *((rf"(?i)\b({spellings})\b", short) for short, spellings in _MONTHS.items()),
    (r"(\d)(st|nd|rd|th)\b", "${1}"),
    (r"^(\d{4}-\d\d)$", "${1}-01"),
    (r"^(\d+)[ .-]+(\p{L}+)[ .,-]+", "${1} ${2} "),
    (r"\.?,?\s+", " "),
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


def parse(text: pl.Series, *, day_first: bool) -> pl.Series:
    """Null where a cell is blank or no date. With dots, as in 01.02.2024, the day is first."""
    distinct = text.drop_nulls().unique()
    plain = distinct
    for pattern, replacement in _TIDYING:
        plain = plain.str.replace_all(pattern, replacement)
    order = "%d/%m" if day_first else "%m/%d"
    days = pl.Series([None] * len(plain), dtype=pl.Float64)
    for date, time in product(("%Y-%m-%d", f"{order}/%y", f"{order}/%Y", *_PLAIN), _TIMES):
        if days.has_nulls():
            moments = plain.set(days.is_not_null(), None).str.to_datetime(
                date + time, strict=False, cache=False
            )
            days = days.fill_null(days_of(moments))
    return text.replace_strict(distinct, days, default=None, return_dtype=pl.Float64)
