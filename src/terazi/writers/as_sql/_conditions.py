"""The tests that trees and rules make of their columns."""

from collections.abc import Iterable

from terazi.compute.arrays import MISSING
from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.writers.as_sql._code_sets import CodeSets
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._syntax import (
    Value,
    above,
    all_of,
    any_of,
    at_most,
    has_code,
    is_null,
    number,
)


class Tests:
    """For a blank, a condition neither `holds` nor `fails`."""

    def __init__(self, columns: Columns) -> None:
        self.schema: Schema = columns.schema
        self._columns = columns
        self._sets: dict[int, CodeSets] = {}

    def holds(self, condition: Condition) -> Value:
        if condition.levels is not None:
            return self._has_level(condition.feature, condition.levels)
        value = self._columns.feature(condition.feature)
        sides = ((above, condition.above), (at_most, condition.up_to))
        return all_of(test(value, self._cut(cut)) for test, cut in sides if cut is not None)

    def fails(self, condition: Condition) -> Value:
        if condition.levels is not None:
            every = range(len(self.schema.features[condition.feature].levels))
            return self._has_level(condition.feature, sorted({*every} - {*condition.levels}))
        value = self._columns.feature(condition.feature)
        sides = ((at_most, condition.above), (above, condition.up_to))
        return any_of(test(value, self._cut(cut)) for test, cut in sides if cut is not None)

    def is_blank(self, feature: int) -> Value:
        value = self._columns.feature(feature)
        return is_null(value) if feature < len(self.schema.numeric) else has_code(value, [MISSING])

    def _cut(self, cut: float) -> Value:
        return number(cut)

    def _has_level(self, feature: int, levels: Iterable[int]) -> Value:
        if feature not in self._sets:
            count = len(self.schema.features[feature].levels)
            self._sets[feature] = CodeSets(
                self._columns.query, self._columns.feature(feature), count
            )
        return self._sets[feature].holds(levels)
