"""How a model was learned.

A module here is named for the `method` of a `Trace`, and has `working(trace, extent)`.
"""

from importlib import import_module

from terazi.learners.tracing import Tracer
from terazi.messages.translation import gettext
from terazi.working.wide_grids import within_page
from terazi.writers.explanation import Explanation


def training_working(tracer: Tracer, model_name: str) -> Explanation:
    """In the JSON, `steps` has an object for each trace, which starts with its `method`."""
    if not tracer.traces:
        message = gettext(
            "The training of {model} has no working that fits on paper. For how it decides a"
            " case, use explain with --set and --steps."
        )
        return Explanation([message.format(model=model_name)], {"steps": []})
    blocks, facts = [], []
    for trace in tracer.traces:
        part = import_module(f"{__name__}.{trace.method}").working(trace, tracer.extent)
        blocks += part.blocks
        facts.append({"method": trace.method, **part.facts})
    return within_page(Explanation(blocks, {"steps": facts}))
