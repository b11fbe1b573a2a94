"""The apostrophe that keeps a CSV's cell from running as a spreadsheet's formula."""

import polars as pl

from terazi.data import numerals

_FORMULA = r"^\s*[=+\-@]"
_HARMLESS = r"^\s*([+-]+|[+-][\d.,]+([eE][+-]?\d+)?%?)\s*$"


def with_apostrophes(cells: pl.Series) -> pl.Series:
    """Before whatever a spreadsheet would run. Signs and numbers stay."""
    if cells.dtype != pl.String or not len(rows := _risky(cells).arg_true()):
        return cells
    text = cells.gather(rows)
    bare = text.str.strip_chars()
    is_text = numerals.parse(bare, ".").is_null() & numerals.parse(bare, ",").is_null()
    return cells.clone().scatter(rows, ("'" + text).zip_with(is_text, text))


def without_apostrophes(cells: pl.Series) -> pl.Series:
    """Only those that terazi would have written: '80s keeps its own."""
    if cells.dtype != pl.String or not (marked := cells.str.starts_with("'")).any():
        return cells
    bare = cells.str.slice(1)
    return bare.zip_with(marked.fill_null(False) & _risky(bare), cells)


def _risky(cells: pl.Series) -> pl.Series:
    if not (risky := cells.str.contains(_FORMULA).fill_null(False)).any():
        return risky
    return risky & ~cells.str.contains(_HARMLESS).fill_null(True)
