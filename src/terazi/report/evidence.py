"""How the verdict was reached, in statistical terms, for those who want them."""

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.learners.catalog import BASELINE
from terazi.messages.document import figure
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, sentences
from terazi.report.ties import equal_scorers, interchangeable_models


def evidence(evaluation: Evaluation, cost_range: CostRange | None) -> str:
    """One paragraph, to follow the ranking."""
    if len(evaluation.scores) == 1 or evaluation.verdict.caveat:
        return ""
    return sentences(
        _best(evaluation),
        _tied(evaluation),
        _basis(evaluation),
        _correction(evaluation),
        _rows_to_settle(evaluation),
        _cost_range(cost_range),
    )


def _best(evaluation: Evaluation) -> str:
    best = equal_scorers(evaluation, evaluation.verdict.best)
    if len(best) == 1:
        message = gettext("{models} has the best {metric}, {score}.")
    else:
        message = gettext("{models} have exactly the same {metric}, {score}.")
    return message.format(
        models=listing(best),
        metric=evaluation.scorer.metric.title,
        score=figure(evaluation.score_of(best[0]).value),
    )


def _tied(evaluation: Evaluation) -> str:
    best = equal_scorers(evaluation, evaluation.verdict.best)
    if tied := [name for name in evaluation.verdict.tied if name not in best]:
        return ngettext(
            "{models} is tied: these rows do not show it to be worse.",
            "{models} are tied: these rows do not show them to be worse.",
            len(tied),
        ).format(models=listing(tied))
    if len(evaluation.contest.scores) > len(best):
        return gettext("Every other model is shown to be worse.")
    return ""


def _basis(evaluation: Evaluation) -> str:
    verdict = evaluation.verdict
    name = verdict.recommended
    if name == BASELINE:
        return gettext(
            "No model is shown to score better than the baseline, or to rank rows better than"
            " chance."
        )
    if interchangeable_models(evaluation):
        return gettext("Of exact equals, the simplest is marked, or else the first by name.")
    if verdict.basis == "probabilities":
        return gettext(
            "Of the best and the tied, {model} is recommended for giving the best probabilities"
            " (log loss {loss})."
        ).format(model=name, loss=figure(evaluation.metric_of(name, "log_loss")))
    if verdict.basis == "simplicity":
        return gettext(
            "Of the best and the tied, {model} is recommended as the simplest that is within"
            " {margin:.3g} of the best score and has nearly the best probabilities."
        ).format(model=name, margin=evaluation.scorer.margin)
    if name not in equal_scorers(evaluation, verdict.best):
        return gettext(
            "{model} is recommended as the best of those that are shown to have learned something."
        ).format(model=name)
    return gettext("The score settles the choice.")


def expects_another_score(evaluation: Evaluation) -> bool:
    """Whether the verdict's figure, as it is shown, differs from the ranking's."""
    verdict = evaluation.verdict
    if verdict.caveat:
        return False
    return figure(evaluation.score_of(verdict.recommended).value) != figure(verdict.expected_score)


def _correction(evaluation: Evaluation) -> str:
    if not expects_another_score(evaluation):
        return ""
    verdict = evaluation.verdict
    tested = evaluation.score_of(verdict.recommended).value
    return gettext(
        "The verdict expects {expected} of it, and not the table's {tested}, because the model that"
        " wins a comparison has usually had some luck."
    ).format(expected=figure(verdict.expected_score), tested=figure(tested))


def _rows_to_settle(evaluation: Evaluation) -> str:
    if (rows := evaluation.verdict.rows_to_settle) is None:
        return ""
    first, second = (score.name for score in evaluation.scores[:2])
    return ngettext(
        "It would take about {count:,} row to tell {first} from {second}.",
        "It would take about {count:,} rows to tell {first} from {second}.",
        rows,
    ).format(count=rows, first=first, second=second)


def _cost_range(held: CostRange | None) -> str:
    if held is None:
        return ""
    if held.low == held.high:
        return gettext("The choice is known to hold only at the costs given.")
    return gettext(
        "The choice holds while predicting {predicted} for {actual} costs from {low:.3g} to"
        " {high:.3g} times the cheapest other mistake."
    ).format(predicted=held.predicted, actual=held.actual, low=held.low, high=held.high)
