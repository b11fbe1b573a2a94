"""From a Bayes classifier's posterior to its answer."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.abridging import Extent
from terazi.messages.document import Block, Grid
from terazi.messages.equations import decimal
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences
from terazi.metrics.policy import TIE
from terazi.writers.view import View

CLASSES_SHOWN = 4


def shown_classes(view: View, posterior: Floats, extent: Extent) -> list[int]:
    """The one decided and then the likeliest, in the classes' order."""
    decision = view.decide(posterior[None])[0]
    ranked = dict.fromkeys([decision, *np.argsort(-posterior, kind="stable").tolist()])
    return sorted(extent.first(list(ranked), CLASSES_SHOWN))


def decision_blocks(view: View, posterior: Floats, shown: list[int]) -> list[Block]:
    policy, classes = view.policy, view.schema.classes
    decision, final = view.decide(posterior[None])[0], posterior[None]
    figures = {}
    for adjust in view.adjustments:
        final = adjust(final)
        figures[gettext("calibrated")] = final[0]
    if policy.prior is not None:
        final = policy.after_prior(final)
        figures[gettext("under the given prior")] = final[0]
    by_costs = not np.array_equal(policy.costs, 1 - np.eye(len(classes))) or policy.row_costs
    expected = policy.expected_costs(final, view.amounts)[0]
    if policy.threshold is not None and policy.positive is not None:
        answer = gettext(
            "The class {positive} needs a probability of {threshold} and has {probability}, so the"
            " answer is {decision}."
        ).format(
            positive=classes[policy.positive],
            threshold=decimal(policy.threshold),
            probability=decimal(final[0, policy.positive]),
            decision=classes[decision],
        )
    elif len(tied := np.flatnonzero(expected <= expected.min() + policy.tolerance)) > 1:
        answer = _tie(view, tied.tolist(), decision)
    elif by_costs:
        message = gettext("The answer is the class of least expected cost: {decision}.")
        answer = message.format(decision=classes[decision])
    else:
        message = gettext("The answer is the most probable class: {decision}.")
        answer = message.format(decision=classes[decision])
    if by_costs and policy.threshold is None:
        figures[gettext("expected cost")] = expected
    if not figures:
        return [answer]
    rows = [[name, *map(decimal, values[shown])] for name, values in figures.items()]
    return [Grid(["", *(classes[label] for label in shown)], rows), answer]


def _tie(view: View, tied: list[int], decision: int) -> str:
    classes, priority = view.schema.classes, view.policy.tie_priority
    tie = gettext("The classes {classes} tie.").format(
        classes=listing([classes[label] for label in tied])
    )
    if np.isclose(priority[tied], priority[decision], rtol=TIE, atol=0).sum() == 1:
        rule = gettext("A tie goes to the commoner class, so the answer is {decision}.")
    else:
        rule = gettext(
            "A tie goes to the commoner class and then to the first by name, so the answer is"
            " {decision}."
        )
    return sentences(tie, rule.format(decision=classes[decision]))
