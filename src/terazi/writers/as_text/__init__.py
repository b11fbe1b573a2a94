"""A model, or its answer for one row, in words and tables.

A model's module has `describe(model, view)`, `explain_row(model, view, row, steps)` and
`shows_every_column(model)`. A wrapper's or a step's module has only `describe`, which says what it
did.
"""

from typing import Any

from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.messages.translation import N_
from terazi.writers.dispatch import writer_for
from terazi.writers.explanation import Explanation
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

REFUSAL = N_("This kind of model cannot be explained.")


def describe(model: Fitted, view: View) -> Explanation:
    inner, explanation = unwrap(model, view), Explanation([])
    for part, part_view in [*inner.wrappers, (inner.model, inner.view)]:
        explanation += _writer(part.structure).describe(part, part_view)
    return explanation


def shows_every_column(model: Fitted, view: View) -> bool:
    inner = unwrap(model, view)
    return bool(_writer(inner.model.structure).shows_every_column(inner.model))


def explain_row(model: Fitted, view: View, row: Table, steps: bool) -> Explanation:
    inner = unwrap(model, view)
    writer = _writer(inner.model.structure)
    reasons: Explanation = writer.explain_row(inner.model, inner.view, inner.prepare(row), steps)
    return reasons


def _writer(structure: str) -> Any:
    return writer_for(__name__, structure, REFUSAL)
