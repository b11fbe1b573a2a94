"""From `--top` to the size of the list, and to the metric that judges it."""

from dataclasses import replace

from terazi.api.policy import context_of
from terazi.data.reading.predictions import Predictions
from terazi.data.table import Table
from terazi.learners.contract import Context
from terazi.messages.errors import InputError
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.metrics.at_top import COST_AT_TOP, PRECISION_AT_TOP
from terazi.metrics.budget import ListSize
from terazi.metrics.catalog import AT_TOP
from terazi.metrics.policy import DecisionPolicy
from terazi.options.budget import Budget
from terazi.options.jobs import CompareOptions


def list_size(budget: Budget, n_rows: int, positive: int | None) -> ListSize:
    if positive is None:
        raise InputError(gettext("Say which class --top looks for, with --positive CLASS."))
    if budget.rows_of(n_rows) == n_rows:
        message = gettext(
            "--top {top} takes every row that is tested, {count:,} in all, so every list would be"
            " the same. If it is meant for a larger table, give it as a share, such as 10%."
        )
        raise InputError(message.format(top=budget, count=n_rows))
    return ListSize(budget.rows_of(n_rows), n_rows)


def size_for_scores(budget: Budget, given: Predictions, policy: DecisionPolicy) -> ListSize:
    if not given.scores:
        raise InputError(
            gettext("--top needs --score: the classes in --predicted put the rows in no order.")
        )
    are_probabilities = all(0 <= each.min() <= each.max() <= 1 for each in given.scores.values())
    if not policy.is_zero_one and not (are_probabilities and len(given.classes) == 2):
        raise InputError(
            gettext("--top with --cost needs two classes, and probabilities in every --score.")
        )
    return list_size(budget, given.n_cases, policy.positive)


def comparison_context(training: Table, whole: Table, options: CompareOptions) -> Context:
    """With a budget, models are by default ranked and tuned by what their lists gain.

    `whole` has the training rows, followed by any test table's. The budget is of the latter.
    """
    if options.budget is None:
        return context_of(training, options, options.seed)
    place = find(options.metric, AT_TOP) if isinstance(options.metric, str) else None
    plain = options if place is None else replace(options, metric=None)
    context = context_of(training, plain, options.seed)
    name = context.metric_name
    if place is not None:
        name = AT_TOP[place]
    elif options.metric is None:
        name = COST_AT_TOP if context.metric.in_cost_units else PRECISION_AT_TOP
    tested = whole if options.test is None else whole.take(whole.all_rows[training.n_rows :])
    size = list_size(options.budget, tested.n_cases, context.policy.positive)
    return replace(context, metric_name=name, top=size)
