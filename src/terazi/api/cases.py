"""One typed case: what a form offers for it, and each part of its explanation."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from terazi import writers
from terazi.compute.arrays import Floats
from terazi.data.reading.typed_case import typed_case
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.messages.abridging import Extent
from terazi.messages.document import Block, exact, number
from terazi.messages.translation import gettext
from terazi.models.counterfactual import smallest_change
from terazi.models.predictor import Prediction, Predictor
from terazi.models.trained import TrainedModel
from terazi.models.value_range import ValueRange
from terazi.reasons.contributions import Explainer
from terazi.reasons.one_row import Breakdown, spelled_cells, spelled_number
from terazi.reasons.sampling import TooWideToSample
from terazi.report.change import change_blocks
from terazi.report.models import decision_blocks, expected_cost_blocks
from terazi.report.reasons import breakdown_blocks
from terazi.working.cases import case_working

if TYPE_CHECKING:
    from terazi.report.charts import Chart


@dataclass(frozen=True)
class CaseField:
    """`typical` is the median or the commonest level, as one would type it, and is empty where
    most training rows were blank. `usual` is from the 1st to the 99th percentile.
    """

    column: Column
    typical: str = ""
    usual: tuple[str, str] | None = None


def case_fields(trained: TrainedModel) -> list[CaseField]:
    """One for each column that the model needs, in the file's order."""
    schema, profile = trained.schema, trained.profile
    fields = {column.name: CaseField(column) for column in schema.needed}
    numeric = zip(schema.numeric, profile.cuts, profile.value_ranges(schema), strict=True)
    for column, cuts, value_range in numeric:
        if len(cuts):
            low, median, high = _rounded(cuts[[0, len(cuts) // 2, -1]], value_range, cuts[-1])
            usual = spelled_number(column, low), spelled_number(column, high)
            fields[column.name] = CaseField(column, _as_typed(column, median), usual)
    for column, shares in zip(schema.features, profile.shares, strict=True):
        if shares[0] > 0.5:
            fields[column.name] = replace(fields[column.name], typical="")
        elif column.kind == "nominal" and column.levels:
            fields[column.name] = CaseField(column, column.levels[int(shares[1:].argmax())])
    return [fields[column.name] for column in schema.columns if column.name in fields]


def _rounded(values: Floats, value_range: ValueRange | None, constant: float) -> list[float]:
    return [constant] * len(values) if value_range is None else list(value_range.nearest(values))


def _as_typed(column: Column, value: float) -> str:
    """With the training table's decimal mark, by which a typed case is read."""
    if math.isnan(value):
        return ""
    text = exact(value) if column.kind == "ignored" else spelled_number(column, value)
    return text.replace(".", "," if column.decimal == "," and not column.has_levels else ".")


def typed_values(row: Table) -> dict[str, str]:
    """What to type to get this one row again, by column."""
    schema, cells = row.schema, row.by_name()
    values = {each.name: _as_typed(each, cells[each.name][0]) for each in schema.numeric}
    for column in schema.nominal:
        values[column.name] = spelled_cells(column, cells[column.name])[0] or ""
    for column in schema.texts:
        values[column.name] = cells[column.name].cells[0] or ""
    for column in schema.ignored_amounts:
        assert row.amounts is not None
        values[column.name] = _as_typed(column, row.amounts[0, schema.amounts.index(column.name)])
    return values


@dataclass(frozen=True, eq=False)
class DecidedCase:
    """The parts that `explain --set` prints, each on its own."""

    row: Table
    prediction: Prediction

    @classmethod
    def of(cls, trained: TrainedModel, values: Mapping[str, str]) -> "DecidedCase":
        cells = replace(typed_case(trained.schema, values), source=gettext("This case"))
        predictor = Predictor(trained)
        row = predictor.read_row(cells, 1)
        return cls(row, predictor.predict_table(row))

    @property
    def _label(self) -> int:
        return int(self.prediction.decisions[0]) if self.row.n_classes else 0

    @property
    def answer(self) -> str:
        """The decided class, or a numeric target's estimate."""
        classes = self.row.schema.classes
        return classes[self._label] if classes else number(self.prediction.values[0])

    def decision(self) -> list[Block]:
        if not self.row.n_classes:
            return []
        trained, probabilities = self.prediction.model, self.prediction.probabilities[0]
        decided = decision_blocks(trained, None, probabilities, self._label)
        return [*decided, *expected_cost_blocks(self.prediction)]

    def reasons(self) -> "tuple[list[Block], Chart | None]":
        from terazi.report.reason_charts import waterfall

        try:
            breakdown = Breakdown.of(Explainer.of(self.prediction.model), self.row, self._label)
        except TooWideToSample as refusal:
            return [str(refusal)], None
        title = gettext("Why this case gets {prediction}").format(prediction=self.answer)
        return breakdown_blocks(breakdown), waterfall(breakdown, title)

    def own_terms(self) -> list[Block]:
        """Such as the path through a tree, or the nearest rows."""
        return writers.explain_row(self.prediction.model, self.row, steps=False).blocks

    def working(self, extent: Extent) -> list[Block]:
        trained = self.prediction.model
        own_terms = writers.explain_row(trained, self.row, steps=True)
        return (own_terms + case_working(trained, self.row, extent)).blocks

    def change(self, fixed: Sequence[str]) -> list[Block]:
        found = smallest_change(Predictor(self.prediction.model), self.row, fixed)
        return change_blocks(self.row, found, fixed)
