"""A module for each structure that has contributions of its own, named after it."""

from importlib import import_module
from importlib.util import find_spec

from terazi.learners.contract import Fitted
from terazi.learners.preparation.steps import Prepared
from terazi.learners.wrappers.base import Wrapped
from terazi.reasons.attribution import Attribution, through_adjustment
from terazi.reasons.background import Background
from terazi.reasons.sampling import sampled


def attribution(model: Fitted, background: Background) -> Attribution:
    """The contributions to any model's probabilities."""
    if isinstance(model, Prepared):
        step, inner = model.step, attribution(model.model, background.after(model.step))
        return Attribution(inner.base, lambda table: inner.of(step.apply(table)))
    if isinstance(model, Wrapped):
        inner = attribution(model.model, background)
        return through_adjustment(inner, model.adjustment) if model.adjustment else inner
    name = f"{__name__}.{model.structure}"
    exact = import_module(name).attribution if find_spec(name) else sampled
    return exact(model, background)
