"""The one place where a user's options become a decision policy."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from terazi.compute.arrays import Floats, shares
from terazi.data.cells import as_text
from terazi.data.columns.name_checks import positive_class_notices
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.amounts import Amounts
from terazi.data.reading.dataset import Dataset
from terazi.data.reading.sources import read_cells
from terazi.data.table import Table
from terazi.io.files import PathLike
from terazi.learners.contract import Context
from terazi.messages.errors import InputError
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, quoted
from terazi.metrics.catalog import metric_named
from terazi.metrics.costs import (
    amount_columns,
    class_named,
    cost_matrices,
    cost_matrix,
)
from terazi.metrics.labels import positive_place
from terazi.metrics.own import OwnMetric
from terazi.metrics.policy import DecisionPolicy, ThresholdTarget
from terazi.metrics.row_costs import RowCosts
from terazi.options.decisions import LARGEST_COST, CostOptions, Costs, MetricFunction, PolicyOptions
from terazi.options.priors import ROUNDING, class_and_share
from terazi.options.reading import FileOptions


def policy_of(
    options: CostOptions,
    classes: Sequence[str],
    positive: int | None,
    amounts: Amounts | None = None,
) -> DecisionPolicy:
    """What mistakes cost. `amounts` are those of the columns that the costs name."""
    if options.cost_file is not None:
        return DecisionPolicy(cost_matrix(_costs_in(options.cost_file, classes), classes), positive)
    if amounts is None:
        return DecisionPolicy(cost_matrix(options.costs, classes), positive)
    fixed, factors = cost_matrices(options.costs, classes, amounts.columns)
    row_costs = RowCosts.of(amounts.columns, factors, amounts.values, amounts.weights)
    if not np.abs(row_costs.at(row_costs.largest)).max() < LARGEST_COST:
        message = gettext("The amounts in {columns} make a cost that is past the limit of {limit}.")
        raise InputError(message.format(columns=quoted(amounts.columns), limit=LARGEST_COST))
    return DecisionPolicy(fixed + row_costs.at(row_costs.means), positive, row_costs=row_costs)


def context_of(table: Table, options: PolicyOptions, seed: int) -> Context:
    """The whole policy, with the metric that judges it: by default cost if costs are given."""
    classes = table.schema.classes
    if options.threshold_options and len(classes) != 2:
        message = gettext("--{option} needs two classes. With more, give costs.")
        raise InputError(message.format(option=options.threshold_options[0]))
    if not classes and (options.costs or options.prior or options.refer is not None):
        message = gettext("--cost, --refer and --prior need classes, and {target} is a number.")
        raise InputError(message.format(target=quote(table.schema.target)))
    policy = replace(
        policy_of(options, classes, positive_of(table, options.positive), Amounts.of(table)),
        threshold=options.threshold,
        target=_target(options),
        referral_cost=options.refer,
        prior=_prior(options, table),
    )
    return judged_by(Context(policy, seed=seed), options.metric or usual_metric(options), table)


def judged_by(context: Context, metric: str | MetricFunction, table: Table) -> Context:
    """With a metric that is named, or that is the user's own."""
    if not callable(metric):
        return replace(context, metric_name=metric_named(metric).name)
    own = own_metric(metric, table, context.policy)
    return replace(context, metric_name=own.name, own_metric=own)


def own_metric(function: MetricFunction, table: Table, policy: DecisionPolicy) -> OwnMetric:
    if not table.schema.classes:
        message = gettext("A metric of your own needs classes, and {target} is a number.")
        raise InputError(message.format(target=quote(table.schema.target)))
    weighted = policy.prior is not None or not np.allclose(table.weights, 1)
    return OwnMetric.of(function, table.schema.class_values(), table.n_cases, weighted=weighted)


def usual_metric(options: CostOptions) -> str:
    refers = isinstance(options, PolicyOptions) and options.refer is not None
    return "cost" if options.costs or options.cost_file or refers else "accuracy"


def positive_of(table: Table, positive: object) -> int | None:
    label = None if positive is None else table.schema.classes[table.schema.class_index(positive)]
    return positive_place(table.schema.classes, table.labels, table.weights, label)


def with_positive_notice(dataset: Dataset, positive: object) -> Dataset:
    table = dataset.table
    notices = positive_class_notices(table.schema.classes, positive_of(table, positive), positive)
    return replace(dataset, table=table.with_notices(*notices))


def has_costs(policy: DecisionPolicy, costs: Costs, classes: Sequence[str]) -> bool:
    row_costs = policy.row_costs
    columns = () if row_costs is None else row_costs.columns
    if any(find(name, columns) is None for name in amount_columns(costs)):
        return False
    fixed, factors = cost_matrices(costs, classes, columns)
    same_factors = row_costs is None or np.array_equal(factors, row_costs.factors)
    return same_factors and np.array_equal(fixed, policy.fixed_costs)


def _target(options: PolicyOptions) -> ThresholdTarget | None:
    if options.recall is not None:
        return ThresholdTarget("recall", options.recall)
    return None if options.precision is None else ThresholdTarget("precision", options.precision)


def _prior(options: PolicyOptions, table: Table) -> Floats | None:
    """Classes that are not named share the rest as they do in the table."""
    if options.prior is None:
        return None
    classes = table.schema.classes
    prior = np.zeros(len(classes))
    for label, share in map(class_and_share, options.prior):
        place = class_named(label, classes, gettext("--prior names no known class: {name}."))
        if prior[place] not in (0, share):
            message = gettext("--prior gives {name} two different shares.")
            raise InputError(message.format(name=quote(classes[place])))
        prior[place] = share
    unnamed, rest = prior == 0, 1 - prior.sum()
    if not unnamed.any() and abs(rest) > ROUNDING:
        message = gettext(
            "--prior names every class, so its shares must add up to 1, not {total:g}."
        )
        raise InputError(message.format(total=prior.sum()))
    if unnamed.any() and rest < 1e-9:
        message = gettext("The shares of --prior leave nothing for {classes}.")
        raise InputError(message.format(classes=quoted(compress(classes, unnamed))))
    prior[unnamed] = rest * shares(table.class_weights(table.all_rows)[unnamed])
    return shares(prior)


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
