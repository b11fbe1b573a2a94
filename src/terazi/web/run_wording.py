"""A run in few words: its question, its time left, its scores so far and its warnings."""

from werkzeug.datastructures import MultiDict

from terazi.evaluation.comparison import Evaluation
from terazi.messages.document import Block, Grid, figure, in_full
from terazi.messages.doubts import doubt_of
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.options.jobs import CompareOptions
from terazi.report.labels import metric_label
from terazi.report.model_names import with_meaning
from terazi.web.further_options import fields, with_labels
from terazi.web.question_form import CostRow, cost_rows
from terazi.web.reading_form import Query
from terazi.web.table_questions import finding_of

MOST_NAMED = 4


def question_summary(options: CompareOptions, answers: Query) -> list[str]:
    """What was asked, in short labels. Costs are as they were given, not one for each mistake."""
    said = [gettext("Predict {target}").format(target=options.target)]
    if options.positive is not None:
        said.append(gettext("Find {name}").format(name=options.positive))
    rows = [row for row in cost_rows(MultiDict(answers)) if row.actual]
    if costs := [_cost_label(row) for row in rows if row.per or row.cost != "1"]:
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
    for field in (each for each in fields() if each.name in answers):
        if (value := getattr(options, field.name)) is True:
            said.append(field.label)
        elif value != field.option.default:
            shown = listing(value) if isinstance(value, tuple) else value
            said.append(gettext("{label}: {value}").format(label=field.label, value=shown))
    return said


def _cost_label(row: CostRow) -> str:
    cost = " × ".join(filter(None, [in_full(float(row.cost.replace(",", "."))), row.per]))
    if not row.predicted:
        return gettext("Missing {actual} costs {cost}").format(actual=row.actual, cost=cost)
    message = gettext("Taking {actual} for {predicted} costs {cost}")
    return message.format(actual=row.actual, predicted=row.predicted, cost=cost)


def reworded(notice: Notice) -> Notice:
    """With no option to type, where the workbench has a control for it."""
    doubt = doubt_of(notice)
    return Notice(notice.code, finding_of(doubt) if doubt else with_labels(notice.message))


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
