"""The decision of a tree or a rule list as one expression, to paste into a query of one's own.

It has no stages, so it takes cells as they are: levels match exactly, and a blank is NULL.
"""

from collections.abc import Iterable

from sqlglot import exp

from terazi.data.schema import Column
from terazi.learners.baseline import ClassShares
from terazi.learners.conditions import Condition
from terazi.learners.contract import Fitted
from terazi.learners.rules.model import RuleList
from terazi.learners.tree.model import Tree
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._conditions import Tests
from terazi.writers.as_sql._engines import SQLITE
from terazi.writers.as_sql._policy import by_preference, class_literal
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._reading import SECONDS_A_DAY, with_two_digit_hour
from terazi.writers.as_sql._syntax import (
    Value,
    all_of,
    at_most,
    bracketed,
    call,
    case,
    divided,
    if_else,
    if_null,
    is_among,
    is_null,
    number,
    plus,
    text,
)
from terazi.writers.as_sql.rule_list import first_match
from terazi.writers.as_sql.tree import tree_writers
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

MOST_EXACT_DIGITS = 15
"""A decimal of this many digits becomes the same double in every engine."""


def expression(model: Fitted, view: View) -> str:
    inner = unwrap(model, view)
    model, view = inner.model, inner.view
    if not isinstance(model, ClassShares | RuleList | Tree):
        raise _refusal(gettext("Only trees and rule lists can be given as SQL in one expression."))
    if any(step.structure != "selection" for step in inner.steps):
        raise _refusal(gettext("A model on discretised columns has no SQL form in one expression."))
    query, schema = Query(SQLITE), view.schema
    cells = {column.name: _cell(column) for column in schema.features}
    tests = _CellTests(Columns(query, schema, cells))
    if isinstance(model, ClassShares):
        decision = class_literal(schema, view.decide(model.prior[None])[0])
    elif isinstance(model, RuleList):
        classes = [class_literal(schema, each) for each in view.decide(model.class_shares)]
        decision = first_match(model, tests, classes)
    else:
        decision = _tree_decision(model, view, tests)
    return query.in_lines(decision)


def _refusal(reason: str) -> InputError:
    return InputError(sentences(reason, gettext("Use terazi export, which writes a whole query.")))


def _cell(column: Column) -> Value:
    cell = exp.column(column.name, quoted=True)
    if column.kind == "date":
        return bracketed(divided(call("STRFTIME", text("%s"), cell), SECONDS_A_DAY))
    if column.is_clock:
        moment = exp.DPipe(this=text("1970-01-01 "), expression=with_two_digit_hour(cell))
        return bracketed(divided(call("STRFTIME", text("%s"), moment), 3600))
    return cell


class _CellTests(Tests):
    """Tests of the levels' own names, and of cuts as a person would write them."""

    def holds(self, condition: Condition) -> Value:
        return super().holds(self._by_levels(condition))

    def fails(self, condition: Condition) -> Value:
        return super().fails(self._by_levels(condition))

    def _by_levels(self, condition: Condition) -> Condition:
        """The engine knows no order of the levels, so a cut lists those on its side."""
        column = self.schema.features[condition.feature]
        if column.kind != "ordinal":
            return condition
        within = column.levels_within(condition.low, condition.high)
        return Condition(condition.feature, levels=tuple(map(column.levels.index, within)))

    def is_blank(self, feature: int) -> Value:
        if not self.schema.features[feature].has_levels:
            return is_null(self._columns.feature(feature))
        every = range(len(self.schema.features[feature].levels))
        return exp.Not(this=if_null(self._has_level(feature, every), exp.false()))

    def _cut(self, cut: float) -> Value:
        if len(repr(cut)) > MOST_EXACT_DIGITS:
            return number(cut)
        return exp.Literal(this=repr(cut), is_string=False)

    def _has_level(self, feature: int, levels: Iterable[int]) -> Value:
        names = self.schema.features[feature].levels
        return is_among(self._columns.feature(feature), [text(names[each]) for each in levels])


def _tree_decision(tree: Tree, view: View, tests: Tests) -> Value:
    schema, policy, probabilities = view.schema, view.policy, tree.node_probabilities()
    if view.adjustments:
        raise _refusal(gettext("A calibrated tree has no SQL form in one expression."))
    if tree.n_terms == 1:
        return class_literal(schema, view.decide(probabilities)[0])
    [writer] = tree_writers([tree], tests, SQLITE)
    costs, order = probabilities @ policy.costs_before_prior, by_preference(policy)
    classes = [class_literal(schema, label) for label in order]
    if len(order) == 2:
        excess = writer.expectation(costs[:, order[0]] - costs[:, order[1]])
        return if_else(at_most(excess, policy.tolerance), *classes)
    # Each cost is compared with all the others, so a subquery of one row computes them first.
    names = [exp.column(f"cost{label}", table="costs") for label in order]
    wins = (
        all_of(at_most(name, plus(other, policy.tolerance)) for other in names[place + 1 :])
        for place, name in enumerate(names[:-1])
    )
    expected = [
        exp.Alias(this=writer.expectation(costs[:, label]), alias=exp.to_identifier(f"cost{label}"))
        for label in order
    ]
    one_row = exp.Select(expressions=expected).limit(1, copy=False).subquery("costs", copy=False)
    decision = case(zip(wins, classes[:-1], strict=True), classes[-1])
    return exp.Select(expressions=[decision]).from_(one_row, copy=False).subquery(copy=False)
