"""A comparison's verdict in words: what was found, and what to do."""

import math

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.learners.catalog import BASELINE
from terazi.messages.document import figure
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, sentences
from terazi.report.labels import interval_label


def as_verdict(findings: str) -> str:
    """Whole sentences, under the heading that sets them off in a terminal."""
    return gettext("Verdict: {findings}").format(findings=findings)


def headline(evaluation: Evaluation) -> str:
    if (model := evaluation.verdict.recommended) == BASELINE:
        return gettext("No model is worth using")
    return gettext("Use {model}").format(model=model)


def findings(evaluation: Evaluation) -> str:
    best, tied = evaluation.verdict.best, list(evaluation.verdict.tied)
    winner = gettext("{model} has the best {metric}, {score}.").format(
        model=best,
        metric=evaluation.scorer.metric.title,
        score=figure(evaluation.score_of(best).value),
    )
    if tied:
        others = ngettext(
            "{models} cannot be told from it on these rows.",
            "{models} cannot be told from it on these rows.",
            len(tied),
        ).format(models=listing(tied))
    elif len(evaluation.scores) > 1:
        others = gettext("Every other model is shown to be worse.")
    else:
        others = ""
    return sentences(winner, others)


def advice(evaluation: Evaluation, cost_range: CostRange | None) -> str:
    return sentences(
        _recommendation(evaluation),
        _expectation(evaluation),
        _against_baseline(evaluation),
        "" if cost_range is None else _sensitivity(cost_range),
    )


def _recommendation(evaluation: Evaluation) -> str:
    if (model := evaluation.verdict.recommended) == BASELINE:
        return gettext("No model is worth using over the baseline, which ignores the columns.")
    if not evaluation.verdict.tied:
        return gettext("Use {model}.").format(model=model)
    message = gettext("Use {model}, the simplest of these that is within {margin:.3g} of the best.")
    return message.format(model=model, margin=evaluation.scorer.margin)


def _expectation(evaluation: Evaluation) -> str:
    return gettext(
        "On new rows expect its {metric} to be {score} ({interval}), allowing for its having been"
        " chosen."
    ).format(
        metric=evaluation.scorer.metric.title,
        score=figure(evaluation.verdict.expected_score),
        interval=interval_label(evaluation.verdict.expected_interval),
    )


def _against_baseline(evaluation: Evaluation) -> str:
    verdict = evaluation.verdict
    if verdict.recommended == BASELINE or math.isnan(verdict.gain):
        return ""
    if verdict.gain > 0 and verdict.beats_baseline:
        message = gettext("It scored {gap} better than the baseline's {baseline}.")
    elif verdict.gain > 0:
        message = gettext(
            "It scored {gap} better than the baseline's {baseline}, which may be chance."
        )
    else:
        message = gettext(
            "It scored {gap} worse than the baseline's {baseline}, which may be chance."
        )
    baseline = evaluation.score_of(BASELINE).value
    return message.format(gap=figure(abs(verdict.gain)), baseline=figure(baseline))


def _sensitivity(cost_range: CostRange) -> str:
    return gettext(
        "The choice holds while predicting {predicted} for {actual} costs from {low:.3g} to"
        " {high:.3g} times the cheapest mistake."
    ).format(
        predicted=cost_range.predicted,
        actual=cost_range.actual,
        low=cost_range.low,
        high=cost_range.high,
    )
