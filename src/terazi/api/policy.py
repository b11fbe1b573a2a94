"""The one place where a user's options become a decision policy."""

import math
from collections.abc import Sequence

from terazi.compute.arrays import Floats
from terazi.data.cells import as_text
from terazi.data.columns import ColumnReader
from terazi.data.sources import read_cells
from terazi.data.table import Table
from terazi.io.files import PathLike
from terazi.learners.contract import Context
from terazi.messages.errors import InputError
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.metrics.catalog import metric_named
from terazi.metrics.costs import cost_matrix
from terazi.metrics.labels import positive_place
from terazi.metrics.policy import DecisionPolicy, ThresholdTarget
from terazi.options.decisions import CostOptions, PolicyOptions
from terazi.options.reading import FileOptions


def policy_of(options: CostOptions, classes: Sequence[str], positive: int | None) -> DecisionPolicy:
    costs = _costs(options, classes)
    if not isinstance(options, PolicyOptions):
        return DecisionPolicy(costs, positive)
    asked = [
        name for name in ("threshold", "recall", "precision") if getattr(options, name) is not None
    ]
    if len(asked) > 1:
        raise InputError(gettext("Give only one of --threshold, --recall and --precision."))
    if asked and len(classes) != 2:
        message = gettext("--{option} needs two classes. With more, give costs.")
        raise InputError(message.format(option=asked[0]))
    target = None
    if options.recall is not None:
        target = ThresholdTarget("recall", options.recall)
    elif options.precision is not None:
        target = ThresholdTarget("precision", options.precision)
    return DecisionPolicy(costs, positive, options.threshold, target)


def context_of(table: Table, options: PolicyOptions, seed: int) -> Context:
    """The policy, with the metric that judges it: by default cost if costs are given."""
    policy = policy_of(options, table.schema.classes, positive_of(table, options.positive))
    return Context(policy, metric_named(options.metric or usual_metric(options)).name, seed)


def usual_metric(options: CostOptions) -> str:
    return "cost" if options.costs or options.cost_file else "accuracy"


def positive_of(table: Table, positive: object) -> int | None:
    label = None if positive is None else table.schema.classes[table.schema.class_index(positive)]
    return positive_place(table.schema.classes, table.labels, table.weights, label)


def _costs(options: CostOptions, classes: Sequence[str]) -> Floats:
    if options.cost_file is None:
        return cost_matrix(options.costs, classes)
    if options.costs:
        raise InputError(gettext("Give costs with --cost or with --cost-file, not both."))
    return cost_matrix(_costs_in(options.cost_file, classes), classes)


def _costs_in(path: PathLike, classes: Sequence[str]) -> dict[tuple[str, str], float]:
    cells = read_cells(path, FileOptions())
    corner, *predicted = cells.columns
    actual = [str(label).strip() for label in as_text(cells.columns[corner])]
    repeats_a_class = len(set(actual)) < len(actual)
    if repeats_a_class or not (actual and predicted) or find(corner, classes) is not None:
        message = gettext(
            "{source} must name the predicted classes in its header, after a first cell,"
            " and each actual class once in its first column."
        )
        raise InputError(message.format(source=cells.source))
    columns = {name: ColumnReader(cells, name, FileOptions()).numbers() for name in predicted}
    costs = {(row, name): columns[name][i] for name in predicted for i, row in enumerate(actual)}
    return {pair: cost for pair, cost in costs.items() if not math.isnan(cost)}
