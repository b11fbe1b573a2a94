"""Names, values and conditions in SQL."""

from collections.abc import Mapping

from terazi.data.schema import Column, Schema
from terazi.learners.conditions import Condition

Columns = Mapping[str, str]
"""For each column's name, the SQL of its value."""


def text_literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def class_literal(schema: Schema, label: int) -> str:
    if schema.class_type in ("integer", "float"):
        return repr(schema.class_values()[label].item())
    return text_literal(schema.classes[label])


def column_value(column: Column) -> str:
    name = '"' + column.name.replace('"', '""') + '"'
    return f"(strftime('%s', {name}) / 86400.0)" if column.kind == "date" else name


def predicate(condition: Condition, schema: Schema, columns: Columns) -> str:
    column = schema.features[condition.feature]
    value = columns[column.name]
    if condition.levels is not None:
        names = [text_literal(column.levels[level]) for level in condition.levels]
        if len(names) == 1:
            return f"{value} = {names[0]}"
        return f"{value} IN ({', '.join(names) or 'NULL'})"
    sides = ((">", condition.above), ("<=", condition.up_to))
    return " AND ".join(f"{value} {sign} {bound!r}" for sign, bound in sides if bound is not None)
