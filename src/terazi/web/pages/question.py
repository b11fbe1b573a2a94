"""The question: what matters, what mistakes cost and which models to try. It starts a run."""

import filecmp
import threading
from typing import TYPE_CHECKING

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from terazi.messages.errors import InputError
from terazi.web.reading_form import reading_query
from terazi.web.uploads import keep_upload
from terazi.web.watched_run import WatchedRun
from terazi.web.workspace import workspace

if TYPE_CHECKING:
    from terazi.web.question_form import Answers, CostRow, Outline

blueprint = Blueprint("question", __name__)
_starting = threading.Lock()


@blueprint.get("/tables/<int:key>/question")
def question(key: int) -> Response | tuple[str, int]:
    """Answers that were `refused` are checked again, so that the reason is in today's language.

    An address with no answers, as from the table's page, leads to the latest ones.
    """
    from terazi.api.comparison_run import ComparisonRun
    from terazi.metrics.catalog import METRICS
    from terazi.options.command_line import command_line
    from terazi.report.model_names import MEANINGS
    from terazi.web import further_options, question_form

    path, answers = workspace().files[key], request.args
    table_address = url_for("table.table", key=key, **reading_query(answers))
    try:
        outline = question_form.outline_of(path, answers)
    except InputError:
        return redirect(table_address, 303)  # that page says what is wrong, and offers the remedy
    given, latest = question_form.answers_in(answers), workspace().questions
    if not given and (earlier := latest.get((key, outline.target))):
        return redirect(url_for(".question", key=key, **reading_query(answers), **earlier), 303)
    latest[key, outline.target] = given
    problem = command = None
    try:
        options = question_form.compare_options(path, answers)
        command = command_line("compare", options)
        if "refused" in answers:
            ComparisonRun(options)
    except InputError as error:
        problem = further_options.with_labels(str(error))
    page = render_template(
        "question.html",
        key=key,
        outline=outline,
        answers=answers,
        reading=reading_query(answers),
        table_address=table_address,
        problem=problem,
        command=command,
        labels=further_options.MAIN_LABELS,
        costs=_cost_rows(outline, answers),
        usual_models=question_form.USUAL_MODELS,
        other_models=question_form.OTHER_MODELS,
        ticked=question_form.ticked_models(answers),
        meanings=MEANINGS,
        metrics=METRICS,
        further=further_options.fields_by_heading(len(outline.classes)),
        has_further=any(answers.get(name) for name in [*further_options.LABELS, "test"]),
        test_file=question_form.held_out_file(answers),
    )
    return page, 400 if problem else 200


def _cost_rows(outline: "Outline", answers: "Answers") -> "list[CostRow]":
    """Both mistakes of two classes, with a miss first. Of more, those given and a blank one."""
    from terazi.web.question_form import CostRow, cost_rows

    given = [row for row in cost_rows(answers) if any(row)]
    if len(outline.classes) != 2:
        return [*given, CostRow()]
    rare, common = sorted(outline.classes, key=lambda name: name != outline.positive)
    by_class = {row.actual: row for row in given}
    return [
        by_class.get(actual, CostRow(actual, cost="1"))._replace(predicted=predicted)
        for actual, predicted in ((rare, common), (common, rare))
    ]


@blueprint.post("/tables/<int:key>/question")
def start(key: int) -> Response:
    from terazi.api.comparison_run import ComparisonRun
    from terazi.web.question_form import answers_in, compare_options

    form = request.form.copy()
    if request.files.get("test_file"):
        form["test"] = str(_first_copy(keep_upload("test_file")))
    path, answers = workspace().files[key], reading_query(form) | answers_in(form)
    try:
        run = ComparisonRun(compare_options(path, form))
    except InputError:
        address = url_for(".question", key=key, refused="yes", **answers)
        return redirect(address, 303)
    workspace().questions[key, str(run.options.target)] = answers_in(form)
    return redirect(url_for("run.run", key=_started(WatchedRun(run, key, answers))), 303)


def _first_copy(key: int) -> int:
    """A file that is sent twice keeps its first number, so that it makes the same question."""
    files = workspace().files
    return min(
        other
        for other, path in files.newest_first()
        if path.name == files[key].name and filecmp.cmp(path, files[key], shallow=False)
    )


def _started(new: WatchedRun) -> int:
    """Its number, or that of the run that already answers the same question."""
    runs = workspace().shelf(WatchedRun)
    with _starting:
        earlier = runs.newest_first()
        for key, run in earlier:
            if run.options == new.options and not run.is_stopped and run.state != "failed":
                return key
        new.start(workspace().tasks, after=[run for _, run in earlier if not run.is_over])
        return runs.add(new)
