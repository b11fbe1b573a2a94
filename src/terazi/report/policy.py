"""A decision policy in words: its costs and its threshold."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.document import Block, exact
from terazi.messages.translation import N_, gettext, ngettext
from terazi.messages.wording import sentences
from terazi.metrics.policy import DecisionPolicy

MOST_COSTS_SHOWN = 6
_TO_BE_CHOSEN = {
    "recall": N_(
        "The threshold for {positive} is chosen on the training rows to reach a recall of {value}."
    ),
    "precision": N_(
        "The threshold for {positive} is chosen on the training rows to reach a precision of"
        " {value}."
    ),
}
_WAS_CHOSEN = {
    "recall": N_("That threshold was chosen to reach a recall of {value}."),
    "precision": N_("That threshold was chosen to reach a precision of {value}."),
}


def policy_blocks(policy: DecisionPolicy, classes: tuple[str, ...]) -> list[Block]:
    """Nothing, for the usual policy of taking the likeliest class."""
    costs = "" if policy.is_zero_one else _costs(policy.costs, classes)
    return [paragraph for paragraph in (costs, _threshold(policy, classes)) if paragraph]


def _threshold(policy: DecisionPolicy, classes: tuple[str, ...]) -> str:
    if policy.positive is None:
        return ""
    positive, target = classes[policy.positive], policy.target
    if policy.threshold is None:
        if target is None:
            return ""
        message = gettext(_TO_BE_CHOSEN[target.metric])
        return message.format(positive=positive, value=exact(target.value))
    rule = gettext("A row is called {positive} when its probability is at least {threshold}.")
    if target is None:
        return rule.format(positive=positive, threshold=exact(policy.threshold))
    return sentences(
        rule.format(positive=positive, threshold=f"{policy.threshold:.4g}"),
        gettext(_WAS_CHOSEN[target.metric]).format(value=exact(target.value)),
    )


def _costs(costs: Floats, classes: tuple[str, ...]) -> str:
    usual = costs == 1 - np.eye(len(costs))
    unusual = np.argwhere(~usual)
    message = gettext("Predicting {predicted} when the truth is {actual} costs {cost}.")
    parts = [
        message.format(
            predicted=classes[decided], actual=classes[actual], cost=exact(costs[actual, decided])
        )
        for actual, decided in unusual[:MOST_COSTS_SHOWN]
    ]
    if (hidden := len(unusual) - MOST_COSTS_SHOWN) > 0:
        more = ngettext(
            "{count:,} more cost is as given.", "{count:,} more costs are as given.", hidden
        )
        parts.append(more.format(count=hidden))
    free_right_answers = np.trace(usual)
    if usual.sum() > free_right_answers:
        parts.append(gettext("Any other mistake costs 1."))
    if free_right_answers == len(costs):
        parts.append(gettext("A right answer costs 0."))
    elif free_right_answers:
        parts.append(gettext("Any other right answer costs 0."))
    return sentences(*parts)
