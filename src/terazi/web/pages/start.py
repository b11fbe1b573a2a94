"""The first page: drop a table, take an example, or go back to earlier work."""

import io
import zipfile
from pathlib import Path

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from terazi.messages.errors import InputError
from terazi.web import uploads
from terazi.web.examples import EXAMPLES
from terazi.web.workspace import workspace

blueprint = Blueprint("start", __name__)


@blueprint.get("/")
def start(problem: str = "", code: int = 200) -> ResponseReturnValue:
    space = workspace()
    tables = [
        (path.name, url_for("table.table", key=key, **space.tables[key]))
        for key, path in space.files.newest_first()
        if key in space.tables
    ]
    page = render_template("start.html", examples=EXAMPLES, tables=tables, problem=problem)
    return page, code, {"Cache-Control": "no-store"}  # after Back, its lists are up to date


@blueprint.post("/tables")
def open_file() -> ResponseReturnValue:
    return show_file(uploads.keep_upload())


@blueprint.get("/files/<int:key>")
def show_file(key: int) -> ResponseReturnValue:
    is_model = _is_model(workspace().files[key])
    return redirect(url_for("model.of_file" if is_model else "table.table", key=key), 303)


@blueprint.post("/examples/<name>")
def open_example(name: str) -> ResponseReturnValue:
    if name not in EXAMPLES:
        abort(404)
    example, space = EXAMPLES[name], workspace()
    key = uploads.keep(io.BytesIO(example.content()), f"{name}.csv", space)
    if mistake := example.dear_mistake:
        answers = {"actual": mistake.actual, "predicted": mistake.predicted, "cost": mistake.cost}
        space.questions[key, mistake.target] = {field: [each] for field, each in answers.items()}
    return show_file(key)


@blueprint.errorhandler(InputError)
def _with_problem(error: InputError) -> ResponseReturnValue:
    return start(str(error), 400)


@blueprint.errorhandler(413)
def _too_large(_error: Exception) -> ResponseReturnValue:
    return start(uploads.too_large(), 413)


def _is_model(path: Path) -> bool:
    """A model may be saved under any name, and a damaged one must not be taken for a table."""
    if path.suffix.lower() == ".terazi":
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return "model.json" in archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        return False
