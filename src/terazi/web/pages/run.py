"""A run: its progress while it lasts, and then its result."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response

from terazi.messages.doubts import doubt_of
from terazi.messages.language import language_code
from terazi.web import uploads
from terazi.web.pages.model.frame import download
from terazi.web.reading_form import reading_query
from terazi.web.tasks import Task, Tasks
from terazi.web.watched_run import WatchedRun
from terazi.web.workspace import workspace

if TYPE_CHECKING:
    from terazi.api.comparison import Comparison

blueprint = Blueprint("run", __name__)
_downloads = Tasks()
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


@blueprint.get("/runs/<int:key>")
def run(key: int) -> str:
    watched = workspace().shelf(WatchedRun)[key]
    answers: dict[str, Any] = watched.answers
    reading: dict[str, Any] = reading_query(MultiDict(answers))
    shared = {
        "key": key,
        "run": watched,
        "source": workspace().files[watched.file_key].name,
        "table_address": url_for("table.table", key=watched.file_key, **reading),
        "question_address": url_for("question.question", key=watched.file_key, **answers),
    }
    if not watched.is_over:
        return render_template("run.html", **shared, **_progress(watched))
    if watched.result is None:
        from terazi.web.further_options import with_labels

        problem = watched.problem and with_labels(watched.problem)
        return render_template("no_result.html", **shared, problem=problem)
    return render_template("result.html", **shared, **_result(watched, watched.result))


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
    from terazi.web.result_pieces import pieces_of
    from terazi.web.run_wording import reworded

    findings = result._findings
    evaluation, verdict = findings.evaluation, findings.evaluation.verdict
    has_model = verdict.recommended != BASELINE
    readable = verdict.readable.name if has_model and verdict.readable else None
    return {
        "findings": findings,
        "notices": [reworded(each) for each in findings.notices],
        "doubts_table": any(map(doubt_of, findings.notices)),
        "recommended": verdict.recommended if has_model else None,
        "readable": None if readable == verdict.recommended else readable,
        "dearer_address": _with_dearer_miss(watched, result) if has_model else None,
        "models": {
            name: with_meaning(name, evaluation.job.learners[name]) for name in evaluation.ranking
        },
        "pieces": pieces_of(result),
        "command": result._command,
    }


def _with_dearer_miss(watched: WatchedRun, result: "Comparison") -> str | None:
    """The question with the cost that the result advises for a rare class, if it advises one."""
    from terazi.web.question_form import CostRow, with_costs

    if (rare := result._findings.rare_class) is None:
        return None
    answers: dict[str, Any] = with_costs(
        watched.answers, [CostRow(rare.name, rare.common, str(rare.cost))]
    )
    return url_for("question.question", key=watched.file_key, _anchor="costs", **answers)


@blueprint.get("/runs/<int:key>/progress")
def progress(key: int) -> dict[str, Any]:
    watched = workspace().shelf(WatchedRun)[key]
    html = render_template("_progress.html", run=watched, **_progress(watched))
    return {"is_over": watched.is_over, "html": html}


@blueprint.post("/runs/<int:key>/stop")
def stop(key: int) -> Response:
    watched = workspace().shelf(WatchedRun)[key]
    watched.stop()
    watched.wait(_SECONDS_TO_STOP)
    return redirect(url_for(".run", key=key), 303)


def _result_of(key: int) -> "Comparison":
    return workspace().shelf(WatchedRun)[key].result or abort(404)


@blueprint.get("/runs/<int:key>/pieces")
def pieces(key: int) -> dict[str, Any]:
    """Those that are made, but for the ones that the page already `has`."""
    from terazi.web.result_pieces import pieces_of

    known = pieces_of(result := _result_of(key))
    known.begin(result)
    is_finished = known.is_finished  # read first, so that no last piece is missed
    made = {
        name: html for name, html in known.made.items() if name not in request.args.getlist("has")
    }
    outline = render_template("_sections.html", pieces=known, made={}) if known.titles else ""
    return {"is_finished": is_finished, "outline": outline, "made": made}


def _download(key: int, ending: str, save: Callable[[Path], None]) -> Response:
    space = workspace()
    watched = space.shelf(WatchedRun)[key]
    name = f"{space.files[watched.file_key].name.partition('.')[0]}-{ending}"

    def write(_: Task[Path]) -> Path:
        save(path := uploads.new_path(name, space))
        return path

    return download(_downloads.once((watched, ending, language_code()), write))


@blueprint.get("/runs/<int:key>/report")
def report(key: int) -> Response:
    return _download(key, "report.html", _result_of(key).save_report)


@blueprint.get("/runs/<int:key>/predictions.<any(csv,xlsx):ending>")
def predictions(key: int, ending: str) -> Response:
    return _download(key, f"predictions.{ending}", _result_of(key).save_predictions)
