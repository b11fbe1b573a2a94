"""What every step of preparation promises, and a fitted learner behind one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.explaining import Explanation, View
from terazi.learners.wrappers.base import Wrapped
from terazi.messages.errors import InputError


class Step(ABC):
    """What was learned about the columns from a training part. `structure` names its kind."""

    structure: ClassVar[str]

    @abstractmethod
    def schema_after(self, schema: Schema) -> Schema:
        """The columns that it makes of these."""

    @abstractmethod
    def apply(self, table: Table) -> Table: ...

    @abstractmethod
    def preface(self, view: View) -> Explanation: ...

    @abstractmethod
    def check(self, schema: Schema) -> None: ...


@dataclass(frozen=True, eq=False)
class Prepared(Wrapped):
    """`model` was fitted on the columns that `step` makes."""

    structure = "prepared"

    step: Step

    def inner_schema(self, schema: Schema) -> Schema:
        return self.step.schema_after(schema)

    def inner_table(self, table: Table) -> Table:
        return self.step.apply(table)

    def preface(self, view: View) -> Explanation:
        return self.step.preface(view)

    def sql(self, view: View) -> str:
        if self.step.structure == "bands":
            raise InputError("A model on discretised columns has no SQL form. Train it without.")
        return super().sql(view)

    def check(self, schema: Schema) -> None:
        self.step.check(schema)
        super().check(schema)
