"""Taking a model away: as its file, or as SQL."""

from dataclasses import dataclass
from pathlib import Path

from flask import abort, request, send_file
from werkzeug.wrappers import Response

from terazi.io.files import write_text
from terazi.messages.errors import Notice
from terazi.options.export import ExportOptions
from terazi.web.open_model import OpenModel, stem
from terazi.web.pages.model.frame import blueprint, download, page, with_model
from terazi.web.tasks import Task
from terazi.web.uploads import new_path
from terazi.web.workspace import workspace

LETTERS_SHOWN = 1500


@dataclass(frozen=True)
class WrittenQuery:
    path: Path
    opening: str
    is_cut: bool
    notices: list[Notice]


@blueprint.get("/models/<int:key>/export")
@with_model
def export(opened: OpenModel) -> Response:
    from terazi.writers.as_sql._engines import ENGINES

    options = _options()
    commands = opened.commands("export", options, "--output", _sql_name(opened, options))
    writing = _writing(opened, options)
    values = {"options": options, "engines": ENGINES.values(), "commands": commands}
    return page("model_export.html", opened, writing, **values)


@blueprint.get("/models/<int:key>/sql")
@with_model
def sql_file(opened: OpenModel) -> Response:
    writing = _writing(opened, _options())
    return download(opened.tasks.once((writing, "file"), lambda _: writing.outcome().path))


@blueprint.get("/models/<int:key>/file")
@with_model
def model_file(opened: OpenModel) -> Response:
    if opened.upload:
        return send_file(opened.upload, as_attachment=True)
    space = workspace()

    def write(_: Task[Path]) -> Path:
        opened.model.save(path := new_path(opened.file_name, space))
        return path

    return download(opened.tasks.once("file", write))


def _options() -> ExportOptions:
    from terazi.writers.as_sql._engines import ENGINES

    if (dialect := request.args.get("dialect", "sqlite")) not in ENGINES:
        abort(400)
    table = request.args.get("table", "").strip()
    return ExportOptions(dialect, table) if table else ExportOptions(dialect)


def _sql_name(opened: OpenModel, options: ExportOptions) -> str:
    return f"{stem(Path(opened.file_name))[:40]}-{options.dialect}.sql"


def _writing(opened: OpenModel, options: ExportOptions) -> Task[WrittenQuery]:
    space = workspace()

    def write(_: Task[WrittenQuery]) -> WrittenQuery:
        from terazi.data.notices import collected_notices

        with collected_notices() as notices:
            query = opened.model.to_sql(**options.keywords(ExportOptions))
        write_text(path := new_path(_sql_name(opened, options), space), query + "\n")
        return WrittenQuery(path, query[:LETTERS_SHOWN], len(query) > LETTERS_SHOWN, notices)

    return opened.tasks.once(options, write)
