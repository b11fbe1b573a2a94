"""One model's results in each group of rows, and which groups it clearly serves worse."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from terazi.compute.arrays import Bools, Ints, ratio
from terazi.data.reading.subgroups import Subgroups
from terazi.evaluation.confidence_set import SIGNIFICANCE
from terazi.evaluation.scorer import Score, Scorer
from terazi.messages.document import figure
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import quote
from terazi.metrics import significance
from terazi.metrics.metric import Metric
from terazi.metrics.outcomes import Outcomes

RATES = ("error_rate", "selection_rate", "miss_rate", "false_alarm_rate")
SMALL = 30
"""A group of fewer rows is too small to judge."""


@dataclass(frozen=True)
class GroupScore:
    """`value` is None for blanks. `rest` is the score on all the other rows.

    `selection_rate` is the share that is called positive, `miss_rate` the share of the positive
    rows that is not, and `false_alarm_rate` the share of the other rows that is.
    """

    value: str | None
    rows: int
    score: float
    interval: tuple[float, float]
    rest: float
    error_rate: float
    selection_rate: float
    miss_rate: float
    false_alarm_rate: float
    small: bool
    worse: bool

    @property
    def label(self) -> str:
        return pgettext("an empty cell", "blank") if self.value is None else self.value


@dataclass(frozen=True, eq=False)
class GroupScores:
    """Those of the model or column `name`, for each group that has a tested row."""

    name: str
    subgroups: Subgroups
    metric: Metric
    groups: list[GroupScore]

    def without(self, *rates: str) -> "GroupScores":
        """For outcomes whose decisions do not say enough to give these."""
        unknown: dict[str, Any] = dict.fromkeys(rates, math.nan)
        return replace(self, groups=[replace(group, **unknown) for group in self.groups])

    def entries(self) -> list[dict[str, Any]]:
        return [asdict(group) for group in self.groups]

    def notices(self) -> list[Notice]:
        message = gettext(
            "{model} clearly does worse where {column} is {value}: its {metric} is {score} there,"
            " and {rest} on the other rows."
        )
        return [
            Notice(
                "group-served-worse",
                message.format(
                    model=self.name,
                    column=quote(self.subgroups.column),
                    value=group.label if group.value is None else quote(group.value),
                    metric=self.metric.title,
                    score=figure(group.score),
                    rest=figure(group.rest),
                ),
            )
            for group in self.groups
            if group.worse
        ]


def score_groups(
    name: str, outcomes: Outcomes, scorer: Scorer, subgroups: Subgroups, rows: Ints | None = None
) -> GroupScores:
    """`rows` holds each outcome's row in `subgroups`, unless they are those rows, in order.

    Each group that is not small is tested against all the other rows. Holm's correction keeps the
    chance of wrongly calling any of them worse to the usual level, however many there are.
    """
    metric, outcomes = scorer.metric.by_row(outcomes, scorer.policy)
    scorer = replace(scorer, metric=metric)
    rows = np.arange(len(outcomes.actual), dtype=np.int32) if rows is None else rows
    whole, codes = scorer.score(name, outcomes), subgroups.codes[rows]
    whole = _on_counted_rows(whole, whole, np.ones(len(rows), dtype=bool), scorer)
    groups, p_values = [], []
    for code in np.unique(codes):
        inside = codes == code
        size = round(subgroups.cases[np.unique(rows[inside])].sum())
        own = _on_counted_rows(_score_of_part(whole, scorer, inside), whole, inside, scorer)
        rest = None if inside.all() else _score_of_part(whole, scorer, ~inside)
        groups.append(
            GroupScore(
                value=subgroups.values[code],
                rows=size,
                score=own.value,
                interval=own.interval,
                rest=math.nan if rest is None else rest.value,
                **_rates(own.outcomes, scorer.policy.positive),
                small=size < SMALL,
                worse=False,
            )
        )
        if rest is None or size < SMALL or not scorer.compares_parts:
            p_values.append(math.nan)
        else:
            p_values.append(_p_of_no_worse(own, rest, whole, scorer))
    adjusted = significance.holm(p_values)
    groups = [replace(g, worse=p < SIGNIFICANCE) for g, p in zip(groups, adjusted, strict=True)]
    return GroupScores(name, subgroups, metric, groups)


def _score_of_part(whole: Score, scorer: Scorer, which: Bools) -> Score:
    outcomes = whole.outcomes.part(which)
    design = scorer.design.part(which, outcomes.weights)
    policy = replace(scorer.policy, prior=None)  # which fixes no group's shares of classes
    return replace(scorer, design=design, policy=policy).score(whole.name, outcomes)


def _on_counted_rows(part: Score, whole: Score, which: Bools, scorer: Scorer) -> Score:
    """A score rests only on the rows that can move it, as precision does on those selected."""
    counted = whole.influence != 0
    if not (n_counted := np.count_nonzero(counted & which)):
        return part
    in_proportion = whole.error.rows * n_counted / np.count_nonzero(counted)
    rows = min(part.error.rows, n_counted / scorer.design.repeats, in_proportion)
    error = replace(part.error, rows=rows)
    interval = error.interval(part.value, scorer.metric.bounds(scorer.policy))
    return replace(part, error=error, interval=interval)


def _rates(outcomes: Outcomes, positive: int | None) -> dict[str, float]:
    def share(wanted: Bools, among: Bools | bool = True) -> float:
        weights = outcomes.weights * among
        return float(ratio(weights @ wanted, weights.sum()))

    rates = dict.fromkeys(RATES, math.nan)
    if positive is not None:
        called, is_positive = outcomes.decided == positive, outcomes.actual == positive
        rates = {
            "selection_rate": share(called),
            "miss_rate": share(~called, is_positive),
            "false_alarm_rate": share(called, ~is_positive),
        }
    return rates | {"error_rate": share(outcomes.decided != outcomes.actual)}


def _p_of_no_worse(own: Score, rest: Score, whole: Score, scorer: Scorer) -> float:
    """One-sided, of the group's trailing the rest by more than the margin.

    A few rows that all went wrong have no spread of their own, so the error is at least what groups
    of these sizes would have if they were served alike.
    """
    half_a_mistake = scorer.metric.unit(scorer.policy) / own.error.rows / 2  # for continuity
    behind = scorer.metric.sign * (rest.value - own.value) - scorer.margin - half_a_mistake
    if_alike = whole.error.size * math.sqrt(
        whole.error.rows / own.error.rows + whole.error.rows / rest.error.rows
    )
    error = max(math.hypot(own.error.size, rest.error.size), if_alike)
    half = significance.two_sided_p(behind, error, min(own.error.df, rest.error.df)) / 2
    return half if behind > 0 else 1 - half
