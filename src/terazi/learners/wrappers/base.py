"""What wrappers share: they pass most questions on to what they wrap."""

from collections.abc import Callable
from dataclasses import dataclass

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.contract import Fitted, Learner


class Wrapper(Learner):
    def __init__(self, learner: Learner) -> None:
        self.learner, self.complexity = learner, learner.complexity + 1
        self.takes_text = learner.takes_text

    @property
    def kind(self) -> str:
        return self.learner.kind

    def seconds(self, table: Table) -> float:
        return self.learner.seconds(table)

    def megabytes(self, table: Table) -> float:
        return self.learner.megabytes(table)


@dataclass(frozen=True, eq=False)
class Wrapped(Fitted):
    model: Fitted

    @property
    def adjustment(self) -> Callable[[Floats], Floats] | None:
        """What it does to `model`'s probabilities, if anything."""
        return None

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        probabilities = self.model.probabilities(table, rows)
        return self.adjustment(probabilities) if self.adjustment else probabilities

    def choices(self) -> dict[str, object]:
        return self.model.choices()

    def member_weights(self) -> dict[str, float]:
        return self.model.member_weights()

    @property
    def n_terms(self) -> int:
        return self.model.n_terms
