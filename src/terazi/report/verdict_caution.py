"""The sentence that ends a verdict: what to watch out for."""

from collections.abc import Sequence

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.rare_class import RareClass
from terazi.evaluation.shortlist import paying_share
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext
from terazi.metrics.confusion import Margins, recall
from terazi.report.labels import percent, shown
from terazi.report.shortlist import list_caution

NARROW = 1.5
"""Advice that may not survive a cost's being wrong by this factor is worth a caution."""


def chief_caution(
    evaluation: Evaluation,
    cost_range: CostRange | None,
    rare: RareClass | None,
    notices: Sequence[Notice],
) -> str:
    """Of those that apply, the most serious."""
    cautions = (
        _unproven_caution(evaluation),
        _giveaway_caution(notices),
        rare_class_caution(evaluation, rare),
        _few_rows_caution(notices),
        _cost_caution(cost_range),
        _list_caution(evaluation),
        _mistakes_caution(evaluation),
    )
    return next(filter(None, cautions), "")


def _unproven_caution(evaluation: Evaluation) -> str:
    """Where the baseline has no score, as with precision, a model is recommended regardless."""
    if evaluation.contest.has_useful_model:
        return ""
    return gettext("Watch out: no model is shown to have learned anything from these rows.")


def _giveaway_caution(notices: Sequence[Notice]) -> str:
    if all(notice.code != "giveaway-column" for notice in notices):
        return ""
    return gettext("Watch out: one column gives the answer away, so this may be too good to last.")


def _few_rows_caution(notices: Sequence[Notice]) -> str:
    if all(notice.code != "few-rows" for notice in notices):
        return ""
    return gettext("Watch out: so little was tested that more rows could change this advice.")


def rare_class_caution(evaluation: Evaluation, rare: RareClass | None) -> str:
    if rare is None:
        return ""
    return gettext(
        "Watch out: accuracy is a poor guide here, as only {share} of rows are {name}, and {model}"
        " finds {recall} of those."
    ).format(
        model=evaluation.verdict.recommended,
        share=percent(rare.share),
        name=rare.name,
        recall=percent(rare.as_it_is.recall),
    )


def _cost_caution(held: CostRange | None) -> str:
    if held is None or (held.low * NARROW <= held.ratio <= held.high / NARROW):
        return ""
    return gettext(
        "Watch out: check the cost of calling {actual} rows {predicted}, as a small change to it"
        " could change this advice."
    ).format(actual=held.actual, predicted=held.predicted)


def _list_caution(evaluation: Evaluation) -> str:
    name = evaluation.verdict.recommended
    if (shortlist := evaluation.shortlist(name)) is None:
        return ""
    paying = paying_share(evaluation.results[name].held_out, evaluation.scorer.policy)
    return list_caution(shortlist, paying, evaluation.job.table.schema.classes[evaluation.focus])


def _mistakes_caution(evaluation: Evaluation) -> str:
    if evaluation.scorer.policy.referral_cost is not None:  # a person puts some of them right
        return ""
    model = evaluation.verdict.recommended
    recalls = recall(Margins.of(evaluation.confusion(model)))
    worst = int(np.nanargmin(recalls))
    if shown(recalls[worst]) == 1:
        return gettext("Watch out: this holds only for new rows that are like the ones tested.")
    message = gettext("Watch out: {model} is wrong on {share} of the rows that are truly {name}.")
    return message.format(
        model=model,
        share=percent(1 - shown(recalls[worst])),
        name=evaluation.job.table.schema.classes[worst],
    )
