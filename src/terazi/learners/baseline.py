"""The model that any other must beat."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, shares
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Subtracting


@dataclass(frozen=True, eq=False)
class ClassShares(Fitted):
    structure = "class_shares"

    prior: Floats

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return np.tile(self.prior, (len(rows), 1))


@dataclass(kw_only=True, eq=False, repr=False)
class Baseline(Subtracting):
    """Gives every row the training rows' class shares."""

    name = "baseline"
    complexity = 0
    takes_text = True  # it ignores every column alike

    def learn(self, table: Table, rows: Ints, context: Context) -> ClassShares:
        return ClassShares(shares(table.class_weights(rows)))

    def leave_one_out(self, table: Table, context: Context) -> Floats:
        own = np.eye(table.n_classes)[table.labels] * table.weights[:, None]
        return shares(table.class_weights(table.all_rows) - own)
