"""The parts of dates, and the days between them."""

from sqlglot import exp

from terazi.learners.preparation.date_parts import SECONDS_A_DAY, DateParts, Part
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._engines import MYSQL, SQLITE
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import Value, call, cast, divided, minus, plus, text, times


def new_values(step: DateParts, columns: Columns) -> dict[str, Value]:
    query = columns.query

    def seconds(name: str) -> Value:
        return query.named(call("ROUND", times(columns.by_name[name], SECONDS_A_DAY)))

    values = [
        _part(query, seconds(name), part) for name, parts in step.parts.items() for part in parts
    ]
    values += [
        divided(minus(seconds(end), seconds(start)), SECONDS_A_DAY) for start, end in step.gaps
    ]
    names = [column.name for column in step.new_columns(columns.schema)]
    return dict(zip(names, values, strict=True))


def _part(query: Query, seconds: Value, part: Part) -> Value:
    if part == "hour":
        return divided(_remainder(seconds, SECONDS_A_DAY), 3600)
    days = call("FLOOR", divided(seconds, SECONDS_A_DAY))
    if part == "weekday":  # engines number the weekdays differently; 1970 began on a Thursday
        return plus(_remainder(plus(days, 3), 7), 1)
    if query.engine is SQLITE:
        pattern = "%m" if part == "month" else "%d"
        return cast(call("STRFTIME", text(pattern), seconds, text("unixepoch")))
    epoch = cast(text("1970-01-01"), "DATE")
    if query.engine is MYSQL:
        date = call("TIMESTAMPADD", exp.var("DAY"), days, epoch)
    else:
        date = plus(epoch, cast(days, "INT"))
    return cast(exp.Extract(this=exp.var(part.upper()), expression=date))


def _remainder(value: Value, divisor: int) -> Value:
    """Never negative, as an engine's own is before 1970."""
    return minus(value, times(call("FLOOR", divided(value, divisor)), divisor))
