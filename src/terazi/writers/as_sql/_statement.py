"""A query's named values laid out as one SELECT, with a common table expression for each stage.

The table's other columns are not known here, and `*` cannot leave out the stages' own. So an engine
either carries each row along as one value, or scores the distinct rows and joins them back.
"""

from collections.abc import Mapping, Sequence

from sqlglot import exp

from terazi.writers.as_sql import _limits
from terazi.writers.as_sql._engines import DUCKDB, SQLITE
from terazi.writers.as_sql._query import ROW, Printed, Query
from terazi.writers.as_sql._syntax import Value, call, text, whole

KEY = "terazi_key"
STAGE = "terazi_{}"
MOST_ARGUMENTS = 100


def statement(query: Query, table: exp.Table, outputs: Mapping[str, Value]) -> str:
    """The table's columns, and then the `outputs` under their names."""
    finals = {name: query.printed(value) for name, value in outputs.items()}
    stages = _stages(query, list(finals.values()))
    _limits.check_stages(query.engine, stages)
    source = f"{query.spelled(table)} AS {ROW}"
    added = [
        f"{printed.sql} AS {query.spelled(exp.to_identifier(name, quoted=True))}"
        for name, printed in finals.items()
    ]
    if not stages:
        return _select([f"{ROW}.*", *added], source)
    last = STAGE.format(len(stages))
    if query.engine.packs_rows:
        first, carried = _select([ROW, *_items(query, stages, 0)], source), ROW
        unpacked = f"UNNEST({ROW})" if query.engine is DUCKDB else f"({ROW}).*"
        final = _select([unpacked, *added], last)
    else:
        key, carried = _row_key(query, stages[0]), KEY
        first = _select([f"{key} AS {KEY}", *_items(query, stages, 0)], source, "SELECT DISTINCT")
        stages.append([])
        final = ""
    selects = [first] + [
        _select([carried, *_items(query, stages, index)], STAGE.format(index))
        for index in range(1, len(stages))
    ]
    if not query.engine.packs_rows:
        # The outputs get a stage of their own, since a bare v1 could also be the table's column.
        own = [f"{each.sql} AS output{place}" for place, each in enumerate(finals.values())]
        selects[-1] = _select([KEY, *own], last)
        last = STAGE.format(len(stages))
        added = [
            f"{last}.output{place} AS {query.spelled(exp.to_identifier(name, quoted=True))}"
            for place, name in enumerate(finals)
        ]
        final = _select([f"{ROW}.*", *added], f"{source}\nLEFT JOIN {last} ON {last}.{KEY} = {key}")
    fence = f"\n{query.engine.fence}" if query.engine.fence else ""
    parts = [f"{STAGE.format(n)} AS (\n{each}{fence}\n)" for n, each in enumerate(selects, start=1)]
    return "WITH " + ", ".join(parts) + "\n" + final


def _stages(query: Query, finals: Sequence[Printed]) -> list[list[str]]:
    """The names that each stage hands on: those that it computes, and earlier ones still needed."""
    stages: list[list[str]] = []
    needed = {name for each in finals for name in each.needs}
    for stage in reversed(range(max(each.stage for each in finals))):
        stages.append(sorted(needed, key=lambda name: (len(name), name)))
        computed = {name for name in needed if query.values[name].stage == stage}
        needed = (needed - computed).union(*(query.values[name].needs for name in computed))
    return stages[::-1]


def _items(query: Query, stages: list[list[str]], index: int) -> list[str]:
    return [
        f"{query.values[name].sql} AS {name}" if query.values[name].stage == index else name
        for name in stages[index]
    ]


def _select(items: Sequence[str], source: str, keyword: str = "SELECT") -> str:
    return f"{keyword}\n  " + ",\n  ".join(items) + f"\nFROM {source}"


def _row_key(query: Query, names: Sequence[str]) -> str:
    """One text that is equal for two rows only if all that the model reads of them is."""
    parts = [call("QUOTE", exp.var(query.values[name].sql)) for name in names]
    while len(parts) > 1:
        groups = [parts[at : at + MOST_ARGUMENTS] for at in range(0, len(parts), MOST_ARGUMENTS)]
        parts = [_joined(query, group) for group in groups]
    if query.engine is SQLITE:
        return query.spelled(parts[0])
    return query.spelled(call("UNHEX", call("SHA2", parts[0], whole(256))))


def _joined(query: Query, parts: Sequence[Value]) -> Value:
    if query.engine is SQLITE:
        return call("PRINTF", text(",".join(["%s"] * len(parts))), *parts)
    return call("CONCAT_WS", text(","), *parts)
