"""Taking the wrappers off a model: tuning, calibration, evolution and steps of preparation."""

from dataclasses import dataclass, fields, replace

from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.preparation.derived_columns import Derivation
from terazi.learners.preparation.steps import Prepared, Step
from terazi.learners.wrappers.base import Wrapped
from terazi.writers.view import View


@dataclass(frozen=True, eq=False, kw_only=True)
class PreparedRows(Table):
    """Rows as a model sees them. `original` has them before any column was derived."""

    original: Table


@dataclass(frozen=True, eq=False)
class Unwrapped:
    """The innermost `model`, with its `view`.

    `wrappers` are those around it, outermost first, each with the view from outside it. A step
    of preparation stands for the wrapper that holds it.
    """

    model: Fitted
    view: View
    wrappers: list[tuple[Wrapped | Step, View]]

    @property
    def steps(self) -> list[Step]:
        return [wrapper for wrapper, _ in self.wrappers if isinstance(wrapper, Step)]

    def prepare(self, table: Table) -> PreparedRows:
        """The user's rows as the innermost model sees them."""
        original = prepared = table
        for step in self.steps:
            prepared = step.apply(prepared)
            if not isinstance(step, Derivation):
                original = prepared
        parts = {each.name: getattr(prepared, each.name) for each in fields(Table) if each.init}
        return PreparedRows(**parts, original=original)


def unwrap(model: Fitted, view: View) -> Unwrapped:
    wrappers: list[tuple[Wrapped | Step, View]] = []
    while isinstance(model, Wrapped):
        if isinstance(model, Prepared):
            wrappers.append((model.step, view))
            view = replace(view, schema=model.step.schema_after(view.schema))
        else:
            wrappers.append((model, view))
        if model.adjustment:
            view = replace(view, adjustments=(model.adjustment, *view.adjustments))
        model = model.model
    return Unwrapped(model, view, wrappers)
