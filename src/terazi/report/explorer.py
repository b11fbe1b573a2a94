"""The threshold explorer: its markup and data.

explorer.js, which the page around it loads, brings it to life whenever it enters the document.
"""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.summaries import counts
from terazi.evaluation.threshold_steps import CELLS, THRESHOLDS, ThresholdSteps, cell_costs
from terazi.learners.catalog import BASELINE
from terazi.messages.escaping import harmless
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import sentences
from terazi.metrics.policy import DecisionPolicy
from terazi.options.decisions import LARGEST_COST
from terazi.report.confusion import MOST_CLASSES_SHOWN
from terazi.report.markup import asset, text

_DECIMALS = 9
"""More than the figures that are summed from the steps can show, and half the size of a float."""


def comparison_explorer(evaluation: Evaluation, names: Sequence[str]) -> str:
    """It opens on the first of these models."""
    job, labels = evaluation.job, [evaluation.focus]
    table, policy = job.table, evaluation.scorer.policy
    limits = _limits(policy)
    if table.n_classes > 2:
        commonest = np.argsort(-table.class_weights(table.all_rows), kind="stable")
        labels = list(dict.fromkeys([*labels, *commonest[:MOST_CLASSES_SHOWN].tolist()]))
        limits.append(
            gettext(
                "A row that is not called positive gets the best of the other classes, and the"
                " cost counts mistakes among those too."
            )
        )
    if job.resampling.kind == "bootstrap632":
        limits.append(gettext("The ranking's scores also draw on the training rows."))
    models = [name for name in names if name != BASELINE]
    steps = {
        label: {name: ThresholdSteps.of_model(evaluation, name, label) for name in models}
        for label in labels
    }
    repeats = evaluation.scorer.design.repeats
    return _explorer(steps, table.schema.classes, policy, limits, repeats)


def scoring_explorer(scoring: ScoredPredictions) -> str:
    label = scoring.policy.positive or 0
    steps = {
        name: ThresholdSteps.of_column(scoring, name, label)
        for name, each in scoring.one_vs_rest(label).items()
        if each.is_probability
    }
    return _explorer({label: steps}, scoring.given.classes, scoring.policy, _limits(scoring.policy))


def _explorer(
    steps: Mapping[int, Mapping[str, ThresholdSteps]],
    classes: Sequence[str],
    policy: DecisionPolicy,
    limits: Sequence[str],
    repeats: float = 1,
) -> str:
    """`steps` has each model's for each class on offer."""
    if not (models := list(next(iter(steps.values())))):
        return ""
    data = {
        "thresholds": THRESHOLDS.tolist(),
        "repeats": repeats,
        "takesCosts": policy.is_one_matrix,
        "largestCost": LARGEST_COST,
        "words": _rule_words() | _cost_words() | _chart_words(),
        "models": [harmless(name) for name in models],
        "classes": [
            {
                "name": harmless(classes[label]),
                "rest": harmless(classes[1 - label]) if len(classes) == 2 else gettext("the rest"),
                "costs": cell_costs(policy, label),
                "models": [_model_data(each) for each in by_model.values()],
            }
            for label, by_model in steps.items()
        ],
    }
    # With no "<" in it, no name can end the script element.
    encoded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    script = f'<script type="application/json" id="explorer-data">{encoded}</script>'
    checksum = zlib.crc32(encoded.encode())
    opening = f'<threshold-explorer id="explorer" data-checksum="{checksum}">'
    return f"{opening}{_controls(limits)}{script}</threshold-explorer>"


def _model_data(model: ThresholdSteps) -> dict[str, Any]:
    rule = model.rule
    return {
        "rule": {
            "kind": rule.kind,
            "threshold": rule.threshold,
            "matrix": {cell: float(rule.matrix[place]) for cell, place in CELLS.items()},
            "cost": rule.cost,
            "cellCosts": {cell: round(each, _DECIMALS) for cell, each in rule.costs.items()},
        },
        "steps": model.steps.tolist(),
        "weights": counts(model.weights.round(_DECIMALS)).tolist(),
        "costs": {cell: each.round(_DECIMALS).tolist() for cell, each in model.costs.items()},
    }


def _controls(limits: Sequence[str]) -> str:
    words = {
        "caution": gettext(
            "These are held-out rows, but a threshold that you pick here by eye is flattered by"
            " them. To have one chosen fairly, give costs, {recall} or {precision}."
        ),
        "limits": sentences(*limits),
        "no_script": gettext("The explorer needs JavaScript."),
        "model": gettext("Model"),
        "positive": gettext("Positive class"),
        "miss": gettext("A miss costs"),
        "false_alarm": gettext("A false alarm costs"),
        "reset": gettext("Reset"),
        "threshold": gettext("Threshold"),
        "distributions": gettext("The two classes' probabilities"),
        "roc": gettext("The threshold's point on the ROC curve"),
        "corner": gettext("actual \\ predicted"),
        "precision": gettext("precision"),
        "recall": gettext("recall"),
        "specificity": gettext("specificity"),
        "cost": gettext("cost a row"),
    }
    elements = {"recall": "<code>--recall</code>", "precision": "<code>--precision</code>"}
    filled = {place: text(message).format_map(elements) for place, message in words.items()}
    return asset("explorer.html").format_map(filled)


def _limits(policy: DecisionPolicy) -> list[str]:
    """What a threshold alone cannot show of the policy."""
    limits = []
    if policy.row_costs is not None:
        limits.append(gettext("Each row has its own costs, so they cannot be changed here."))
    if policy.referral_cost is not None:
        limits.append(
            gettext(
                "The matrix has the model's own class for every row. In the cost, the same rows"
                " go to a person at any threshold."
            )
        )
    if policy.prior is not None:
        limits.append(
            gettext("Rows are weighted to the shares of --prior, so counts have fractions.")
        )
    return limits


def _rule_words() -> dict[str, str]:
    """The script fills the places of these words. The first five are for the kinds of rule."""
    return {
        "threshold": gettext("The threshold in use is {threshold}."),
        "costs": gettext(
            "The threshold in use is {threshold}. It follows from the costs, so the model gives a"
            " row at exactly that probability to the commoner class."
        ),
        "by_round": gettext("Each round chose its own threshold, and their median is {threshold}."),
        "by_row": gettext("No single threshold is in use."),
        "undecided": gettext("No threshold is in use, so the explorer starts at {threshold}."),
        "atThreshold": gettext("Call a row positive from a probability of {threshold}."),
        "atRule": gettext("These are the figures of the rule in use."),
        "undefined": gettext("n/a"),
    }


def _cost_words() -> dict[str, str]:
    return {
        "notANumber": gettext("Type a cost as a number, such as {number}, or a fraction like 1/6."),
        "negative": gettext("A mistake's cost cannot be negative."),
        "tooLarge": gettext("That cost is too large."),
        "ambiguous": gettext("{typed!r} can be read in two ways. Write {whole!s} or {fraction!s}."),
        "noThreshold": gettext("No threshold follows from these costs."),
        "nearestStep": gettext(
            "These costs call for a threshold of {threshold}. The nearest step is {step}."
        ),
    }


def _chart_words() -> dict[str, str]:
    return {
        "inUseMark": pgettext("threshold", "in use"),
        "sides": gettext("Above the middle: {positive}. Below: {rest}."),
        "probability": gettext("probability of the positive class"),
        "share": gettext("share of each class (square-root scale)"),
        "falsePositiveRate": gettext("false positive rate"),
        "recall": gettext("recall"),
    }
