"""The table's cells as numbers, dates and levels, read as `predict` reads them."""

from sqlglot import exp

from terazi.compute.arrays import MISSING
from terazi.data.cells import BLANK_MARKS
from terazi.data.numerals import certain_values
from terazi.data.schema import Column, Schema
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._engines import DUCKDB, MYSQL, SQLITE
from terazi.writers.as_sql._levels import cell_text, level_code
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import (
    Value,
    call,
    cast,
    divided,
    equal,
    if_else,
    if_null,
    is_among,
    minus,
    null,
    plus,
    text,
    times,
    whole,
)

SECONDS_A_DAY = 86_400
JULIAN_DAY_OF_1970 = 2440587.5


def read_columns(query: Query, schema: Schema) -> Columns:
    """The features, and any other columns that costs are multiples of."""
    own_marks = tuple(mark.strip() for mark in schema.dialect.blank_marks)
    values = {
        column.name: _read(query, column, own_marks)
        for column in (*schema.features, *schema.ignored_amounts)
    }
    return Columns(query, schema, values)


def _read(query: Query, column: Column, own_marks: tuple[str, ...]) -> Value:
    cell, marks = query.cell(column.name), (*BLANK_MARKS, *own_marks)
    if column.kind == "nominal":
        return level_code(query, cell, column.levels, marks)
    if column.kind == "ordinal":
        code = level_code(query, cell, column.levels, marks)
        return query.named(cast(call("NULLIF", code, whole(MISSING))))
    if column.is_clock:
        time = query.named(cell_text(query, cell))
        is_blank = is_among(time, [text(mark) for mark in marks])
        time = query.named(if_else(is_blank, null(), with_two_digit_hour(time)))
        return query.named(_hours(time))
    if column.kind == "date":
        value = _days(query, cell)
    else:
        value = cast(cell)
        for mark in certain_values(own_marks):
            value = call("NULLIF", value, mark)
    # By its text, which also finds a NaN, and the marks that SQLite keeps in a column of numbers.
    is_blank = is_among(cell_text(query, cell), [text(mark) for mark in (*marks, "-nan")])
    return query.named(if_else(is_blank, null(), value))


def with_two_digit_hour(time: Value) -> Value:
    is_short = equal(call("SUBSTR", time, whole(2), whole(1)), text(":"))
    return if_else(is_short, exp.DPipe(this=text("0"), expression=time), time)


def _hours(time: Value) -> Value:
    """Since midnight, by the text of a time: 08:30 or 14:05:10."""
    hour, minute, second = (
        cast(call("NULLIF", call("SUBSTR", time, whole(start), whole(length)), text("")))
        for start, length in ((1, 2), (4, 2), (7, 12))
    )
    return divided(plus(times(hour, 3600), times(minute, 60), if_null(second, 0)), 3600)


def _days(query: Query, cell: Value) -> Value:
    """Since 1970. A moment with a time zone counts in UTC."""
    if query.engine is SQLITE:
        # Rounded to the milliseconds that SQLite keeps, so that a date on a cut stays on it.
        days = minus(call("JULIANDAY", cell), JULIAN_DAY_OF_1970)
        return divided(call("ROUND", times(days, SECONDS_A_DAY * 1e3)), SECONDS_A_DAY * 1e3)
    if query.engine is MYSQL:
        since = call("TIMESTAMPDIFF", exp.var("MICROSECOND"), text("1970-01-01"), cell)
        return divided(since, SECONDS_A_DAY * 1e6)
    kind = call("TYPEOF" if query.engine is DUCKDB else "PG_TYPEOF", cell)
    has_zone = equal(call("UPPER", cast(kind, "TEXT")), text("TIMESTAMP WITH TIME ZONE"))
    zoned, plain = (
        call("DATE_PART", text("epoch"), cast(cell, each)) for each in ("TIMESTAMPTZ", "TIMESTAMP")
    )
    return divided(cast(if_else(has_zone, zoned, plain)), SECONDS_A_DAY)
