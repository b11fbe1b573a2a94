"""The first page: drop a table, take an example, or go back to earlier work."""

import io
import zipfile
from typing import IO

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from terazi.messages.errors import InputError
from terazi.web import preloading, uploads
from terazi.web.examples import EXAMPLES
from terazi.web.pages.model.opening import open_saved
from terazi.web.workspace import workspace

blueprint = Blueprint("start", __name__)


@blueprint.get("/")
def start(problem: str = "", code: int = 200) -> ResponseReturnValue:
    space = workspace()
    tables = [
        (path.name, url_for("table.table", key=key, **space.tables[key]))  # type: ignore[arg-type]
        for key, path in space.files.newest_first()
        if key in space.tables
    ]
    page = render_template("start.html", examples=EXAMPLES, tables=tables, problem=problem)
    return page, code, {"Cache-Control": "no-store"}  # after Back, its lists are up to date


@blueprint.post("/tables")
def open_file() -> ResponseReturnValue:
    if (sent := request.files.get("file")) and (_is_named_as_model(sent) or _is_model(sent.stream)):
        preloading.wait_for("everything")
        return open_saved()
    return redirect(url_for("table.table", key=uploads.keep_upload()), 303)


@blueprint.post("/examples/<name>")
def open_example(name: str) -> ResponseReturnValue:
    if name not in EXAMPLES:
        abort(404)
    key = uploads.keep(io.BytesIO(EXAMPLES[name].content()), f"{name}.csv", workspace())
    return redirect(url_for("table.table", key=key), 303)


@blueprint.errorhandler(InputError)
def _with_problem(error: InputError) -> ResponseReturnValue:
    return start(str(error), 400)


@blueprint.errorhandler(413)
def _too_large(_error: Exception) -> ResponseReturnValue:
    return start(uploads.too_large(), 413)


def _is_named_as_model(sent: FileStorage) -> bool:
    """So that a damaged one is not taken for a table."""
    return (sent.filename or "").lower().endswith(".terazi")


def _is_model(content: IO[bytes]) -> bool:
    """By what it holds, since a model may be saved under any name."""
    try:
        with zipfile.ZipFile(content) as archive:
            return "model.json" in archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        return False
    finally:
        content.seek(0)
