"""Choosing among settings by cross-validation inside the training part."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.inner_cv import INNER_FOLDS, held_out, inner_folds
from terazi.learners.wrappers.base import Wrapped, Wrapper


@dataclass(frozen=True, eq=False)
class Tuned(Wrapped):
    """`scores` holds the inner score of each of `options`; `model` was fitted with the `chosen`."""

    structure = "tuned"

    options: list[dict[str, str]]
    scores: Floats
    chosen: int

    def choices(self) -> dict[str, object]:
        return self.model.choices() | self.options[self.chosen]

    @property
    def option_names(self) -> list[str]:
        return [",".join(f"{key}={value}" for key, value in each.items()) for each in self.options]

    def trials(self) -> dict[str, float]:
        return dict(zip(self.option_names, self.scores.tolist(), strict=True))


class GridSearch(Wrapper):
    """Of equally good candidates the first wins."""

    def __init__(self, candidates: list[Learner], options: list[dict[str, str]]) -> None:
        super().__init__(candidates[0])
        self.candidates, self.options = candidates, options

    def seconds(self, table: Table) -> float:
        return INNER_FOLDS * sum(each.seconds(table) for each in self.candidates)

    def learn(self, table: Table, rows: Ints, context: Context) -> Tuned:
        splits, metric = inner_folds(table, rows, context), context.metric
        signed_scores = np.array(
            [
                metric.signed_score(held_out(candidate, table, splits, context), context.policy)
                for candidate in self.candidates
            ]
        )
        chosen = int(np.argmax(signed_scores.round(12)))
        model = self.candidates[chosen].learn(table, rows, context)
        return Tuned(
            model,
            self.options,
            np.where(np.isinf(signed_scores), np.nan, metric.sign * signed_scores),
            chosen,
        )

    def as_chosen(self, fitted: Fitted) -> Learner:
        assert isinstance(fitted, Tuned)
        return self.candidates[fitted.chosen].as_chosen(fitted.model)
