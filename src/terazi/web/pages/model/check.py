"""Checking a model on new rows."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from flask import request
from werkzeug.wrappers import Response

from terazi.options.jobs import CheckOptions
from terazi.web.open_model import OpenModel
from terazi.web.pages.model.frame import blueprint, page, with_model
from terazi.web.pages.model.new_rows import NewRows
from terazi.web.responses import download, named_after
from terazi.web.tasks import Task
from terazi.web.workspace import workspace

if TYPE_CHECKING:
    from terazi.api.check import Check


@dataclass(frozen=True)
class Shown:
    """`sections` are the report's, each as its title and its HTML. The verdict comes first."""

    holds: bool
    sections: list[tuple[str, str]]


@blueprint.get("/models/<int:key>/check")
@with_model
def check(opened: OpenModel) -> Response:
    show = partial(page, "model_check.html", opened)
    if "rows" not in request.args:
        return show(None, commands=opened.commands("check", CheckOptions(data="new-rows.csv")))
    rows = NewRows.of(request.args)
    options = _options(rows)
    checking = _checking(opened, options)

    def draw(_: Task[Shown]) -> Shown:
        result = checking.outcome()
        return Shown(result.holds, [(s.title, s.body()) for s in result._sections().values()])

    commands = opened.commands("check", options, "--report", _report_name(rows))
    return show(opened.task((checking, "page"), draw), rows=rows, commands=commands)


@blueprint.get("/models/<int:key>/check/report")
@with_model
def check_report(opened: OpenModel) -> Response:
    rows = NewRows.of(request.args)
    checking = _checking(opened, _options(rows))
    return download(checking, _report_name(rows), lambda path: checking.outcome().save_report(path))


def _options(rows: NewRows) -> CheckOptions:
    return CheckOptions(**rows.keywords(), by=request.args.get("by") or None)


def _checking(opened: OpenModel, options: CheckOptions) -> "Task[Check]":
    from terazi.api.check import check_rows

    return workspace().tasks.once(
        (opened, options), lambda _: check_rows(opened.trained, options, opened.file_name)
    )


def _report_name(rows: NewRows) -> str:
    return named_after(rows.path, "check.html")
