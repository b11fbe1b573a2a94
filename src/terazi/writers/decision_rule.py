"""How a model's own probabilities become its decision, for a reader who follows it by hand."""

import math
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, shares, softmax
from terazi.messages.document import number
from terazi.messages.translation import gettext
from terazi.messages.wording import figures_by_class, listing, sentences
from terazi.writers.view import View

FARTHEST_LOG_ODDS = 40.0
HALVINGS = 40
MOST_FACTORS_SHOWN = 40


@dataclass(frozen=True)
class Cut:
    """Of two classes, `label` is decided above these `log_odds` of the model's own.

    That is before calibration and the prior, which the cut allows for, as it does for costs and a
    threshold. It is infinite if one class is always decided.
    """

    label: int
    log_odds: float

    @classmethod
    def of(cls, view: View) -> "Cut":
        """By bisection, since calibration has no inverse but never reverses two rows."""
        label = view.positive

        def is_decided(log_odds: float) -> bool:
            return view.decide(softmax(log_odds * np.eye(2)[[label]]))[0] == label

        low, high = -FARTHEST_LOG_ODDS, FARTHEST_LOG_ODDS
        if is_decided(low) == is_decided(high):
            return cls(label, -math.inf if is_decided(low) else math.inf)
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            low, high = (low, middle) if is_decided(middle) else (middle, high)
        return cls(label, round(high, 7) + 0.0)

    @property
    def probability(self) -> float:
        return 1 / (1 + math.exp(-self.log_odds))

    @property
    def is_constant(self) -> bool:
        return math.isinf(self.log_odds)

    @property
    def constant_decision(self) -> int:
        return self.label if self.log_odds < 0 else 1 - self.label


def percentage(share: float) -> str:
    """With three digits of its distance from 0 or 100%, so that a rare class's cut shows."""
    distance = max(100 * min(share, 1 - share), 0.001) if 0 < share < 1 else 100
    return number(share, f".{max(1, 2 - math.floor(math.log10(distance)))}%")


def always(view: View, label: int) -> str:
    if view.policy.decides_by_amounts:
        message = gettext("At the mean {columns}, it calls every row {label}.")
        return message.format(
            columns=listing(view.schema.amounts), label=view.schema.classes[label]
        )
    message = gettext("It calls every row {label}, whatever its values.")
    return message.format(label=view.schema.classes[label])


def causes(view: View) -> str:
    """What has moved a cut away from even odds."""
    policy = view.policy
    if policy.threshold is not None:
        named = [gettext("the threshold on the probability")]
    else:
        named = [] if policy.is_zero_one else [gettext("the costs")]
    named += [gettext("the prior")] if policy.prior is not None else []
    named += [gettext("the calibration")] if view.adjustments else []
    if not named:
        return ""
    return gettext("That allows for {causes}.").format(causes=listing(named))


def amounts_caveat(view: View) -> str:
    if not view.policy.decides_by_amounts:
        return ""
    return gettext(
        "The costs differ from row to row, and so does that cut: it holds at the mean {columns}."
    ).format(columns=listing(view.schema.amounts))


def from_probabilities(view: View) -> str:
    """The last step of any recipe that ends in the model's own probabilities."""
    classes = view.schema.classes
    if len(classes) != 2:
        return _among_many(view)
    if (cut := Cut.of(view)).is_constant:
        return always(view, cut.constant_decision)
    message = gettext(
        "The decision is {label} where that probability of {label} is over {cut}, and {other}"
        " where it is under."
    )
    rule = message.format(
        label=classes[cut.label], other=classes[1 - cut.label], cut=percentage(cut.probability)
    )
    return sentences(rule, causes(view), amounts_caveat(view))


def _among_many(view: View) -> str:
    policy, steps = view.policy, []
    if view.adjustments:
        steps.append(
            gettext(
                "Calibration then changes those probabilities, which cannot be followed by hand:"
                " explain a row to see the result."
            )
        )
    if policy.prior is not None:
        pairs = zip(view.schema.classes, policy.prior_ratios, strict=True)
        factors = figures_by_class((name, number(factor, ".4g")) for name, factor in pairs)
        message = gettext("For the prior, multiply each by its class's factor: {factors}.")
        steps.append(message.format(factors=listing(factors, MOST_FACTORS_SHOWN)))
    if policy.is_zero_one:
        return sentences(*steps, gettext("The likeliest class is the decision."))
    cheapest = gettext(
        "The decision is the class of least expected cost: for each answer, multiply every class's"
        " probability by what that answer would then cost, and add up."
    )
    return sentences(*steps, cheapest)


class Outvoted:
    """Why a leaf or a rule decides a class that most of its training rows do not have."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._cut = Cut.of(view) if len(view.schema.classes) == 2 else None

    def why(self, decision: int, counts: Floats, probabilities: Floats) -> str:
        """Nothing, if no class has more of the rows."""
        if counts[decision] >= counts.max():
            return ""
        own, cut = percentage(probabilities[decision]), self._cut
        if probabilities[decision] >= probabilities.max():
            return gettext("probability {own} after smoothing").format(own=own)
        if cut is not None and not cut.is_constant:
            needed = cut.probability if decision == cut.label else 1 - cut.probability
            message = gettext("probability {own}, and {needed} is enough")
            return message.format(own=own, needed=percentage(needed))
        if self._view.policy.is_zero_one:
            return gettext("probability {own} before it is adjusted").format(own=own)
        return gettext("probability {own}, but the least expected cost").format(own=own)

    def guide(self, decisions: list[int], counts: Floats, probabilities: Floats) -> str:
        """For a model whose leaves or rules have these decisions. The arrays are [leaf, class]."""
        view = self._view
        if len(decisions) > 1 and len(set(decisions)) == 1:
            return sentences(always(view, decisions[0]), _coarseness(view, decisions[0]))
        if (counts[np.arange(len(counts)), decisions] >= counts.max(axis=1)).all():
            return ""
        turned = gettext(
            "Some decisions are not the class of most of their training rows. Beside each is the"
            " probability that it rests on."
        )
        smoothed = gettext("That is smoothed, since a few rows prove little.")
        has_rows = counts.any(axis=1)
        is_plain = np.allclose(probabilities[has_rows], shares(counts[has_rows]))
        return sentences(turned, "" if is_plain else smoothed, from_probabilities(view))


def _coarseness(view: View, decision: int) -> str:
    target = view.policy.target
    if target is None or target.metric != "recall" or decision != view.positive:
        return ""
    return gettext(
        "It has so few different probabilities that no higher threshold reached that recall. Ask"
        " for less, or use a model with finer ones, such as logistic."
    )
