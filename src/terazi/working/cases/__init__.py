"""How a model reaches its answer for one case.

A module here is named for a model's `structure`, and has `working(model, view, row, extent)`.
"""

from importlib import import_module
from importlib.util import find_spec

from terazi.data.table import Table
from terazi.messages.abridging import Extent
from terazi.models.trained import TrainedModel
from terazi.working.cases._bands import bands_working
from terazi.writers.explanation import Explanation
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View


def case_working(trained: TrainedModel, row: Table, extent: Extent) -> Explanation:
    """No more than its bands for a model whose explanation of a row already is its working."""
    inner = unwrap(trained.fitted, View.of_row(trained, row))
    bands = bands_working(inner, row, extent)
    module = f"{__name__}.{inner.model.structure}"
    if find_spec(module) is None:
        return bands
    working: Explanation = import_module(module).working(
        inner.model, inner.view, inner.prepare(row), extent
    )
    return bands + working
