"""Training an ensemble: its members, and the weights that their held-out rows give them."""

from collections.abc import Iterable, Mapping

import numpy as np

from terazi.compute.arrays import Ints
from terazi.data.table import Table
from terazi.learners.catalog import ENSEMBLE
from terazi.learners.contract import Context, Learner
from terazi.learners.ensemble.model import EnsembleModel
from terazi.learners.ensemble.selection import member_weights, price_of
from terazi.learners.inner_cv import bag_splits
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext


class Mixture(Learner):
    """An ensemble of these learners. Without `weights`, held-out rows choose them.

    If `priced`, a member must earn its size.
    """

    complexity = 95
    takes_text = True

    def __init__(
        self,
        learners: Mapping[str, Learner],
        weights: Mapping[str, float] | None = None,
        *,
        priced: bool = True,
    ) -> None:
        self.learners, self.weights, self.priced = learners, weights, priced
        limits = [learners[name].most_rows for name in weights or learners]
        self.most_rows = None if None in limits else max(filter(None, limits))

    def among(self, names: Iterable[str]) -> "Mixture":
        return Mixture({name: self.learners[name] for name in names}, priced=self.priced)

    @property
    def kind(self) -> str:
        return ENSEMBLE

    def seconds(self, table: Table) -> float:
        return 2 * sum(learner.seconds(table) for learner in self.learners.values())

    def learn(self, table: Table, rows: Ints, context: Context) -> EnsembleModel:
        if self.weights is not None:
            members = {
                name: self.learners[name].learn(table, rows, context) for name in self.weights
            }
            return EnsembleModel.of(members, dict(self.weights))
        part = table.sample(rows)
        splits = bag_splits(part, part.all_rows, context)
        members, probabilities = {}, []
        for name, learner in self.learners.items():
            if learner.takes_text or table.schema.features:
                members[name], held_out = learner.learn_and_validate(part, splits, context)
                probabilities.append(held_out)
        if not members:
            raise InputError(gettext("The table has only text, which none of the members can use."))
        prices = np.array([price_of(member.n_terms) * self.priced for member in members.values()])
        actual, row_weights = part.labels[splits.test_rows], part.weights[splits.test_rows]
        policy = context.policy.for_class_weights(part.class_weights(part.all_rows))
        weights = member_weights(probabilities, actual, row_weights, prices, policy)
        return EnsembleModel.of(members, dict(zip(members, weights.tolist(), strict=True)))
