"""How a model reaches its answer for one case.

A module here is named for a model's `structure`, and has `working(model, view, row, extent)`,
which ends at the probabilities. The decision that follows is the same for every model.
"""

from importlib import import_module
from importlib.util import find_spec

from terazi.data.table import Table
from terazi.messages.abridging import Extent
from terazi.models.trained import TrainedModel
from terazi.working.cases._bands import bands_working
from terazi.working.cases._decision import decision_blocks
from terazi.working.wide_grids import within_page
from terazi.writers.explanation import Explanation
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View


def case_working(trained: TrainedModel, row: Table, extent: Extent) -> Explanation:
    """A model without a module here has its own explanation of a row as the middle part."""
    inner = unwrap(trained.fitted, View.of_row(trained, row))
    working, prepared = bands_working(inner, row, extent), inner.prepare(row)
    if find_spec(module := f"{__name__}.{inner.model.structure}"):
        working += import_module(module).working(inner.model, inner.view, prepared, extent)
    if trained.schema.classes:
        probabilities = inner.model.probabilities(prepared, prepared.all_rows)[0]
        working += Explanation(decision_blocks(inner.view, probabilities, extent))
    return within_page(working)
