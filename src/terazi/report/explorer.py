"""The threshold explorer: its markup and data.

explorer.js, which the page around it loads, brings it to life whenever it enters the document.
"""

import json
from collections.abc import Callable, Mapping, Sequence

from terazi.evaluation.one_vs_rest import OneVsRest, one_vs_rest_costs
from terazi.evaluation.summaries import counts
from terazi.messages.escaping import harmless
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import sentences
from terazi.metrics.policy import DecisionPolicy
from terazi.report.markup import asset, text
from terazi.report.palette import Palette


def explorer(
    one_vs_rest: Callable[[int], Mapping[str, OneVsRest]],
    labels: Sequence[int],
    classes: Sequence[str],
    policy: DecisionPolicy,
    in_use: Mapping[str, float | None],
    palette: Palette,
    repeats: float = 1,
) -> str:
    """`labels` are the classes on offer and `in_use` the models' thresholds. The first show."""
    if not in_use:
        return ""
    data = {
        "repeats": repeats,
        "showsCosts": policy.is_one_matrix,
        "words": _script_words(policy),
        "models": [
            {"name": harmless(name), "colour": palette.colour(name), "inUse": threshold}
            for name, threshold in in_use.items()
        ],
        "classes": [
            {
                "name": harmless(classes[label]),
                "rest": harmless(classes[1 - label]) if len(classes) == 2 else gettext("the rest"),
                "costs": one_vs_rest_costs(policy, label),
                "histograms": [counts(each[name].histogram()).tolist() for name in in_use],
            }
            for label in labels
            if (each := one_vs_rest(label))
        ],
    }
    # With no "<" in it, no name can end the script element.
    encoded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    script = f'<script type="application/json" id="explorer-data">{encoded}</script>'
    return f'<threshold-explorer id="explorer">{_controls(policy)}{script}</threshold-explorer>'


def _controls(policy: DecisionPolicy) -> str:
    words = {
        "caution": gettext(
            "These are held-out rows, but a threshold that you pick here by eye is flattered by"
            " them. To have one chosen fairly, give costs, {recall} or {precision}."
        ),
        "limits": _limits(policy),
        "no_script": gettext("The explorer needs JavaScript."),
        "model": gettext("Model"),
        "positive": gettext("Positive class"),
        "miss": gettext("A miss costs"),
        "false_alarm": gettext("A false alarm costs"),
        "rule": gettext("Call a row positive from a probability of {threshold}."),
        "distributions": gettext("The two classes' probabilities"),
        "roc": gettext("The threshold's point on the ROC curve"),
        "corner": gettext("actual \\ predicted"),
        "precision": gettext("precision"),
        "recall": gettext("recall"),
        "specificity": gettext("specificity"),
        "cost": gettext("cost a row"),
    }
    elements = {
        "recall": "<code>--recall</code>",
        "precision": "<code>--precision</code>",
        "threshold": '<b id="at"></b>',
    }
    filled = {place: text(message).format_map(elements) for place, message in words.items()}
    return asset("explorer.html").format_map(filled)


def _limits(policy: DecisionPolicy) -> str:
    """What a threshold alone cannot show of the policy."""
    limits = []
    if policy.row_costs is not None:
        limits.append(gettext("No cost is shown, since the costs differ from row to row."))
    if policy.referral_cost is not None:
        limits.append(
            gettext("Here no row goes to a person, so these are the model's own classes.")
        )
    if policy.prior is not None:
        limits.append(
            gettext("Rows are weighted to the shares of --prior, so counts have fractions.")
        )
    return sentences(*limits)


def _script_words(policy: DecisionPolicy) -> dict[str, str]:
    """The script fills their places."""
    if policy.uses_threshold:
        in_use = gettext("The threshold in use is {threshold}.")
    else:
        in_use = gettext(
            "The threshold in use is {threshold}. It follows from the costs, so the model gives a"
            " row at exactly that probability to the commoner class."
        )
    return {
        "inUse": in_use,
        "noneInUse": gettext("No single threshold is in use."),
        "inUseMark": pgettext("threshold", "in use"),
        "sides": gettext("Above the middle: {positive}. Below: {rest}."),
        "probability": gettext("probability of the positive class"),
        "share": gettext("share of each class (square-root scale)"),
        "falsePositiveRate": gettext("false positive rate"),
        "recall": gettext("recall"),
        "undefined": gettext("n/a"),
    }
