"""A query's named values laid out as one SELECT, with a common table expression for each stage.

The table's other columns are not known here, and `*` cannot leave out the stages' own. So an engine
either carries each row along as one value, or scores the distinct rows and joins them back.
"""

from collections.abc import Mapping, Sequence

from sqlglot import exp

from terazi.writers.as_sql import _limits
from terazi.writers.as_sql._engines import DUCKDB, SQLITE
from terazi.writers.as_sql._maths import MOST_ARGUMENTS
from terazi.writers.as_sql._query import ROW, Printed, Query
from terazi.writers.as_sql._syntax import Value, call, text, whole

KEY = "terazi_key"
STAGE = "terazi_{}"
Items = dict[str, str]
"""The columns of a SELECT: for each name, the SQL of its value."""


def statement(query: Query, table: exp.Table, outputs: Mapping[str, Value]) -> str:
    """The table's columns, and then the `outputs` under their names."""
    finals = {
        query.spelled(exp.to_identifier(name, quoted=True)): query.printed(value)
        for name, value in outputs.items()
    }
    stages, added = _stages(query, list(finals.values())), {n: p.sql for n, p in finals.items()}
    source = f"{query.spelled(table)} AS {ROW}"
    if not stages:
        sql = _select(f"{ROW}.*", added, source)
    elif query.engine.packs_rows:
        sql = _carrying_rows(query, stages, added, source)
    else:
        sql = _joining_back(query, stages, added, source)
    _limits.check_length(query.engine, sql)
    return sql


def _stages(query: Query, finals: Sequence[Printed]) -> list[Items]:
    """What each stage hands on: the values that it computes, and earlier ones still needed."""
    stages = []
    needed = {name for each in finals for name in each.needs}
    for stage in reversed(range(max(each.stage for each in finals))):
        computed = {name: each for name in needed if (each := query.values[name]).stage == stage}
        in_order = sorted(needed, key=lambda name: (len(name), name))
        stages.append({name: computed[name].sql if name in computed else name for name in in_order})
        needed = needed.difference(computed).union(*(each.needs for each in computed.values()))
    return stages[::-1]


def _carrying_rows(query: Query, stages: list[Items], added: Items, source: str) -> str:
    _limits.check_stages(query.engine, [len(each) + 1 for each in (*stages, added)])
    unpacked = f"UNNEST({ROW})" if query.engine is DUCKDB else f"({ROW}).*"
    common = _with(query, [_select(ROW, stages[0], source), *_later(ROW, stages[1:])])
    return f"{common}\n{_select(unpacked, added, STAGE.format(len(stages)))}"


def _joining_back(query: Query, stages: list[Items], added: Items, source: str) -> str:
    # The outputs get a stage of their own, since beside the table a bare v1 could be its column.
    outputs = {f"output{place}": sql for place, sql in enumerate(added.values(), start=1)}
    _limits.check_stages(query.engine, [len(each) + 1 for each in (*stages, outputs, added)])
    key, last = _row_key(query, list(stages[0].values())), STAGE.format(len(stages) + 1)
    first = _select(f"DISTINCT {key} AS {KEY}", stages[0], source)
    fetched = {name: f"{last}.{output}" for name, output in zip(added, outputs, strict=True)}
    joined = f"{source}\nLEFT JOIN {last} ON {last}.{KEY} = {key}"
    selects = [first, *_later(KEY, [*stages[1:], outputs])]
    if query.engine is SQLITE:
        # The keys are distinct already. But after five stages SQLite indexes them only if grouped.
        selects[-1] += f"\nGROUP BY {KEY}"
    return f"{_with(query, selects)}\n{_select(f'{ROW}.*', fetched, joined)}"


def _later(carried: str, stages: list[Items]) -> list[str]:
    return [_select(carried, items, STAGE.format(n)) for n, items in enumerate(stages, start=1)]


def _with(query: Query, selects: list[str]) -> str:
    fence = f"\n{query.engine.fence}" if query.engine.fence else ""
    parts = [f"{STAGE.format(n)} AS (\n{each}{fence}\n)" for n, each in enumerate(selects, start=1)]
    return "WITH " + ", ".join(parts)


def _select(first: str, items: Items, source: str) -> str:
    lines = [name if sql == name else f"{sql} AS {name}" for name, sql in items.items()]
    return ",\n  ".join([f"SELECT {first}", *lines]) + f"\nFROM {source}"


def _row_key(query: Query, values: Sequence[str]) -> str:
    """One value that is equal for two rows only if all that the model reads of them is."""
    parts = [call("QUOTE", exp.Var(this=sql)) for sql in values]
    while len(parts) > 1:
        groups = [parts[at : at + MOST_ARGUMENTS] for at in range(0, len(parts), MOST_ARGUMENTS)]
        parts = [_joined(query, group) for group in groups]
    if query.engine is SQLITE:
        return query.spelled(parts[0])
    return query.spelled(call("UNHEX", call("SHA2", parts[0], whole(256))))  # short, for an index


def _joined(query: Query, parts: Sequence[Value]) -> Value:
    if query.engine is SQLITE:
        return call("PRINTF", text(",".join(["%s"] * len(parts))), *parts)
    return call("CONCAT_WS", text(","), *parts)
