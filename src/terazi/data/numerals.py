"""Numbers as people write them: with either decimal mark, thousands marks, currency or percent."""

from functools import lru_cache

import polars as pl

from terazi.data.schema import DecimalMark

_DRESS = r"\p{Sc}|^(TL|USD|EUR)\s*|\s*(TL|USD|EUR)$|^%|%$"
_SPACED = r"^[+-]?\d{1,3}([ \u00a0\u202f'’]\d{3})+([.,]\d*)?$"
THOUSANDS = r"^[+-]?[1-9][0-9]{0,2}\.[0-9]{3}$"
_LIMIT = r"(?i)^([<>≤≥]=?\s*-?[\d.,]+%?|<\s*(l?lo[dq]|m?dl)|n\.?d\.?|bdl|blq)$"
_FORM = (
    r"^[+-]?((\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)({mark}\d*)?|{mark}\d+)([eE][+-]?\d+)?$"
    r"|^[+-]?(?i:inf|infinity|∞)$"
)


def parse(text: pl.Series, decimal: str) -> pl.Series:
    """Null where a cell is blank, or is no number with this decimal mark."""
    if not text.count():  # as where a quick cast has left only blank marks
        return text.cast(pl.Float64)
    group = "," if decimal == "." else "."
    bare = text.str.replace_all(_DRESS, "").str.strip_chars().str.replace("−", "-", literal=True)
    bare = bare.str.replace(r"^\((.*)\)$", "-${1}")
    bare = bare.str.replace_all(r"[ \u00a0\u202f'’]", "").zip_with(
        bare.str.contains(_SPACED).fill_null(False), bare
    )
    fits = bare.str.contains(_FORM.format(group=f"[{group}]", mark=f"[{decimal}]")).fill_null(False)
    values = bare.str.replace_many([group, decimal, "∞"], ["", ".", "inf"]).cast(
        pl.Float64, strict=False
    )
    values = (values / 100).zip_with(text.str.contains("%", literal=True).fill_null(False), values)
    return values.set(~fits, None)


def evidence(text: pl.Series) -> tuple[DecimalMark | None, float]:
    """The decimal mark that more cells need, if any does, and the share that are then numbers."""
    if not len(text):
        return None, 1.0
    if text.str.contains(r"\d").sum() < len(text) / 4:
        return None, 0.0
    if not text.cast(pl.Float64, strict=False).has_nulls():  # the usual case, without any parsing
        settled = text.str.contains(r"\.").sum() > text.str.contains(THOUSANDS).sum()
        return "." if settled else None, 1.0
    points, commas = (parse(text, mark).count() for mark in ".,")
    share = max(points, commas) / len(text)
    if points == commas:
        return None, share
    return "." if points > commas else ",", share


def are_codes(text: pl.Series) -> bool:
    """Whether leading zeros show codes, such as 007, and not padded amounts or slips."""
    padded = text.filter(text.str.contains(r"^0\d+$"))
    if not len(padded):
        return False
    if text.str.contains(r"^\p{L}\d|\d[-./]\d+[-./]\d\d?$").any():  # as V57 among diagnoses
        return True
    if text.str.contains(r"\d[.,]\d|^[+-]\d").any():
        return False
    # Codes are padded to one width. Those of three digits or more often lose their zeros.
    width = int(padded.str.len_chars().to_numpy().min())
    n_shorter = text.str.contains(rf"^\d{{1,{min(width - 1, 20)}}}$").sum()
    return n_shorter <= (len(padded) if width > 2 else len(padded) / 4)


def are_limits(text: pl.Series) -> pl.Series:
    """Which cells say only that a measurement was out of range, as <0.01 and ND do."""
    return text.str.contains(_LIMIT)


@lru_cache(maxsize=16)
def certain_values(texts: tuple[str, ...]) -> tuple[float, ...]:
    """The values of those that are numbers, and that no decimal mark would read otherwise."""
    text = pl.Series(texts, dtype=pl.String).str.strip_chars()
    readings = ({*pair} - {None} for pair in zip(parse(text, "."), parse(text, ","), strict=True))
    return tuple(values.pop() for values in readings if len(values) == 1)


def doubtful(text: pl.Series) -> pl.Series:
    """The rows whose value depends on the decimal mark."""
    return (parse(text, ".") != parse(text, ",")).arg_true()
