"""The wrapper that gives a learner columns derived from dates, many levels and text."""

from collections.abc import Collection, Iterator

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.resampling.splits import Splits
from terazi.data.table import Table
from terazi.learners.contract import ALL_KINDS, Context, DerivedKind, Fitted, Learner
from terazi.learners.preparation.date_parts import learn_date_parts
from terazi.learners.preparation.derived_columns import Derivation
from terazi.learners.preparation.level_statistics import learn_level_statistics
from terazi.learners.preparation.steps import Prepared
from terazi.learners.preparation.text_scores import learn_text_scores
from terazi.learners.wrappers.base import Wrapper


class Deriver(Wrapper):
    """A learner that reads words itself gets no scores of them."""

    def __init__(self, learner: Learner, kinds: Collection[DerivedKind] = ALL_KINDS) -> None:
        super().__init__(learner)
        self.kinds = frozenset(kinds) - ({"text"} if learner.takes_text else set())
        self.complexity = learner.complexity
        self.takes_text = learner.takes_text or "text" in kinds

    def learn(self, table: Table, rows: Ints, context: Context) -> Fitted:
        steps, extended = self._derive(table, rows, context)
        return _behind(steps, self.learner.learn(extended, rows, context))

    def learn_and_validate(
        self, table: Table, splits: Splits, context: Context
    ) -> tuple[Fitted, Floats]:
        """The splits share one derivation, in which no row's values come from its own class."""
        steps, extended = self._derive(table, splits.rows, context)
        model, held_out = self.learner.learn_and_validate(extended, splits, context)
        return _behind(steps, model), held_out

    def as_chosen(self, fitted: Fitted) -> Learner:
        while isinstance(fitted, Prepared) and isinstance(fitted.step, Derivation):
            fitted = fitted.model
        return Deriver(self.learner.as_chosen(fitted), self.kinds)

    def _derive(self, table: Table, rows: Ints, context: Context) -> tuple[list[Derivation], Table]:
        """The steps, and the table with their columns, which are blank outside `rows`."""
        steps = []
        for step, values in self._learned_steps(table, rows, context.random()):
            padded = np.full((len(values), table.n_rows), np.nan)
            padded[:, rows] = values
            table = step.extended(table, padded)
            steps.append(step)
        return steps, table

    def _learned_steps(
        self, table: Table, rows: Ints, random: np.random.Generator
    ) -> Iterator[tuple[Derivation, Floats]]:
        part = table.sample(rows)
        dates = learn_date_parts(part, self.kinds)
        if dates.parts or dates.gaps:
            yield dates, dates.values(part)
        if levels := learn_level_statistics(part, self.kinds, random):
            yield levels
        if "text" in self.kinds and part.texts:
            yield learn_text_scores(part, random)


def _behind(steps: list[Derivation], model: Fitted) -> Fitted:
    for step in reversed(steps):
        model = Prepared(model, step)
    return model
