"""An ensemble's contributions are the weighted mean of its members'."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.table import Table
from terazi.learners.ensemble.model import EnsembleModel
from terazi.reasons import structures
from terazi.reasons.attribution import Attribution
from terazi.reasons.background import Background


def attribution(model: EnsembleModel, background: Background) -> Attribution:
    members = [
        (weight, structures.attribution(member, replace(background, weight=weight)))
        for member, weight in zip(model.members.values(), model.weights.tolist(), strict=True)
    ]

    def of(table: Table) -> Floats:
        return np.asarray(sum(weight * member.of(table) for weight, member in members))

    return Attribution(np.asarray(sum(weight * member.base for weight, member in members)), of)
