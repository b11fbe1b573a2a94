"""What wrappers share: they pass most questions on to what they wrap."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from terazi.compute.arrays import Floats, Ints
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Fitted, Learner
from terazi.learners.explaining import Explanation, View
from terazi.messages.document import Diagram


class Wrapper(Learner):
    def __init__(self, learner: Learner) -> None:
        self.learner, self.complexity = learner, learner.complexity + 1
        self.takes_text = learner.takes_text

    @property
    def kind(self) -> str:
        return self.learner.kind

    def seconds(self, table: Table) -> float:
        return self.learner.seconds(table)


@dataclass(frozen=True, eq=False)
class Wrapped(Fitted):
    model: Fitted

    @abstractmethod
    def preface(self, view: View) -> Explanation:
        """What the wrapper did."""

    def inner_schema(self, schema: Schema) -> Schema:
        return schema

    def inner_table(self, table: Table) -> Table:
        return table

    def inner_view(self, view: View) -> View:
        return replace(view, schema=self.inner_schema(view.schema))

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        part = self.inner_table(table.take(rows))
        return self.model.probabilities(part, part.all_rows)

    @property
    def is_readable(self) -> bool:
        return self.model.is_readable

    def choices(self) -> dict[str, object]:
        return self.model.choices()

    def check(self, schema: Schema) -> None:
        self.model.check(self.inner_schema(schema))

    def explain(self, view: View) -> Explanation:
        return self.preface(view) + self.model.explain(self.inner_view(view))

    def explain_row(self, view: View, row: Table, steps: bool) -> Explanation:
        return self.model.explain_row(self.inner_view(view), self.inner_table(row), steps)

    def worked_steps(self, view: View, table: Table) -> Explanation:
        return self.model.worked_steps(self.inner_view(view), self.inner_table(table))

    def rules(self, view: View) -> list[str]:
        return self.model.rules(self.inner_view(view))

    def sql(self, view: View) -> str:
        return self.model.sql(self.inner_view(view))

    def diagram(self, view: View, most_nodes: int | None = None) -> Diagram:
        return self.model.diagram(self.inner_view(view), most_nodes)
