"""The style in which a table's own rows go back to their user."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from terazi.data import numerals
from terazi.data.cells import Cells, sample_of
from terazi.data.given_rows import GivenRows
from terazi.data.output.style import Style
from terazi.data.schema import DecimalMark, Schema
from terazi.messages.errors import InputError
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.options.reading import FileOptions


def style_of(
    given: GivenRows, names: Mapping[str, str], schema: Schema, options: FileOptions
) -> Style:
    """From the first block. `names` has what each of its columns is called in the output."""
    cells, own_names = given.cells, list(given.cells.columns)
    numeric_text: dict[str, DecimalMark] = {}
    for column in schema.numeric if cells.form else ():
        if column.kind == "numeric" and (place := find(column.name, own_names)) is not None:
            shown = options.decimal or _shown_mark(cells.columns[own_names[place]])
            mark = shown or column.decimal or _file_mark(cells, schema, options)
            numeric_text[names[own_names[place]]] = mark
    return Style(
        {name: heading for name, heading in cells.headings.items() if names.get(name) == name},
        numeric_text,
        {names[name]: values for name, values in given.sheet_values().items()},
    )


def matched(style: Style, cells: Cells, schema: Schema, options: FileOptions) -> Style:
    """With the separator, decimal mark, encoding and line ends of the file of these cells."""
    if cells.form is None or cells.separator is None:
        message = gettext("--match-input copies the form of a CSV file, and {source} is not one.")
        raise InputError(message.format(source=cells.source))
    decimal = _file_mark(cells, schema, options)
    return replace(style, separator=cells.separator, decimal=decimal, form=cells.form)


def _shown_mark(cells: pl.Series) -> DecimalMark | None:
    if cells.dtype != pl.String:
        return None
    text = sample_of(cells.filter(cells.str.contains(r"\d"))).str.strip_chars()
    mark, share = numerals.evidence(text)
    return mark if share > 0.9 else None


def _file_mark(cells: Cells, schema: Schema, options: FileOptions) -> DecimalMark:
    """Its cells' own; else training's, for a like file; else the one that goes with semicolons."""
    if options.decimal:
        return options.decimal
    marks = [mark for mark in map(_shown_mark, cells.columns.values()) if mark]
    if not marks and cells.separator == schema.dialect.separator:
        marks = [column.decimal for column in schema.numeric if column.decimal]
    if marks:
        return max(marks, key=marks.count)
    return "," if cells.separator == ";" else "."
