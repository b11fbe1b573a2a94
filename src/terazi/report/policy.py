"""A decision policy in words: its costs, threshold, referrals and prior."""

import numpy as np

from terazi.compute.arrays import Array
from terazi.messages.document import Block, figure, in_full, number
from terazi.messages.translation import N_, gettext, ngettext
from terazi.messages.wording import listing, sentences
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
    paragraphs = (
        "" if policy.is_zero_one else sentences(_costs(policy, classes), _amounts(policy)),
        _referral(policy),
        _prior(policy, classes),
        _threshold(policy, classes),
    )
    return [paragraph for paragraph in paragraphs if paragraph]


def policy_caveats(policy: DecisionPolicy) -> list[Block]:
    """What a model's own rules and figures, as they are described, leave out."""
    caveats = []
    if policy.prior is not None:
        caveats.append(
            gettext("The model's own figures below are for the training rows' shares of classes.")
        )
    if policy.row_costs is not None and policy.decides_by_amounts:
        message = gettext("Any class named below is the decision at the mean {columns}.")
        caveats.append(message.format(columns=listing(policy.row_costs.columns)))
    return [sentences(*caveats)] if caveats else []


def _amounts(policy: DecisionPolicy) -> str:
    if (row_costs := policy.row_costs) is None:
        return ""
    message = gettext("A blank {column} counts as the mean, {mean}, and a negative one as 0.")
    pairs = zip(row_costs.columns, row_costs.means, strict=True)
    return sentences(*(message.format(column=name, mean=figure(mean)) for name, mean in pairs))


def _referral(policy: DecisionPolicy) -> str:
    if policy.referral_cost is None:
        return ""
    return gettext(
        "A row goes to a person, who is taken to be right and costs {cost}, whenever that is"
        " cheaper than the risk of a mistake."
    ).format(cost=in_full(policy.referral_cost))


def _prior(policy: DecisionPolicy, classes: tuple[str, ...]) -> str:
    if policy.prior is None:
        return ""
    if any(name[:1].isdigit() for name in classes):  # "5% 1" would read as one number
        message = gettext("{share}% of class {name}")
    else:
        message = gettext("{share}% {name}")
    each_share = [
        message.format(share=number(100 * share, ".3g"), name=name)
        for name, share in zip(classes, policy.prior, strict=True)
    ]
    return gettext(
        "Where the model is used, the rows are taken to be {shares}. Probabilities, decisions and"
        " scores are all for that mix."
    ).format(shares=listing(each_share, MOST_COSTS_SHOWN))


def _threshold(policy: DecisionPolicy, classes: tuple[str, ...]) -> str:
    if policy.positive is None:
        return ""
    positive, target = classes[policy.positive], policy.target
    if policy.threshold is None:
        if target is None:
            return ""
        message = gettext(_TO_BE_CHOSEN[target.metric])
        return message.format(positive=positive, value=in_full(target.value))
    rule = gettext("A row is called {positive} when its probability is at least {threshold}.")
    if target is None:
        return rule.format(positive=positive, threshold=in_full(policy.threshold))
    return sentences(
        rule.format(positive=positive, threshold=number(policy.threshold, ".4g")),
        gettext(_WAS_CHOSEN[target.metric]).format(value=in_full(target.value)),
    )


def _cost(policy: DecisionPolicy, actual: int, decided: int) -> str:
    if (row_costs := policy.row_costs) is not None:
        for name, factor in zip(
            row_costs.columns, row_costs.factors[:, actual, decided], strict=True
        ):
            if factor:
                return f"{in_full(factor)} × {name}"
    return in_full(policy.costs[actual, decided])


def _of_class(
    policy: DecisionPolicy, classes: tuple[str, ...], usual: Array, actual: int
) -> list[tuple[str, int]]:
    """Sentences on a true class's unusual costs, each with how many costs it gives."""
    costs = {each: _cost(policy, actual, each) for each in np.flatnonzero(~usual[actual]).tolist()}
    mistakes = [each for each in range(len(classes)) if each != actual]
    if len(mistakes) > 1 and list(costs) == mistakes and len(set(costs.values())) == 1:
        message = gettext("Any wrong answer when the truth is {actual} costs {cost}.")
        return [(message.format(actual=classes[actual], cost=costs[mistakes[0]]), len(mistakes))]
    message = gettext("Predicting {predicted} when the truth is {actual} costs {cost}.")
    return [
        (message.format(predicted=classes[decided], actual=classes[actual], cost=cost), 1)
        for decided, cost in costs.items()
    ]


def _costs(policy: DecisionPolicy, classes: tuple[str, ...]) -> str:
    costs = policy.costs
    usual = costs == 1 - np.eye(len(costs))
    if policy.row_costs is not None:
        usual &= ~policy.row_costs.varies
    if usual.all():
        return gettext("A mistake costs 1.")
    unusual = [
        part for actual in range(len(costs)) for part in _of_class(policy, classes, usual, actual)
    ]
    parts = [sentence for sentence, _ in unusual[:MOST_COSTS_SHOWN]]
    if hidden := sum(count for _, count in unusual[MOST_COSTS_SHOWN:]):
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
