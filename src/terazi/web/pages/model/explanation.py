"""What a model is, what to expect of it, and how it decides."""

from werkzeug.wrappers import Response

from terazi.options.jobs import ExplainOptions
from terazi.web.open_model import OpenModel
from terazi.web.pages.model.frame import blueprint, page, with_model


@blueprint.get("/models/<int:key>/explanation")
@with_model
def explanation(opened: OpenModel) -> Response:
    from terazi.report.model_names import with_meaning
    from terazi.report.models import model_blocks

    return page(
        "model_explanation.html",
        opened,
        opened.task("explanation", lambda _: _how_it_decides(opened)),
        called=with_meaning(opened.trained.name, opened.trained),
        introduction=model_blocks(opened.trained),
        commands=opened.commands("explain", ExplainOptions()),
    )


def _how_it_decides(opened: OpenModel) -> str:
    """A run still has the table, over which to measure what moves the model."""
    if (origin := opened.origin) is None:
        return opened.model._html(introduced=False)
    return origin.comparison._with_pick(origin.name)._sections()["model"].body()
