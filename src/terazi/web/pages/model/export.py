"""Taking a model away: as its file, or as SQL."""

from pathlib import Path

from flask import abort, request, send_file
from werkzeug.wrappers import Response

from terazi.io.files import write_text
from terazi.options.jobs import ExportOptions
from terazi.web.open_model import OpenModel
from terazi.web.pages.model.frame import blueprint, page, with_model
from terazi.web.responses import download, named_after
from terazi.web.tasks import Task


@blueprint.get("/models/<int:key>/export")
@with_model
def export(opened: OpenModel) -> Response:
    from terazi.writers.as_sql._engines import ENGINES

    options = _options()
    commands = opened.commands("export", options, "--output", _sql_name(opened, options))
    writing = _writing(opened, options)
    engines = [(each.dialect, each.title) for each in ENGINES.values()]
    return page(
        "model_export.html", opened, writing, options=options, engines=engines, commands=commands
    )


@blueprint.get("/models/<int:key>/sql")
@with_model
def sql_file(opened: OpenModel) -> Response:
    options = _options()
    writing, name = _writing(opened, options), _sql_name(opened, options)
    return download(writing, name, lambda path: write_text(path, writing.outcome() + "\n"))


@blueprint.get("/models/<int:key>/file")
@with_model
def model_file(opened: OpenModel) -> Response:
    if opened.upload:
        return send_file(opened.upload, as_attachment=True)
    return download(opened, opened.file_name, opened.model.save)


def _options() -> ExportOptions:
    from terazi.writers.as_sql._engines import ENGINES

    if (dialect := request.args.get("dialect", "sqlite")) not in ENGINES:
        abort(400)
    table = request.args.get("table", "").strip()
    return ExportOptions(dialect, table) if table else ExportOptions(dialect)


def _sql_name(opened: OpenModel, options: ExportOptions) -> str:
    return named_after(Path(opened.file_name), f"{options.dialect}.sql")


def _writing(opened: OpenModel, options: ExportOptions) -> Task[str]:
    return opened.task(options, lambda _: opened.model.to_sql(**options.keywords(ExportOptions)))
