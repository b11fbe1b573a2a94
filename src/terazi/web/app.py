"""The Flask application: its pages, its language, and what a failure looks like."""

from contextlib import ExitStack
from importlib import import_module

from flask import Flask, Response, abort, g, redirect, render_template, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as BaseResponse

from terazi.messages.errors import InputError
from terazi.messages.language import LANGUAGES, catalogue_of, translating
from terazi.messages.translation import gettext
from terazi.report.markup import asset
from terazi.web import preloading, safety, uploads
from terazi.web.page_wording import for_pages
from terazi.web.tasks import OWN_FAULT
from terazi.web.templating import prepare_templates
from terazi.web.workspace import Workspace, workspace

PAGES = ("start", "table", "question", "run", "model")
"""Each imports the library inside its functions, so that the first page need not wait for it."""


def create_app(space: Workspace) -> Flask:
    app = Flask("terazi.web")
    app.extensions["terazi"] = space
    app.config["MAX_CONTENT_LENGTH"] = uploads.most_request_bytes()
    prepare_templates(app)
    for name in PAGES:
        app.register_blueprint(import_module(f"terazi.web.pages.{name}").blueprint)
    app.add_url_rule("/language", "language", _switch_language, methods=["POST"])
    app.add_url_rule("/report/<name>", "report_asset", _report_asset)
    app.before_request(_wait_for_library)
    app.before_request(_enter_language)
    app.teardown_request(_leave_language)
    app.after_request(_with_headers)
    app.register_error_handler(InputError, lambda error: _problem(str(error), 400))
    app.register_error_handler(HTTPException, _http_problem)
    return app


def _wait_for_library() -> None:
    if request.blueprint not in (None, "start"):
        preloading.wait_for("table" if request.blueprint == "table" else "everything")


def _enter_language() -> None:
    g.language = ExitStack()
    g.language.enter_context(translating(for_pages(catalogue_of(workspace().language))))


def _leave_language(_error: BaseException | None) -> None:
    g.pop("language", ExitStack()).close()


def _switch_language() -> BaseResponse:
    if request.form["language"] in LANGUAGES:
        workspace().language = request.form["language"]
    home, came_from = url_for("start.start", _external=True), request.referrer or ""
    return redirect(came_from if came_from.startswith(home) else home, 303)


def _report_asset(name: str) -> Response:
    """The style and scripts that the workbench shares with the report."""
    if name not in ("theme.css", "report.css", "explorer.css", "explorer.js"):
        abort(404)
    return Response(asset(name), mimetype="text/css" if name.endswith("css") else "text/javascript")


def _with_headers(response: Response) -> Response:
    response.headers.update(safety.HEADERS)
    return response


def _http_problem(error: HTTPException) -> tuple[str, int]:
    """Flask has by now logged the traceback of any fault of our own."""
    problems = {
        404: gettext("There is no such page."),
        413: uploads.too_large(),
        500: gettext(OWN_FAULT),
    }
    code = error.code or 500
    return _problem(problems.get(code, gettext("That request cannot be understood.")), code)


def _problem(message: str, code: int) -> tuple[str, int]:
    return render_template("problem.html", problem=message), code
