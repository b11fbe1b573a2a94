"""A fitted learner with all that is needed to apply it to new rows."""

from dataclasses import dataclass

import numpy as np

from terazi.arrays import Array, Floats
from terazi.blas import one_blas_thread
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.checking import require, shaped
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.explaining import View
from terazi.metrics.decision import DecisionRule
from terazi.metrics.outcomes import Stakes
from terazi.models.deciding import Aim, fit_and_rule
from terazi.models.drift import Profile


@dataclass(frozen=True, eq=False)
class Trained:
    """`kind` is the method's name, and `name` what the user called this model."""

    kind: str
    name: str
    rows: int
    schema: Schema
    stakes: Stakes
    threshold: float | None
    rule: DecisionRule
    model: Fitted
    profile: Profile

    @classmethod
    def on(
        cls, table: Table, name: str, learner: Learner, context: Context, aim: Aim | None
    ) -> "Trained":
        with one_blas_thread():
            fitted, rule, chosen = fit_and_rule(learner, table, table.all_rows, context, aim)
        threshold = float(str(chosen["threshold"])) if aim else None
        about = (learner.kind, name, table.n_rows, table.schema)
        return cls(*about, context.stakes, threshold, rule, fitted, Profile.of(table))

    @property
    def view(self) -> View:
        return View(self.schema, self.rule)

    def probabilities(self, table: Table) -> Floats:
        if not table.n_rows:
            return np.empty((0, max(table.n_classes, 1)))
        return self.model.probabilities(table, table.all_rows)

    def predictions(self, probabilities: Floats) -> Array:
        """Classes as they were given in training, or a numeric target's estimates."""
        if not self.schema.classes:
            return probabilities[:, 0]
        return self.schema.class_values()[self.rule.decide(probabilities)]

    def check(self) -> None:
        schema, size = self.schema, len(self.schema.classes)
        names = [schema.target, *(column.name for column in schema.columns)]
        for texts in (names, schema.classes, *(column.levels for column in schema.columns)):
            require(len(set(texts)) == len(texts), "a name occurs twice")
        require(
            schema.used and (size or self.kind == "knn"), "the classes or the columns are missing"
        )
        schema.class_values()
        for costs in (self.stakes.costs, self.rule.costs):
            shaped(costs, size, size, low=-1e100, high=1e100)
        shaped(self.rule.commonness, size, low=0)
        require(self.stakes.positive in (None, *range(size)), "the positive class does not exist")
        self.profile.check(schema)
        self.model.check(schema)
