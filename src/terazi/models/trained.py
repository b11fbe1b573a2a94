"""A fitted learner with all that is needed to apply it to new rows."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.data.weighting import Weighting
from terazi.learners.contract import Fitted
from terazi.metrics.policy import DecisionPolicy
from terazi.models.drift import Profile


@dataclass(frozen=True)
class Promise:
    """The held-out score that a model was chosen with, and its 95% interval if it had one.

    `besides` are its held-out AUC and calibration, which `check` holds it to as well.
    """

    metric: str
    score: float
    interval: tuple[float, float] | None
    besides: tuple["Promise", ...] = ()

    def entry(self) -> dict[str, object]:
        """For a result's JSON."""
        return {"metric": self.metric, "score": self.score, "interval": self.interval}


@dataclass(frozen=True, eq=False, kw_only=True)
class TrainedModel:
    """`kind` is the method's name, and `name` what the user called this model.

    `schema` reads cells, `fitted` prepares the columns and gives probabilities, and `policy`
    decides. `profile` and `promise` say what new rows and their score should look like.
    """

    kind: str
    name: str
    rows: int
    schema: Schema
    fitted: Fitted
    policy: DecisionPolicy
    profile: Profile
    promise: Promise | None = None
    weighting: Weighting | None = None

    def probabilities(self, table: Table) -> Floats:
        """After the policy's prior."""
        if not table.n_rows:
            return np.empty((0, max(table.n_classes, 1)))
        return self.policy.after_prior(self.fitted.probabilities(table, table.all_rows))

    def amounts(self, table: Table) -> Floats | None:
        """One that is a feature is taken from there, so that a changed row has changed costs."""
        if table.amounts is None:
            return None
        features = dict(
            zip((each.name for each in table.schema.numeric), table.numbers, strict=True)
        )
        as_read = zip(self.schema.amounts, table.amounts.T, strict=True)
        return np.column_stack([features.get(name, values) for name, values in as_read])
