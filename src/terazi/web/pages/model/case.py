"""One typed case: its decision, its reasons, its working, and what would change it."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from flask import abort, redirect, request, url_for
from werkzeug.wrappers import Response

from terazi.messages.document import Block
from terazi.messages.translation import gettext
from terazi.options.jobs import ExplainOptions
from terazi.web.open_model import OpenModel
from terazi.web.pages.model.frame import address_key, blueprint, page, with_model
from terazi.web.pages.model.new_rows import NewRows, rows_query
from terazi.web.responses import waiting
from terazi.web.tasks import Task
from terazi.web.workspace import workspace

if TYPE_CHECKING:
    from terazi.api.cases import DecidedCase
    from terazi.models.trained import TrainedModel

VIEWS = ("reasons", "steps", "all_steps", "change")


@dataclass(frozen=True)
class TypedCase:
    """Kept under a number, since a text or a thousand columns would not fit in an address."""

    values: dict[str, str]


@dataclass(frozen=True)
class Answer:
    case: "DecidedCase"
    blocks: list[Block]
    picture: str = ""
    own_terms: list[Block] | None = None


@blueprint.get("/models/<int:key>/case")
@with_model
def case(opened: OpenModel) -> Response:
    """The form starts blank, from typical values, from a typed `case`, or from a dropped `row`."""
    from terazi.api.cases import case_fields

    fields, view, args = case_fields(opened.trained), _view(), request.args
    show = partial(page, "model_case.html", opened, fields=fields, view=view)
    if "row" in args:
        return _from_row(opened)
    if "case" not in args:
        typical = {each.column.name: each.typical for each in fields}
        example = ExplainOptions(set=[f"{name}={typical[name]}" for name in list(typical)[:2]])
        commands = opened.commands("explain", example)
        return show(None, values=typical if "typical" in args else {}, commands=commands)
    number = args.get("case", 0, type=int)
    typed = workspace().shelf(TypedCase)[number].values
    values = {name: typed[name] for each in fields if typed.get(name := each.column.name)}
    movable = [each.name for each in opened.trained.schema.used if each.kind != "text"]
    fixed = tuple(name for name in movable if name in args.getlist("fixed"))
    # With no --set at all, the command would explain the model.
    pairs = [f"{name}={value}" for name, value in values.items()] or [f"{fields[0].column.name}="]
    asked: dict[str, Any] = {} if view == "reasons" else {view: True}
    options = ExplainOptions(set=tuple(pairs), fixed=fixed if view == "change" else (), **asked)
    return show(
        opened.task(options, partial(_answer, opened.trained, values, options)),
        number=number,
        values=values,
        movable=movable,
        fixed=fixed,
        commands=opened.commands("explain", options),
    )


@blueprint.post("/models/<int:key>/case")
@with_model
def take_case(opened: OpenModel) -> Response:
    from terazi.api.cases import case_fields

    values = {
        each.column.name: request.form.get(f"v{place}", "").replace("\r\n", "\n").strip()
        for place, each in enumerate(case_fields(opened.trained))
    }
    return _to_case(workspace().shelf(TypedCase).add(TypedCase(values)))


def _view() -> str:
    if (view := request.args.get("view", VIEWS[0])) not in VIEWS:
        abort(400)
    return view


def _to_case(number: int) -> Response:
    query: dict[str, Any] = {**rows_query(request.args), "fixed": request.args.getlist("fixed")}
    return redirect(url_for(".case", key=address_key(), case=number, view=_view(), **query), 303)


def _from_row(opened: OpenModel) -> Response:
    """A row far down a long file takes a while to reach."""
    rows, row = NewRows.of(request.args), request.args.get("row", 0, type=int)
    shelf = workspace().shelf(TypedCase)

    def read(_: Task[int]) -> int:
        from terazi.api.cases import typed_values
        from terazi.models.predictor import Predictor

        table = Predictor(opened.trained, rows.options).read_row(rows.path, row)
        return shelf.add(TypedCase(typed_values(table)))

    reading = opened.task((rows, row), read)
    if reading.wait().is_working:
        return waiting(gettext("Reading the file…"))
    return _to_case(reading.outcome())


def _answer(
    trained: "TrainedModel", values: dict[str, str], options: ExplainOptions, _: Task[Answer]
) -> Answer:
    from terazi.api.cases import DecidedCase
    from terazi.report import markup

    case = DecidedCase.of(trained, values)
    if options.working:
        return Answer(case, case.working(options.working))
    if options.change and trained.schema.classes:
        return Answer(case, case.change(options.fixed))
    blocks, chart = case.reasons()
    picture = markup.picture(chart.svg(), chart.title) if chart else ""
    return Answer(case, blocks, picture, case.own_terms())
