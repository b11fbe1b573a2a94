"""The table: how it was read, and the choices that change that."""

from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from werkzeug.wrappers import Response as BaseResponse

from terazi.web.reading_form import Query, reading_query
from terazi.web.workspace import workspace

blueprint = Blueprint("table", __name__)


@blueprint.get("/tables/<int:key>")
def table(key: int) -> BaseResponse | str:
    from terazi.web.table_view import TableView, sheets_of

    path, query = workspace().files[key], reading_query(request.args)
    if "sheet" not in query and len(sheets := sheets_of(path)) > 1:
        # With the sheet in the address, no later page has to say which one it took.
        return redirect(url_for(".table", key=key, sheet=sheets[0], **query), 303)
    view = TableView(path, request.args)
    workspace().tables[key] = query
    return render_template(
        "table.html",
        view=view,
        key=key,
        query=query,
        change=url_for(".change", key=key, **query, **_place()),
    )


@blueprint.post("/tables/<int:key>")
def change(key: int) -> BaseResponse:
    from terazi.web.table_changes import changed

    query = changed(workspace().files[key], request.args, request.form)
    return redirect(url_for(".table", key=key, **query, **_place()), 303)


@blueprint.get("/tables/<int:key>/file")
def download(key: int) -> Response:
    path = workspace().files[key]
    return send_file(path, "application/octet-stream", as_attachment=True, download_name=path.name)


def _place() -> Query:
    """Which columns the page shows."""
    return {name: [request.args[name]] for name in ("find", "page") if request.args.get(name)}
