"""Evolving the choice of columns for a learner, inside the training part."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner
from terazi.learners.genetic.evolution import Lineage, evolve
from terazi.learners.inner_cv import INNER_FOLDS, held_out, inner_folds
from terazi.learners.preparation.steps import Prepared, Step
from terazi.learners.tracing import Trace
from terazi.learners.wrappers.base import Wrapper

PRICE_OF_ALL_COLUMNS = 0.02


def _only(schema: Schema, names: Collection[str]) -> Schema:
    return replace(schema, columns=tuple(each for each in schema.used if each.name in names))


@dataclass(frozen=True, eq=False)
class ColumnSelection(Step):
    structure = "selection"

    columns: list[str]
    history: Floats

    def schema_after(self, schema: Schema) -> Schema:
        return _only(schema, self.columns)

    def apply(self, table: Table) -> Table:
        return table.rebuilt(self.schema_after(table.schema), table.by_name())


@dataclass(frozen=True, eq=False)
class GeneticSelectionTrace(Trace):
    """A genome has a bit for each of `columns`, which costs `price` if it is on."""

    method = "genetic_selection"

    columns: list[str]
    metric: str
    price: float
    lineage: Lineage
    fittest: Array


class GeneticSelector(Wrapper):
    def __init__(self, learner: Learner, population: int, generations: int) -> None:
        super().__init__(learner)
        self.population, self.generations = population, generations

    def seconds(self, table: Table) -> float:
        return INNER_FOLDS * self.population * self.generations * self.learner.seconds(table) / 2

    def learn(self, table: Table, rows: Ints, context: Context) -> Prepared:
        part = table.sample(rows)
        random = context.random()
        schema = table.schema
        usable = schema.features + schema.texts if self.takes_text else schema.features
        names = np.array([each.name for each in usable], dtype=object)
        splits, columns = inner_folds(part, part.all_rows, context), part.by_name()
        price = PRICE_OF_ALL_COLUMNS * context.metric.unit(context.policy) / len(names)

        @cache
        def penalised_score(chosen: tuple[str, ...]) -> float:
            outcomes = held_out(
                self.learner, part.rebuilt(_only(schema, {*chosen}), columns), splits, context
            )
            score = max(context.metric.signed_score(outcomes, context.policy), -1e100)
            return score - price * len(chosen)

        def fitness(genomes: Array) -> Floats:
            return np.array(
                [penalised_score(tuple(names[each])) if each.any() else -np.inf for each in genomes]
            )

        start = random.random((self.population, len(names))) < 0.5
        start[0] = True
        lineage = Lineage(context.tracer.extent) if context.tracer else None
        best, history = evolve(
            start,
            fitness,
            lambda genomes: genomes ^ (random.random(start.shape) < 1 / len(names)),
            self.generations,
            random,
            lineage,
        )
        if context.tracer and lineage:
            context.tracer.traces.append(
                GeneticSelectionTrace(names.tolist(), context.metric.title, price, lineage, best)
            )
        narrow = part.rebuilt(_only(schema, {*names[best]}), columns)
        return Prepared(
            self.learner.learn(narrow, part.all_rows, context),
            ColumnSelection(names[best].tolist(), history),
        )
