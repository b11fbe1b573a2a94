"""Deciding a file of new rows, and downloading the decisions."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from flask import abort, redirect, request, url_for
from werkzeug.wrappers import Response

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.options.budget import Budget, as_budget
from terazi.options.predicting import PredictOptions
from terazi.web.open_model import OpenModel
from terazi.web.page_wording import as_the_command_says
from terazi.web.pages.model.frame import address_key, blueprint, page, with_model
from terazi.web.pages.model.new_rows import NewRows, rows_query
from terazi.web.responses import download, named_after
from terazi.web.tasks import Task
from terazi.web.uploads import new_path
from terazi.web.workspace import Workspace, workspace

if TYPE_CHECKING:
    from terazi.api.kept_decisions import KeptDecisions
    from terazi.models.trained import TrainedModel
    from terazi.reasons.contributions import Progress

REASONS = (0, 1, 2, 3, 5, 10)
USUAL_REASONS = 3
ENDINGS = {"xlsx": "xlsx", "csv": "csv", "matched": "csv", "parquet": "parquet"}


@blueprint.get("/models/<int:key>/")
@with_model
def decisions(opened: OpenModel) -> Response:
    show = partial(page, "model_decisions.html", opened, reasons=_reasons(), offered=REASONS)
    if "rows" not in request.args:
        example = PredictOptions(data="new-rows.csv", reasons=USUAL_REASONS)
        return show(None, commands=opened.commands("predict", example, "--output", "decided.xlsx"))
    rows = NewRows.of(request.args)
    try:
        options = _options(opened.trained, rows)
    except InputError as error:
        return show(None, rows=rows, problem=error, is_choice_wrong=True)
    commands = {
        form: opened.commands("predict", options, *_output_words(rows, form)) for form in ENDINGS
    }
    return show(_deciding(opened, options), rows=rows, commands=commands["xlsx"], by_form=commands)


@blueprint.post("/models/<int:key>/without-reasons")
@with_model
def skip_reasons(opened: OpenModel) -> Response:
    opened.cancel(_options(opened.trained, NewRows.of(request.args)))
    choices = {name: request.args.get(name) for name in ("top", "positive")}
    query = {**rows_query(request.args), **choices}
    return redirect(url_for(".decisions", key=address_key(), reasons=0, **query), 303)


@blueprint.get("/models/<int:key>/decisions/<form>")
@with_model
def decisions_file(opened: OpenModel, form: str) -> Response:
    if form not in ENDINGS:
        abort(404)
    rows = NewRows.of(request.args)
    deciding = _deciding(opened, _options(opened.trained, rows))

    def save(path: Path) -> None:
        deciding.outcome().save(path, match_input=form == "matched")

    return download((deciding, form), _file_name(rows, form), save)


def _reasons() -> int:
    if (count := request.args.get("reasons", USUAL_REASONS, type=int)) not in REASONS:
        abort(400)
    return count


def _options(trained: "TrainedModel", rows: NewRows) -> PredictOptions:
    budget, positive = _budget(), request.args.get("positive") or None
    if budget and positive is None and trained.policy.positive is None:
        raise InputError(gettext("Choose the class to look for."))
    return PredictOptions(
        **rows.keywords(),
        reasons=_reasons() or None,
        top=budget,
        positive=positive if budget else None,
    )


def _budget() -> Budget | None:
    if not (typed := request.args.get("top", "").strip()):
        return None
    try:
        return as_budget("top", typed)
    except InputError:
        message = gettext(
            "Give a number of rows, such as 500, or a share of them, such as 10%, not {typed!r}."
        )
        raise InputError(message.format(typed=typed)) from None


def _deciding(opened: OpenModel, options: PredictOptions) -> "Task[KeptDecisions]":
    return opened.task(options, partial(_decide, opened.trained, options, workspace()))


def _decide(
    trained: "TrainedModel", options: PredictOptions, space: Workspace, task: "Task[KeptDecisions]"
) -> "KeptDecisions":
    from terazi.api.kept_decisions import KeptDecisions
    from terazi.api.predictions import DecidedRows

    @contextmanager
    def progress_of_block() -> Iterator["Progress"]:
        before = task.progress or 0
        yield lambda done, _total: task.report(before + done)

    folder = new_path("blocks", space).parent
    with as_the_command_says():
        return KeptDecisions(DecidedRows(trained, options, progress_of_block), folder)


def _file_name(rows: NewRows, form: str) -> str:
    return named_after(rows.path, f"decided.{ENDINGS[form]}")


def _output_words(rows: NewRows, form: str) -> list[str]:
    return [*(["--match-input"] if form == "matched" else []), "--output", _file_name(rows, form)]
