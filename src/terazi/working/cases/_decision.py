"""From a model's probabilities for one case to its answer."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.messages.abridging import Extent, dots_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, equation, padded, significant, sum_of_products
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences
from terazi.metrics.policy import TIE
from terazi.writers.view import View

CLASSES_SHOWN = 4


def shown_classes(view: View, probabilities: Floats, extent: Extent) -> list[int]:
    """The one decided and then the likeliest, in the classes' order."""
    decision = view.decide(probabilities[None])[0]
    ranked = dict.fromkeys([decision, *np.argsort(-probabilities, kind="stable").tolist()])
    return sorted(extent.first(list(ranked), CLASSES_SHOWN))


def decision_blocks(view: View, probabilities: Floats, extent: Extent) -> list[Block]:
    """`probabilities` are the model's own, before calibration and the prior."""
    policy, shown = view.policy, shown_classes(view, probabilities, extent)
    final, stages = probabilities[None], {}
    for adjust in view.adjustments:
        final = stages[gettext("calibrated")] = adjust(final)
    if policy.prior is not None:
        final = stages[gettext("under the given prior")] = policy.after_prior(final)
    blocks: list[Block] = []
    if stages:
        rows = [[name, *map(padded, values[0, shown])] for name, values in stages.items()]
        blocks.append(Grid(["", *(view.schema.classes[label] for label in shown)], rows))
    if policy.threshold is None and (_has_costs(view) or policy.referral_cost is not None):
        blocks += _expected_costs(view, final, shown, extent)
    decision = view.decide(probabilities[None])[0]
    return [*blocks, sentences(_answer(view, final, decision), _referral(view, final))]


def _has_costs(view: View) -> bool:
    costs = view.policy.costs
    return view.policy.row_costs is not None or not np.array_equal(costs, 1 - np.eye(len(costs)))


def _expected_costs(view: View, final: Floats, shown: list[int], extent: Extent) -> list[Block]:
    policy, classes, lines = view.policy, view.schema.classes, []
    # The expected costs of a class that is certain are its row of this case's cost matrix.
    costs = np.vstack(
        [policy.expected_costs(one[None], view.amounts) for one in np.eye(len(classes))]
    )
    expected = policy.expected_costs(final, view.amounts)[0]
    for label in shown:
        terms = sum_of_products(final[0], costs[:, label], extent)
        lines += equation(f"C({classes[label]})", terms, decimal(expected[label]))
    rule = gettext(
        "An answer's expected cost C sums, over the classes, a class's probability times what the"
        " answer costs if that class is the true one:"
    )
    return [rule, Lines(lines), *dots_note(lines)]


def _answer(view: View, final: Floats, decision: int) -> str:
    policy, classes = view.policy, view.schema.classes
    if policy.threshold is not None and policy.positive is not None:
        return gettext(
            "The class {positive} needs a probability of {threshold} and has {probability}, so the"
            " answer is {decision}."
        ).format(
            positive=classes[policy.positive],
            threshold=significant(policy.threshold),
            probability=significant(final[0, policy.positive]),
            decision=classes[decision],
        )
    expected = policy.expected_costs(final, view.amounts)[0]
    if len(tied := np.flatnonzero(expected <= expected.min() + policy.tolerance)) > 1:
        return _tie(view, tied.tolist(), decision)
    if _has_costs(view):
        message = gettext("The answer is the class of least expected cost: {decision}.")
    else:
        message = gettext("The answer is the most probable class: {decision}.")
    return message.format(decision=classes[decision])


def _referral(view: View, final: Floats) -> str:
    """Empty if the model never refers a case to a person."""
    if (referred := view.policy.referred(final, view.amounts)) is None:
        return ""
    if referred[0]:
        message = gettext("A person would cost less, {cost}, so the row is referred.")
    else:
        message = gettext("A person would cost {cost}, so the row is not referred.")
    return message.format(cost=decimal(view.policy.expected_referral_costs(final, view.amounts)[0]))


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
