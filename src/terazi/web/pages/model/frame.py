"""What a model's pages share: waiting for the model, and their heading."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from flask import Blueprint, make_response, render_template, request
from werkzeug.wrappers import Response

from terazi.messages.translation import gettext
from terazi.web.open_model import OpenModel
from terazi.web.pages.model.new_rows import rows_query
from terazi.web.pages.run import stage_addresses
from terazi.web.tasks import Task
from terazi.web.workspace import workspace

blueprint = Blueprint("model", __name__)
View = Callable[..., Response]


def with_model(view: View) -> View:
    """Gives a view the model of its address, once that is trained or loaded."""

    @wraps(view)
    def when_ready(key: int, **others: Any) -> Response:
        opened = workspace().shelf(OpenModel)[key]
        if opened.making.wait().result is None:
            return page("model_making.html", opened, opened.making)
        return view(opened, **others)

    return when_ready


def address_key() -> int:
    """The number of the request's model."""
    return int((request.view_args or {})["key"])


def page(template: str, opened: OpenModel, task: Task[Any] | None, **values: Any) -> Response:
    """Its status tells the page's script whether to keep waiting for the `task`."""
    # Read once, since the task may end while the page is filled in.
    is_working = task is not None and task.wait().is_working
    ended = None if is_working else task
    values = {
        "is_working": is_working,
        "result": ended and ended.result,
        "problem": ended and ended.problem,
        "task": task,
        "carried": rows_query(request.args),
    } | values
    status = HTTPStatus.BAD_REQUEST if values["problem"] else HTTPStatus.OK
    html = render_template(
        template,
        key=address_key(),
        opened=opened,
        rivals=_rivals(opened),
        earlier_stages=stage_addresses(opened.origin.key) if opened.origin else {},
        **values,
    )
    return make_response(html, HTTPStatus.ACCEPTED if is_working else status)


def _rivals(opened: OpenModel) -> dict[str, str]:
    """The run's models, best first, each with what to call it."""
    if opened.origin is None:
        return {}
    from terazi.report.model_names import with_meaning

    evaluation = opened.origin.comparison._evaluation
    learners, recommended = evaluation.job.learners, evaluation.verdict.recommended
    labels = {name: with_meaning(name, learners[name]) for name in evaluation.ranking}
    marked = gettext("{model}, recommended").format(model=labels[recommended])
    return labels | {recommended: marked}
