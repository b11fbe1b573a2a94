"""Ordinal columns as their levels, for learners that would make too much of a rank.

A bell curve or a straight line over ranks would take the levels to be evenly spaced.
"""

from terazi.compute.arrays import Ints
from terazi.data.bands import between_levels
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner
from terazi.learners.preparation.discretisation import Bands
from terazi.learners.preparation.steps import Prepared


def band_for_each_level(schema: Schema) -> Bands:
    return Bands([each.name for each in schema.ordinal], list(map(between_levels, schema.ordinal)))


def learn_on_levels(learner: Learner, table: Table, rows: Ints, context: Context) -> Prepared:
    step, part = band_for_each_level(table.schema), table.sample(rows)
    return Prepared(learner.learn(step.apply(part), part.all_rows, context), step)
