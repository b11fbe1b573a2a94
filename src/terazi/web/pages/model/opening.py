"""The ways to a model's pages: from a run, from a saved file, or with a file of new rows."""

from flask import abort, redirect, request, url_for
from werkzeug.datastructures import MultiDict
from werkzeug.wrappers import Response

from terazi.web.open_model import ModelOfRun, OpenModel, open_model_file, open_model_of_run
from terazi.web.pages.model.frame import blueprint
from terazi.web.pages.model.new_rows import rows_query
from terazi.web.uploads import keep_upload
from terazi.web.watched_run import WatchedRun
from terazi.web.workspace import workspace

TABS = ("decisions", "case", "explanation", "check", "export")


@blueprint.get("/runs/<int:key>/models")
def of_run(key: int) -> Response:
    """`name` is the model's, and `tab` the page to show. By default the recommended one."""
    from terazi.api.picking import checked_pick, picked_model

    run, tab = workspace().shelf(WatchedRun)[key], request.args.get("tab", TABS[0])
    if run.result is None or tab not in TABS:
        abort(404)
    evaluation = run.result._evaluation
    pick = checked_pick(request.args.get("name", "recommended"), evaluation.job)
    opened = open_model_of_run(ModelOfRun(key, run, run.result, picked_model(pick, evaluation)))
    carried = {**rows_query(request.args), "case": request.args.get("case", type=int)}
    return redirect(url_for(f".{tab}", key=opened, **carried), 303)


@blueprint.get("/files/<int:key>/model")
def of_file(key: int) -> Response:
    return redirect(url_for(".decisions", key=open_model_file(workspace().files[key])), 303)


@blueprint.post("/models/<int:key>/<any(decisions,check):tab>/rows")
def take_rows(key: int, tab: str) -> Response:
    return redirect(url_for(f".{tab}", key=key, rows=keep_upload()), 303)


@blueprint.post("/models/<int:key>/<any(decisions,check):tab>/reading")
def answer(key: int, tab: str) -> Response:
    """Adds an answer about how the file is written to those that were given before."""
    answers = MultiDict([*request.args.items(multi=True), *request.form.items(multi=True)])
    return redirect(url_for(f".{tab}", key=key, **rows_query(answers)), 303)


@blueprint.app_template_global()
def saved_models() -> list[tuple[int, OpenModel]]:
    """Those that were opened and proved sound, for the first page."""
    models = workspace().shelf(OpenModel).newest_first()
    return [(key, each) for key, each in models if each.upload and each.making.result]
