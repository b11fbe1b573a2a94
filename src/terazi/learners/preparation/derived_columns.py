"""What the steps that add columns share: how those are named, placed and cross-fitted."""

from abc import abstractmethod
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs
from terazi.data.resampling.splits import units_of
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.learners.preparation.steps import Step

MOST_CLASSES = 100
LEAST_Z_SCORE = 2.0


class Derived(NamedTuple):
    """One new column. Its `name` is no message: it is the same in every language."""

    name: str
    sources: tuple[str, ...]


class Derivation(Step):
    """A step that adds numeric columns after those that are there."""

    @abstractmethod
    def derived(self, schema: Schema) -> list[Derived]: ...

    @abstractmethod
    def values(self, table: Table) -> Floats:
        """[derived column, row], for rows that it did not learn from."""

    def replaced(self, schema: Schema) -> set[str]:
        """The columns that the learner sees no more."""
        return set()

    def new_columns(self, schema: Schema) -> list[Column]:
        taken = {schema.target, *(column.name for column in schema.columns)}
        columns = []
        for wanted, sources in self.derived(schema):
            name, copy = wanted, 1
            while name in taken:
                copy += 1
                name = f"{wanted} ({copy})"
            taken.add(name)
            columns.append(Column(name, "numeric", sources=sources))
        return columns

    def schema_after(self, schema: Schema) -> Schema:
        added, replaced = self.new_columns(schema), self.replaced(schema)
        kept = (
            Column(each.name, "ignored") if each.name in replaced else each
            for each in schema.columns
        )
        order = tuple(column.name for column in (*schema.ordered, *added))
        return replace(schema, columns=(*kept, *added), order=order)

    def apply(self, table: Table) -> Table:
        return self.extended(table, self.values(table))

    def extended(self, table: Table, values: Floats) -> Table:
        names = [column.name for column in self.new_columns(table.schema)]
        columns = table.by_name() | dict(zip(names, values, strict=True))
        return table.rebuilt(self.schema_after(table.schema), columns)


def cross_fitting_folds(table: Table, folds: int, random: np.random.Generator) -> Longs:
    """A fold for each row, in whole units. Unstratified, so that no class decides a row's fold."""
    units = units_of(table, table.all_rows)
    return np.asarray(random.permutation(units.max() + 1)[units] % folds)


def relative_weights(table: Table) -> Floats:
    """With a mean of 1: a weight of a thousand is not the evidence of a thousand rows."""
    return table.weights / (table.weights.mean() or 1)


def candidate_classes(table: Table) -> Ints:
    """The classes that may get a column: the commonest, or the second of two."""
    weights = table.class_weights(table.all_rows)
    present = np.flatnonzero(weights)
    if len(present) <= 2:
        return present[1:].astype(np.int32)
    commonest = present[np.argsort(-weights[present], kind="stable")[:MOST_CLASSES]]
    return np.sort(commonest).astype(np.int32)


def telling_classes(z_scores: Floats, most: int) -> Longs:
    """The places of the candidates whose columns would be more than noise."""
    best = np.sort(np.argsort(-z_scores, kind="stable")[:most])
    return best[z_scores[best] > LEAST_Z_SCORE]
