"""A run: its progress while it lasts, and then its result."""

from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response

from terazi.messages.doubts import doubt_of
from terazi.web.reading_form import reading_query
from terazi.web.responses import download, named_after
from terazi.web.tasks import worded
from terazi.web.watched_run import WatchedRun
from terazi.web.workspace import workspace

if TYPE_CHECKING:
    from terazi.api.comparison import Comparison

blueprint = Blueprint("run", __name__)
_SECONDS_TO_STOP = 0.3
"""Most runs stop within this, and the next page is then already the result."""


@blueprint.app_template_global()
def earlier_runs() -> list[tuple[int, WatchedRun]]:
    return workspace().shelf(WatchedRun).newest_first()


@blueprint.app_template_global()
def question_summary(watched: WatchedRun) -> list[str]:
    from terazi.web import run_wording

    return run_wording.question_summary(watched.options, watched.answers)


@blueprint.after_request
def _never_stored(response: Response) -> Response:
    """Or Back would show the progress of a run that is long over."""
    response.cache_control.no_store = True
    return response


def stage_addresses(key: int) -> dict[str, str]:
    """Of a run's table, its question and its result."""
    watched = workspace().shelf(WatchedRun)[key]
    reading = reading_query(MultiDict(watched.answers))
    return {
        "table": url_for("table.table", key=watched.file_key, **reading),
        "question": url_for("question.question", key=watched.file_key, **watched.answers),
        "result": url_for("run.run", key=key),
    }


@blueprint.get("/runs/<int:key>")
def run(key: int) -> ResponseReturnValue:
    from terazi.web.further_options import with_labels

    watched = workspace().shelf(WatchedRun)[key]
    source = workspace().files[watched.file_key].name
    show = partial(
        render_template, key=key, run=watched, source=source, addresses=stage_addresses(key)
    )
    if not watched.is_over:
        return show("run.html", **_progress(watched)), HTTPStatus.ACCEPTED
    if watched.result is None:
        problem = watched.problem and with_labels(str(watched.problem))
        return show("no_result.html", problem=problem)
    return show("result.html", **_result(watched, watched.result))


def _progress(watched: WatchedRun) -> dict[str, Any]:
    from terazi.options.command_line import command_line
    from terazi.web.run_wording import scores_so_far, time_left

    progress = watched.progress
    return {
        "progress": progress,
        "time_left": time_left(progress.seconds_left),
        "scores": scores_so_far(progress.evaluation) if progress.evaluation else [],
        "command": command_line("compare", watched.options),
    }


def _result(watched: WatchedRun, result: "Comparison") -> dict[str, Any]:
    from terazi.learners.catalog import BASELINE
    from terazi.report.model_names import with_meaning

    findings = result._findings
    evaluation, verdict = findings.evaluation, findings.evaluation.verdict
    has_model = verdict.recommended != BASELINE
    readable = verdict.readable.name if has_model and verdict.readable else None
    return {
        "findings": findings,
        "doubts_table": any(map(doubt_of, findings.notices)),
        "recommended": verdict.recommended if has_model else None,
        "readable": None if readable == verdict.recommended else readable,
        "dearer_address": _with_dearer_miss(watched, result) if has_model else None,
        "models": {
            name: with_meaning(name, evaluation.job.learners[name]) for name in evaluation.ranking
        },
        "pieces": workspace().tasks.result_of(worded(watched, "pieces")),
        "command": result._command,
    }


def _with_dearer_miss(watched: WatchedRun, result: "Comparison") -> str | None:
    """The question with the cost that the result advises for a rare class, if it advises one."""
    from terazi.web.question_form import CostRow, with_costs

    if (rare := result._findings.rare_class) is None:
        return None
    answers = with_costs(watched.answers, [CostRow(rare.name, rare.common, str(rare.cost))])
    return url_for("question.question", key=watched.file_key, _anchor="costs", **answers)


@blueprint.post("/runs/<int:key>/stop")
def stop(key: int) -> Response:
    watched = workspace().shelf(WatchedRun)[key]
    watched.stop()
    watched.wait(_SECONDS_TO_STOP)
    return redirect(url_for(".run", key=key), 303)


def _result_of(key: int) -> "Comparison":
    return workspace().shelf(WatchedRun)[key].result or abort(404)


@blueprint.get("/runs/<int:key>/pieces")
def pieces(key: int) -> ResponseReturnValue:
    """The result's charts and sections, as far as they are made."""
    from terazi.web.result_pieces import Pieces, make_pieces

    watched = workspace().shelf(WatchedRun)[key]
    task = workspace().tasks.once(worded(watched, "pieces"), partial(make_pieces, _result_of(key)))
    status = HTTPStatus.ACCEPTED if task.wait().is_working else HTTPStatus.OK
    made = task.result or task.progress or Pieces()
    return render_template("pieces.html", key=key, pieces=made, problem=task.problem), status


def _file_name(key: int, ending: str) -> str:
    space = workspace()
    return named_after(space.files[space.shelf(WatchedRun)[key].file_key], ending)


@blueprint.get("/runs/<int:key>/report")
def report(key: int) -> Response:
    return download(key, _file_name(key, "report.html"), _result_of(key).save_report)


@blueprint.get("/runs/<int:key>/predictions.<any(csv,xlsx):ending>")
def predictions(key: int, ending: str) -> Response:
    return download(key, _file_name(key, f"predictions.{ending}"), _result_of(key).save_predictions)
