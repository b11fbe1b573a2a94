"""A rule list as a CASE with a WHEN for each rule."""

from collections.abc import Sequence

from terazi.compute.arrays import MISSING
from terazi.learners.rules.model import RuleList
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._conditions import Tests
from terazi.writers.as_sql._lookups import by_code
from terazi.writers.as_sql._syntax import Value, all_of, case, whole


def probabilities(model: RuleList, columns: Columns) -> list[Value]:
    places = [whole(place) for place in (*range(len(model.premises)), MISSING)]
    rule = columns.query.named(first_match(model, Tests(columns), places))
    return [by_code(rule, shares[:-1], shares[-1]) for shares in model.class_shares.T]


def first_match(model: RuleList, tests: Tests, results: Sequence[Value]) -> Value:
    """`results` has one for each rule, and a last one for a row that meets none."""
    premises = (all_of(map(tests.holds, conditions)) for conditions in model.premises)
    return case(zip(premises, results[:-1], strict=True), results[-1])
