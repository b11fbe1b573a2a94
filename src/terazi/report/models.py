"""Introducing a trained model, and one of its decisions."""

import math
from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.weighting import weighting_blocks
from terazi.evaluation.importance import Importance
from terazi.messages.document import Block, Grid, figure
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import figures_by_class, listing, sentences
from terazi.metrics.catalog import metric_named
from terazi.models.predictor import Prediction
from terazi.models.trained import Promise, TrainedModel
from terazi.report.labels import interval_label
from terazi.report.policy import policy_blocks, policy_caveats


def model_blocks(trained: TrainedModel) -> list[Block]:
    blocks: list[Block] = [
        _introduction(trained),
        *weighting_blocks(trained.weighting),
        *policy_blocks(trained.policy, trained.schema.classes),
    ]
    if trained.promise is not None:
        blocks.append(_expectation(trained.promise))
    return [*blocks, *policy_caveats(trained.policy)]


def _introduction(trained: TrainedModel) -> str:
    schema, columns, rows = trained.schema, len(trained.schema.used), trained.rows
    if schema.classes:
        task = ngettext(
            "{model} predicts {target} ({classes}) from {count:,} column.",
            "{model} predicts {target} ({classes}) from {count:,} columns.",
            columns,
        )
    else:
        task = ngettext(
            "{model} predicts {target} (a number) from {count:,} column.",
            "{model} predicts {target} (a number) from {count:,} columns.",
            columns,
        )
    training = ngettext(
        "It was trained on {count:,} row.", "It was trained on {count:,} rows.", rows
    )
    classes = listing(schema.classes, 6)
    return sentences(
        task.format(model=trained.name, target=schema.target, classes=classes, count=columns),
        training.format(count=rows),
    )


def _expectation(promise: Promise) -> str:
    try:
        metric = metric_named(promise.metric).title
    except InputError:  # a model saved by a later release may name a metric that this one lacks
        metric = promise.metric
    score = figure(promise.score)
    if promise.interval is None or math.isnan(promise.interval[0]):
        message = gettext("On new rows expect its {metric} to be {score}.")
        return message.format(metric=metric, score=score)
    message = gettext("On new rows expect its {metric} to be {score} ({interval}).")
    return message.format(metric=metric, score=score, interval=interval_label(promise.interval))


def decision_blocks(
    trained: TrainedModel, number: int | None, probabilities: Floats, decision: int
) -> list[Block]:
    classes = trained.schema.classes
    order = np.argsort(-probabilities, kind="stable")
    likeliest = figures_by_class((classes[label], figure(probabilities[label])) for label in order)
    if number is None:
        message = gettext("This case: {decision}. Probabilities: {probabilities}.")
    else:
        message = gettext("Row {number:,}: {decision}. Probabilities: {probabilities}.")
    outcome = message.format(
        number=number, decision=classes[decision], probabilities=listing(likeliest, 4)
    )
    if probabilities[decision] >= probabilities.max() - 1e-9:
        reason = ""
    elif trained.policy.threshold is None:
        reason = gettext("It is not the likeliest class, but it has the least expected cost.")
    else:
        reason = gettext("It is not the likeliest class, but the threshold decides.")
    return [sentences(outcome, reason)]


def expected_cost_blocks(prediction: Prediction) -> list[Block]:
    """What settles one row's fate, where that is more than its probabilities and one matrix."""
    policy, classes = prediction.model.policy, prediction.model.schema.classes
    said = []
    if policy.decides_by_amounts or policy.referral_cost is not None:
        expected = prediction.expected_costs[0]
        order = np.argsort(expected, kind="stable")
        costs = figures_by_class((classes[label], figure(expected[label])) for label in order)
        message = gettext("Expected cost of each answer: {costs}.")
        said.append(message.format(costs=listing(costs, 4)))
    if (referred := prediction.referred) is not None:
        cost = policy.expected_referral_costs(prediction.probabilities, prediction.amounts)[0]
        if referred[0]:
            message = gettext("A person would cost less, {cost}, so the row is referred.")
        else:
            message = gettext("A person would cost {cost}, so the row is not referred.")
        said.append(message.format(cost=figure(cost)))
    if policy.prior is not None:
        said.append(
            gettext(
                "These probabilities follow the prior. The model's own working is for the training"
                " rows' shares of classes."
            )
        )
    return [sentences(*said)] if said else []


def importance_grid(
    importances: Sequence[Importance], title: str, n_columns: int, most: int = 10
) -> Grid:
    """`title` is the metric's, and `n_columns` counts those that the model has."""
    rows = [[each.column, figure(each.loss), figure(each.spread)] for each in importances[:most]]
    header = [gettext("column"), pgettext("of score, when shuffled", "loss"), "±"]
    caption = gettext("What the held-out {metric} loses when a column is shuffled:")
    chosen = gettext(
        "Of the {total:,} columns, only the {count:,} that say most about the class were tried."
    ).format(total=n_columns, count=len(importances))
    some = chosen if len(importances) < n_columns else ""
    return Grid(header, rows, sentences(some, caption.format(metric=title)))
