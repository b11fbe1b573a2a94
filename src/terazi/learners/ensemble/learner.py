"""The ensemble as users name it, with its members given as SPECs."""

from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta

from terazi.compute.arrays import Ints
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.ensemble.mixture import Mixture
from terazi.learners.ensemble.model import EnsembleModel
from terazi.learners.specs import learner_for
from terazi.messages.translation import N_

DEEP_BOOST = "boost:leaves=48,min_leaf=2,random_cuts=1,learning_rate=0.08"
"""Large, wholly random trees, which err where the usual small ones do not."""
USUAL_MEMBERS = ("boost", DEEP_BOOST, "additive", "mlp", "logistic")
Members = Annotated[
    str | list[str] | None,
    Meta(
        description=N_(
            "The setting {setting} of {model} must be models such as boost+mlp, or a list of them,"
            " not {value}."
        )
    ),
]


@dataclass(kw_only=True, eq=False, repr=False)
class Ensemble(Method):
    """In a comparison, its members are by default drawn from the other models there."""

    name = "ensemble"
    complexity = Mixture.complexity
    takes_text = True

    members: Members = None
    """The models to mix, as `["boost", "knn:k=5"]` or "boost+mlp". None is two kinds of boost,
    additive, mlp and logistic."""

    @property
    def member_specs(self) -> list[str]:
        """Given ones are sorted, so that the order of typing breaks no tie between them."""
        specs = self.members.split("+") if isinstance(self.members, str) else self.members
        return sorted({spec.strip() for spec in specs}) if specs else list(USUAL_MEMBERS)

    def _mixture(self) -> Mixture:
        learners = {spec: learner_for(spec) for spec in self.member_specs}
        return Mixture(learners, priced=not self.members)

    def seconds(self, table: Table) -> float:
        return self._mixture().seconds(table)

    def learn(self, table: Table, rows: Ints, context: Context) -> EnsembleModel:
        # No one member's working is the ensemble's.
        return self._mixture().learn(table, rows, replace(context, tracer=None))
