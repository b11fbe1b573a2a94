"""Turning what callers pass into the objects that the layers below take."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from terazi.data.table import Table
from terazi.errors import InputError
from terazi.learners.catalog import BASELINE, LINE_UP, NAMES
from terazi.learners.contract import Context, Learner
from terazi.learners.specs import learner_for
from terazi.metrics.catalog import metric_named
from terazi.metrics.costs import Costs, cost_matrix
from terazi.metrics.outcomes import Stakes

Models = str | Iterable[Any] | Mapping[str, Any]


def whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}.")
    return int(value)


def within(name: str, value: Any, low: float, high: float = math.inf) -> float:
    if not isinstance(value, int | float | np.number) or not low <= value <= high:
        limits = f"of {low} or more" if math.isinf(high) else f"from {low} to {high}"
        raise InputError(f"{name} must be a number {limits}, not {value!r}.")
    return float(value)


def positive_of(table: Table, positive: object) -> int | None:
    """The class named or else, of two, the rarer; if they are even, the later by name."""
    if positive is not None:
        return table.schema.class_index(positive)
    if table.n_classes != 2:
        return None
    first, second = table.class_weights(table.all_rows)
    return int(second <= first)


def context_of(
    table: Table, costs: Costs | None, positive: object, metric: str | None, seed: int
) -> Context:
    stakes = Stakes(cost_matrix(costs, table.schema.classes), positive_of(table, positive))
    name = metric_named(metric).name if metric else "cost" if costs else "accuracy"
    return Context(stakes, name, whole("The seed", seed, 0))


def learners_of(models: Models | None) -> dict[str, Learner]:
    """By name, with the baseline always among them."""
    if isinstance(models, Mapping):
        named = [(str(name), model) for name, model in models.items()]
    else:
        listed = [models] if isinstance(models, str) else list(models or LINE_UP)
        specs = [each for model in listed for each in (NAMES if model == "all" else [model])]
        named = [(spec.strip(), spec) for spec in specs]
    learners = {name: learner_for(model) for name, model in named}
    if learners.setdefault(BASELINE, learner_for(BASELINE)).name != BASELINE:
        raise InputError(f"The name {BASELINE!r} is taken by the model that ignores the columns.")
    return learners
