"""A run in few words: its question, the time that it has left, and its scores so far."""

from collections.abc import Mapping

from terazi.evaluation.comparison import Evaluation
from terazi.messages.document import Block, Grid, figure, in_full
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.options.jobs import CompareOptions
from terazi.report.labels import metric_label
from terazi.report.model_names import with_meaning
from terazi.web.further_options import fields

MOST_NAMED = 4


def question_summary(options: CompareOptions) -> list[str]:
    """What was asked, in short labels."""
    said = [gettext("Predict {target}").format(target=options.target)]
    if options.positive is not None:
        said.append(gettext("Find {name}").format(name=options.positive))
    if isinstance(options.costs, Mapping):
        message = gettext("{actual} taken for {predicted} costs {cost}")
        costs = [
            message.format(actual=actual, predicted=predicted, cost=_cost_label(str(cost)))
            for (actual, predicted), cost in options.costs.items()
        ]
        said.append(listing(costs, 2))
    if options.top is not None:
        said.append(gettext("Act on {budget}").format(budget=options.top))
    if options.models:
        said.append(listing([str(each) for each in options.models], MOST_NAMED))
    if options.ignore:
        said.append(
            gettext("Without {columns}").format(columns=listing(options.ignore, MOST_NAMED))
        )
    if options.test is not None:
        said.append(gettext("Test on {source}").format(source=options.test.name))
    for field in fields():
        if (value := getattr(options, field.name)) is True:
            said.append(field.label)
        elif value != field.option.default:
            shown = listing(value) if isinstance(value, tuple) else value
            said.append(gettext("{label}: {value}").format(label=field.label, value=shown))
    return said


def _cost_label(cost: str) -> str:
    factor, _, column = cost.partition("*")
    return " × ".join(filter(None, [in_full(float(factor)), column]))


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 90:
        count = max(round(seconds / 5) * 5, 5)
        message = ngettext("About {count} second left.", "About {count} seconds left.", count)
    else:
        count = round(seconds / 60)
        message = ngettext("About {count:,} minute left.", "About {count:,} minutes left.", count)
    return message.format(count=count)


def scores_so_far(evaluation: Evaluation) -> list[Block]:
    job = evaluation.job
    if job.trial_rows:
        basis = gettext("These are from a first trial on a sample of the rows.")
    else:
        basis = gettext("These are from {done:,} of {count:,} rounds of testing.").format(
            done=len(job.resampling.splits), count=evaluation.planned_rounds
        )
    rows = [
        [
            with_meaning(name, job.learners[name]),
            pgettext("standing", "stopped") if name in evaluation.stopped else "",
            figure(evaluation.holding(name).score_of(name).value),
        ]
        for name in evaluation.ranking
    ]
    header = [gettext("model"), "", metric_label(evaluation.scorer.metric)]
    return [Grid(header, rows, sentences(basis, gettext("The order may still change.")), labels=2)]
