"""What every step of preparation promises, and a fitted learner behind one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from terazi.compute.arrays import Floats, Ints
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.wrappers.base import Wrapped


class Step(ABC):
    """What was learned about the columns from a training part. `structure` names its kind."""

    structure: ClassVar[str]

    @abstractmethod
    def schema_after(self, schema: Schema) -> Schema:
        """The columns that it makes of these."""

    @abstractmethod
    def apply(self, table: Table) -> Table: ...


@dataclass(frozen=True, eq=False)
class Prepared(Wrapped):
    """`model` was fitted on the columns that `step` makes."""

    structure = "prepared"

    step: Step

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        prepared = self.step.apply(table.take(rows))
        return self.model.probabilities(prepared, prepared.all_rows)
