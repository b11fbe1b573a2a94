"""Choosing among settings by cross-validation inside the training part."""

from dataclasses import dataclass

import numpy as np

from terazi.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.inner import held_out, inner_folds


@dataclass(frozen=True, eq=False)
class Tuned(Fitted):
    """`scores` holds the inner score of each of `options`; `model` was fitted with the `chosen`."""

    model: Fitted
    options: list[dict[str, str]]
    scores: Floats
    chosen: int

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return self.model.probabilities(table, rows)

    def choices(self) -> dict[str, object]:
        return self.model.choices() | self.options[self.chosen]


class Tuning(Learner):
    """Of equally good candidates the first wins."""

    def __init__(self, candidates: list[Learner], options: list[dict[str, str]]) -> None:
        self.candidates, self.options = candidates, options
        self.complexity = max(candidate.complexity for candidate in candidates) + 1

    def learn(self, table: Table, rows: Ints, context: Context) -> Tuned:
        splits, metric = inner_folds(table, rows, context), context.metric
        merits = np.array(
            [
                metric.merit(held_out(candidate, table, splits, context), context.stakes)
                for candidate in self.candidates
            ]
        )
        chosen = int(np.argmax(merits.round(12)))
        model = self.candidates[chosen].learn(table, rows, context)
        return Tuned(model, self.options, metric.sign * merits, chosen)
