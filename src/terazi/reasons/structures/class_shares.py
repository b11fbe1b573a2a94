"""The baseline, which uses no column."""

import numpy as np

from terazi.learners.baseline import ClassShares
from terazi.reasons.attribution import Attribution
from terazi.reasons.background import Background


def attribution(model: ClassShares, background: Background) -> Attribution:
    shape = len(background.trained.schema.used), len(model.prior)
    return Attribution(model.prior, lambda table: np.zeros((table.n_rows, *shape)))
