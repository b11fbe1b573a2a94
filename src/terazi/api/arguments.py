"""Turning what callers pass into the objects that the layers below take."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from terazi.compute.arrays import Floats
from terazi.data.cells import as_text
from terazi.data.columns import ColumnReader
from terazi.data.sources import read_cells
from terazi.data.table import Table
from terazi.evaluation.workers import Progress, Workers
from terazi.io.files import PathLike
from terazi.learners.baseline import Baseline
from terazi.learners.catalog import BASELINE, LINE_UP, NAMES
from terazi.learners.contract import Context, Learner, Method
from terazi.learners.settings import spec_of
from terazi.learners.specs import learner_for
from terazi.messages.errors import InputError, whole, within
from terazi.messages.names import find
from terazi.metrics.catalog import metric_named
from terazi.metrics.costs import Costs, cost_matrix
from terazi.metrics.labels import positive_place
from terazi.metrics.policy import DecisionPolicy, ThresholdTarget
from terazi.models.training import can_use
from terazi.options.reading import FileOptions

Models = str | Iterable[Any] | Mapping[str, Any]


def names_of(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def workers_of(jobs: int | None, progress: Progress | None, scheduler: Any) -> Workers:
    return Workers(None if jobs is None else whole("jobs", jobs, 1), progress, scheduler)


def positive_of(table: Table, positive: object) -> int | None:
    label = None if positive is None else table.schema.classes[table.schema.class_index(positive)]
    return positive_place(table.schema.classes, table.labels, table.weights, label)


def costs_of(costs: Costs | None, cost_file: PathLike | None, classes: Sequence[str]) -> Floats:
    if cost_file is None:
        return cost_matrix(costs, classes)
    if costs:
        raise InputError("Give costs with --cost or with --cost-file, not both.")
    cells = read_cells(cost_file, FileOptions())
    corner, *predicted = cells.columns
    actual = [str(label).strip() for label in as_text(cells.columns[corner])]
    if (
        len(set(actual)) < len(actual)
        or not (actual and predicted)
        or find(corner, classes) is not None
    ):
        raise InputError(
            f"{cells.source} must name the predicted classes in its header, after a first cell,"
            " and each actual class once in its first column."
        )
    columns = {name: ColumnReader(cells, name, FileOptions()).numbers() for name in predicted}
    named = {(row, name): columns[name][i] for name in predicted for i, row in enumerate(actual)}
    return cost_matrix(
        {pair: cost for pair, cost in named.items() if not math.isnan(cost)}, classes
    )


def context_of(
    table: Table,
    costs: Costs | None,
    cost_file: PathLike | None,
    positive: object,
    metric: str | None,
    seed: int,
) -> Context:
    policy = DecisionPolicy(
        costs_of(costs, cost_file, table.schema.classes), positive_of(table, positive)
    )
    name = metric_named(metric).name if metric else "cost" if costs or cost_file else "accuracy"
    return Context(policy, name, whole("seed", seed, 0))


def with_threshold(
    context: Context,
    table: Table,
    threshold: float | None,
    recall: float | None,
    precision: float | None,
) -> Context:
    wishes: dict[Any, float | None] = {
        "threshold": threshold,
        "recall": recall,
        "precision": precision,
    }
    aims = [
        ThresholdTarget(kind, within(kind, value, 0, 1))
        for kind, value in wishes.items()
        if value is not None
    ]
    if len(aims) > 1:
        raise InputError("Give only one of --threshold, --recall and --precision.")
    if aims and table.n_classes != 2:
        raise InputError(f"--{aims[0].metric} needs two classes. With more, give costs.")
    target = aims[0] if aims and threshold is None else None
    return replace(context, policy=replace(context.policy, threshold=threshold, target=target))


def name_of(model: object) -> str:
    if isinstance(model, str):
        return model.strip()
    return spec_of(model) if isinstance(model, Method) else type(model).__name__


def specs_of(models: Models | None) -> list[str]:
    given = list(models.values()) if isinstance(models, Mapping) else models
    return [
        name_of(each)
        for each in (given if isinstance(given, list | tuple | set) else [given])
        if each is not None
    ]


def learners_of(models: Models | None) -> dict[str, Learner]:
    """By name, with the baseline always among them."""
    if isinstance(models, Mapping):
        named = {str(name): model for name, model in models.items()}
    else:
        listed = list(models) if isinstance(models, list | tuple | set) else [models]
        named = {}
        for model in LINE_UP if models is None or not listed else listed:
            if isinstance(model, str):
                named |= {spec: spec for spec in (NAMES if model == "all" else [model.strip()])}
            else:
                name = name_of(model)
                named[f"{name} ({len(named) + 1})" if name in named else name] = model
    learners = {name: learner_for(model) for name, model in named.items()}
    if not isinstance(learners.setdefault(BASELINE, Baseline()), Baseline):
        raise InputError(f"The name {BASELINE!r} is taken by the model that ignores the columns.")
    return learners


def usable(learners: dict[str, Learner], models: Models | None, table: Table) -> dict[str, Learner]:
    """A line-up that the user did not name loses the models that cannot use the table."""
    if models is not None and models not in ([], (), "all", ["all"], ("all",)):
        return learners
    return {name: learner for name, learner in learners.items() if can_use(learner, table)}
