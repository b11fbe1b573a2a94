"""SPSS and Stata files, whose numbers may be codes with labels."""

import io
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import polars as pl
import pyreadstat

from terazi.data.cells import Cells, as_text
from terazi.data.formats.frames import read_frame
from terazi.data.schema import Column, Schema, spelled
from terazi.io import limits
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError, Notice, first_line
from terazi.messages.names import fold
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, quote
from terazi.options.reading import FileOptions, TableOptions

LEAST_LABELLED_SHARE = 0.75
_STATA_MONTHS = {"%tm": 1, "%tq": 3, "%th": 6}
_STATA_MILLISECONDS = {"%tc": 1, "%tC": 1, "%td": 86_400_000, "%d": 86_400_000}


def read_labelled(
    content: bytes, ending: str, source: str, options: FileOptions, schema: Schema | None = None
) -> Cells:
    values, header = _read(content, ending, source, options.encoding)
    cells = read_frame(values, source)
    columns, declared, notices = {}, {}, []
    for written, (name, column) in zip(values, cells.columns.items(), strict=True):
        columns[name] = column = _as_dates(column, header.original_variable_types[written] or "")
        labels = _labels(header.variable_value_labels.get(written, {}))
        if not labels or column.dtype.is_temporal():
            continue
        codes = as_text(column).replace(["", *options.missing], None)
        used = as_text(column.filter(codes.is_not_null()).unique().sort()).to_list()
        labelled = [code for code in used if code in labels]
        wanted = _labels_wanted(name, labels, options, schema)
        if wanted is None:
            measure = header.variable_measure[written]
            wanted = column.dtype == pl.String or _are_categories(len(labelled), len(used), measure)
            if labelled and not wanted and schema is None:
                notices.append(_partly_labelled(name, {code: labels[code] for code in labelled}))
        if wanted:
            levels = dict.fromkeys(labels.get(code, code) for code in used)
            # An Enum keeps the order of the codes, for --ordinal.
            columns[name] = codes.replace(labels).cast(pl.Enum(list(levels)))
            declared[name] = Column(name, "nominal", tuple(levels))
    return replace(cells, columns=columns, declared=declared).with_notices(*notices)


def _read(content: bytes, ending: str, source: str, encoding: str | None) -> tuple[Any, Any]:
    """The columns, with user-missing values as blanks, and what the header says of them."""
    read: Any = pyreadstat.read_dta if ending == "dta" else pyreadstat.read_sav
    settings = {"output_format": "dict", "encoding": encoding}
    try:
        _, header = read(io.BytesIO(content), metadataonly=True, **settings)
        rows, width = header.number_rows or 0, header.number_columns
        limits.check_columns(width, source)
        limits.check_rows(rows, source)
        limits.check_unpacked(rows * width, len(content), source)
        values, header = read(io.BytesIO(content), **settings)
    except InputError:
        raise
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        ValueError,
        OverflowError,
    ) as error:
        message = gettext("{source} cannot be read as a file of {program}: {reason}.")
        program, reason = "Stata" if ending == "dta" else "SPSS", first_line(error).rstrip(".")
        raise InputError(message.format(source=source, program=program, reason=reason)) from None
    return values, header


def _labels(written: Mapping[object, str]) -> dict[str, str]:
    """By the code's text. Codes that share a label stay apart."""
    labels = {spelled(code): label.strip() for code, label in written.items() if label.strip()}
    uses = Counter(labels.values())
    return {code: f"{text} ({code})" if uses[text] > 1 else text for code, text in labels.items()}


def _labels_wanted(
    name: str, labels: Mapping[str, str], options: FileOptions, schema: Schema | None
) -> bool | None:
    """Whether the model or the user asks for a column's labels or its codes; None if neither."""
    if schema is not None:
        known = {fold(column.name): column.levels for column in schema.used}
        levels = (known | {fold(schema.target): schema.classes}).get(fold(name))
        if levels is None:  # a column that the model does not use
            return None
        # A model that was trained on the codes has some among its levels, and goes on with them.
        codes = {fold(code) for code in labels} - {fold(label) for label in labels.values()}
        return bool(levels) and codes.isdisjoint(map(fold, levels))
    if isinstance(options, TableOptions):
        if fold(name) in map(fold, options.numeric):
            return False
        if fold(name) in map(fold, options.nominal):
            return True
    return None


def _are_categories(n_labelled: int, n_used: int, measure: str) -> bool:
    """A scale often has labels for its ends alone, and an amount for codes such as 99."""
    share = {"scale": 1, "nominal": 0.5}.get(measure, LEAST_LABELLED_SHARE)
    return n_labelled >= share * n_used


def _partly_labelled(name: str, labels: Mapping[str, str]) -> Notice:
    message = gettext(
        "Read {column} as numbers, since only some of its values have labels: {labels}."
        " Give --missing for a number that stands for a blank, or --nominal {column} for"
        " categories."
    )
    pairs = listing([f"{code} = {quote(label)}" for code, label in labels.items()], 4)
    notice = Notice("partly-labelled", message.format(column=quote(name), labels=pairs))
    return with_doubt(notice, Doubt("partly_labelled", (name,)))


def _as_dates(column: pl.Series, display: str) -> pl.Series:
    """The dates that pyreadstat leaves as numbers, since it knows only the commonest formats."""
    if not column.dtype.is_numeric():
        return column
    unit = re.match(r"%d|%t.|MOYR|QYR|WKYR|[AEJS]?DATE|YMDHMS", display.replace("%-", "%"))
    if unit is None:
        return column
    number = pl.lit(column.cast(pl.Float64).fill_nan(None))
    if unit[0] in _STATA_MONTHS:
        months = (number * _STATA_MONTHS[unit[0]]).cast(pl.Int32, strict=False)
        return pl.select(pl.date(1960 + months // 12, months % 12 + 1, 1)).to_series()
    if unit[0] in _STATA_MILLISECONDS:
        epoch, elapsed = pl.datetime(1960, 1, 1), number * _STATA_MILLISECONDS[unit[0]]
    elif unit[0].startswith("%"):  # years, weeks and business days stay numbers
        return column
    else:
        epoch, elapsed = pl.datetime(1582, 10, 14), number * 1000
    milliseconds = epoch.dt.epoch("ms") + elapsed.cast(pl.Int64, strict=False)
    return pl.select(milliseconds.cast(pl.Datetime("ms"))).to_series()
