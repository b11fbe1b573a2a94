"""The named values of a query, each with the stage that computes it."""

from dataclasses import dataclass

from sqlglot import Dialect, exp

from terazi.writers.as_sql._engines import POSTGRES, Engine
from terazi.writers.as_sql._syntax import Operand, Value, bracketed, cast, number

ROW = "terazi_row"
"""What the query calls the user's table. Only the first stage sees that table's columns."""


@dataclass(frozen=True)
class Printed:
    """A value as SQL, with the names that it `needs`. The first `stage` is 0."""

    sql: str
    needs: frozenset[str]
    stage: int


class Query:
    """A value is printed as soon as it is named, so a large model is never one tree in memory."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.values: dict[str, Printed] = {}
        self._names: dict[str, str] = {}
        self._frozen_needs: dict[str, frozenset[str]] = {}
        self._dialect = Dialect.get_or_raise(engine.dialect)
        self._generator = self._dialect.generator()

    def cell(self, column: str) -> Value:
        """A column of the user's table. Qualified, or SQLite would take a wrong name for text."""
        return exp.Column(this=exp.to_identifier(column, quoted=True), table=exp.to_identifier(ROW))

    def named(self, value: Operand) -> Value:
        """A reference to `value`, which is computed once a row however often it is used."""
        value = number(value)
        if isinstance(value, exp.Literal | exp.Null) or self._is_name(value):
            return value
        printed = self.printed(value)
        name = self._names.setdefault(printed.sql, f"v{len(self._names) + 1}")
        self.values[name] = printed
        return exp.Var(this=name)

    def frozen(self, value: Value) -> Value:
        """The same value, already printed: a term of a long sum need not stay a tree."""
        value = bracketed(value)
        printed = self.printed(value)
        self._frozen_needs[printed.sql] = printed.needs
        return exp.Var(this=printed.sql)

    def printed(self, value: Value) -> Printed:
        needs = self._adapt(value)
        stage = max((self.values[name].stage + 1 for name in needs), default=0)
        return Printed(self.spelled(value), frozenset(needs), stage)

    def _adapt(self, value: Value) -> set[str]:
        """Fit its nodes to the engine, and give the names that it needs."""
        needs = set()
        for node in value.walk():
            if self._is_name(node):
                needs.add(node.this)
            elif isinstance(node, exp.Var):
                needs.update(self._frozen_needs.get(node.this, ()))
            elif isinstance(node, exp.Div):
                # Its operands are doubles, so the dialect's own division needs no cast or guard.
                node.set("typed", self._dialect.TYPED_DIVISION)
                node.set("safe", self._dialect.SAFE_DIVISION)
            elif isinstance(node, exp.Case) and self.engine is POSTGRES:
                _make_double(node)
        return needs

    def in_lines(self, value: Value) -> str:
        """For a person to read."""
        self._adapt(value)
        return self._dialect.generate(value, copy=False, pretty=True, max_text_width=100)

    def _is_name(self, value: Value) -> bool:
        return isinstance(value, exp.Var) and value.this in self.values

    def spelled(self, value: Value) -> str:
        return self._generator.generate(value, copy=False)


def _make_double(case: exp.Case) -> None:
    """PostgreSQL takes a choice among literals for a decimal, and those are slow to add."""
    results = [(case, "default"), *((branch, "true") for branch in case.args["ifs"])]
    if any(isinstance(node.args[key], exp.Case | exp.Cast) for node, key in results):
        return
    for node, key in results:
        result = node.args[key]
        if isinstance(result, exp.Literal) and not result.is_string and "e" in result.this:
            node.set(key, cast(result))
            return
