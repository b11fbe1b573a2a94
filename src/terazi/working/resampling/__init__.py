"""The working of `compare --steps`: each round's rows and scores, the mean, and one matrix."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Longs
from terazi.evaluation.comparison import Evaluation
from terazi.learners.catalog import BASELINE
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import decimal, folded
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.metrics.metric import Area, MeanLoss, Metric, OfConfusion
from terazi.metrics.own import OwnMetric
from terazi.working.resampling.round_scores import RoundScores
from terazi.working.resampling.tested_rows import rows_working
from terazi.working.scores import decisions_working
from terazi.working.wide_grids import within_page
from terazi.writers.explanation import Explanation

MOST_ROUNDS_IN_FULL = 20
MOST_ROUNDS = 10


def comparison_working(
    evaluation: Evaluation, row_numbers: Longs, picked: str, extent: Extent
) -> Explanation:
    """`row_numbers` are those that the table's rows have in the user's file."""
    resampling = evaluation.job.resampling
    total = len(resampling.splits)
    shown = total if total <= MOST_ROUNDS_IN_FULL else extent.count(total, MOST_ROUNDS)
    models = [RoundScores(name, evaluation.holding(name), shown) for name in evaluation.ranking]
    on_these_rounds = [
        each for each in models if each.evaluation.job.trial_rows == evaluation.job.trial_rows
    ]
    cut = cut_note(gettext("These are the first {shown:,} of {total:,} rounds."), shown, total)
    blocks = [
        *cut,
        *([_grid(on_these_rounds, evaluation.scorer.metric, shown)] if total > 1 else []),
        *_notes(evaluation, models),
        Lines([line for each in models for line in _model_lines(each, evaluation)]),
    ]
    return within_page(
        Explanation([gettext("The working, round by round.")])
        + rows_working(resampling, row_numbers, shown, extent)
        + Explanation(blocks, {"models": [each.entries() for each in models]})
        + _of_matrix(evaluation.holding(picked), picked, extent)
    )


def _grid(models: Sequence[RoundScores], metric: Metric, n_rounds: int) -> Grid:
    count = min(n_rounds, max(len(each.values) for each in models))
    rows = [[str(index + 1), *(each.cell(index) for each in models)] for index in range(count)]
    caption = gettext("The {metric} in each round:").format(metric=metric.title)
    return Grid([gettext("round"), *(each.name for each in models)], rows, caption)


def _model_lines(model: RoundScores, evaluation: Evaluation) -> list[str]:
    job = model.evaluation.job
    if model.name not in evaluation.stopped:
        heading = gettext("{model}:").format(model=model.name)
    elif job.trial_rows:
        heading = gettext(
            "{model}, stopped after a trial that trained on {trained:,} rows and tested"
            " {tested:,} others:"
        ).format(
            model=model.name, trained=job.trial_rows, tested=len(job.resampling.splits.test_rows)
        )
    else:
        heading = ngettext(
            "{model}, stopped after {count:,} round:",
            "{model}, stopped after {count:,} rounds:",
            len(model.values),
        ).format(model=model.name, count=len(model.values))
    return [*folded(heading, indent=0), *model.lines()]


def _notes(evaluation: Evaluation, models: Sequence[RoundScores]) -> list[Block]:
    """Why the reported score is not the plain mean, wherever it is not."""
    kind, metric, notes = evaluation.job.resampling.kind, evaluation.scorer.metric, []
    if np.ptp(evaluation.scores[0].outcomes.weights):
        notes.append(gettext("Each row counts by its weight."))
    if isinstance(metric, Area) and evaluation.scorer.policy.positive is not None:
        notes.append(
            gettext(
                "The AUC is the share of the pairs of a positive row and another in which the"
                " positive one scores higher. A tie counts as half."
            )
        )
    if kind == "loo" and not evaluation.scorer.policy.uses_threshold:
        message = gettext(
            "{model} decides as it would on all rows, since leaving a row out would tip even"
            " classes against that row."
        )
        notes.append(message.format(model=BASELINE))
    if any(len(each.values) > 1 and each.mean_differs for each in models):
        notes.append(_why_pooled(metric))
    if kind == "bootstrap632":
        notes.append(
            gettext(
                "The .632+ rule then blends B, the pooled score of the rows left out, with T, the"
                " score on the training rows of a model trained on all rows. C is the score by"
                " chance, and B′ is B but no worse than C. R measures overfitting, and D corrects"
                " for it."
            )
        )
    return [sentences(*notes)] if notes else []


def _why_pooled(metric: Metric) -> str:
    if isinstance(metric, MeanLoss):
        return gettext(
            "The rounds differ in size, so the plain mean would give a small round's rows more say."
            " terazi uses the pooled score, which adds up all the rounds' rows and divides once."
        )
    if isinstance(metric, Area):
        return gettext(
            "The rounds differ in their numbers of pairs. terazi uses the pooled score, which"
            " counts the pairs within every round and divides once."
        )
    if isinstance(metric, OwnMetric):
        if metric.averages_rounds:
            return gettext("terazi weights each round's score by the round's size.")
        return gettext("terazi uses the pooled score: the metric of all the rounds' rows together.")
    if isinstance(metric, OfConfusion):
        return gettext(
            "This score is rough, or undefined, in a round with few rows of a class. So terazi uses"
            " the pooled score, which comes from the sum of the rounds' confusion matrices."
        )
    return gettext(
        "This score is rough in a round with few positive rows. So terazi uses the pooled score,"
        " which ranks all the rounds' rows in one list."
    )


def _of_matrix(evaluation: Evaluation, name: str, extent: Extent) -> Explanation:
    scorer, classes = evaluation.scorer, evaluation.job.table.schema.classes
    if len(evaluation.job.resampling.splits) == 1:
        introduction = gettext("The scores of {model}, from its confusion matrix.")
    elif scorer.design.repeats == 1:
        introduction = gettext("The scores of {model}, from the sum of its rounds' matrices.")
    else:
        introduction = gettext(
            "The scores of {model}, from the sum of its rounds' matrices. A row is tested {repeats}"
            " times on average, so the counts and the total cost are that many times those above."
        )
    introduction = sentences(
        introduction.format(model=name, repeats=decimal(scorer.design.repeats)),
        gettext("They are of its decisions without a budget.")
        if evaluation.job.context.top
        else "",
        gettext("For another model's, name it with --pick."),
    )
    score = evaluation.score_of(name)
    working = decisions_working(score, classes, scorer.policy, scorer.metric, extent)
    return Explanation([introduction, *working.blocks], {"predictions": [working.facts]})
