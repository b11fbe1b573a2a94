"""Gathering a model's explanation of itself or of one row."""

from dataclasses import replace

import numpy as np

from terazi import writers
from terazi.compute.arrays import MISSING
from terazi.data.columns import ColumnReader
from terazi.data.new_rows import Matcher
from terazi.data.sources import read_blocks, read_cells
from terazi.data.table import Table
from terazi.evaluation.importance import Importance, losses, ranked
from terazi.learners.contract import Context
from terazi.messages.errors import InputError, whole
from terazi.messages.wording import counted
from terazi.metrics.catalog import Metric, metric_named
from terazi.models.trained import TrainedModel
from terazi.options.reading import FileOptions
from terazi.report.models import decision_blocks, model_blocks
from terazi.writers import Explanation


def explanation(
    trained: TrainedModel, data: object, row: int | None, steps: bool, options: FileOptions
) -> Explanation:
    if data is None and (row is not None or steps):
        raise InputError("--row and --steps need a table: explain MODEL DATA.")
    if row is not None:
        return _of_row(trained, data, whole("row", row, 1), steps, options)
    if data is not None and not steps:
        raise InputError("With a table, name a row with --row N, or ask for --steps.")
    found = writers.describe(trained)
    if steps:
        found += writers.worked_steps(trained, labelled_table(trained, data, options))
    schema = trained.schema
    about: dict[str, object] = {
        "kind": trained.kind,
        "name": trained.name,
        "target": schema.target,
        "classes": schema.classes,
    }
    about |= {
        "rows": trained.rows,
        "costs": trained.policy.costs,
        "threshold": trained.policy.threshold,
    }
    return Explanation(model_blocks(trained), about) + found


def labelled_table(trained: TrainedModel, data: object, options: FileOptions) -> Table:
    """The rows of `data` whose class the model knows."""
    cells, schema = read_cells(data, options), trained.schema
    labels = ColumnReader(cells, cells.name(schema.target), options).codes(schema.classes)
    if (labels == MISSING).all():
        raise InputError(f"No row of {cells.source} has one of the model's classes.")
    table = replace(Matcher(schema, options).table(cells), labels=labels)
    return table.take(table.all_rows[labels != MISSING])


def _of_row(
    trained: TrainedModel, data: object, number: int, steps: bool, options: FileOptions
) -> Explanation:
    matcher, before = Matcher(trained.schema, options), 0
    for cells in read_blocks(data, options):
        if number <= before + cells.n_rows:
            row = matcher.table(cells.keep(np.arange(cells.n_rows) == number - before - 1))
            break
        before += cells.n_rows
    else:
        raise InputError(f"There is no row {number:,}: the table has {counted(before, 'row')}.")
    chances = trained.probabilities(row)
    found = writers.explain_row(trained, row, steps)
    facts: dict[str, object] = {"kind": trained.kind, "row": number}
    if classes := trained.schema.classes:
        decision = int(trained.policy.decide(chances)[0])
        facts |= {
            "prediction": classes[decision],
            "probabilities": dict(zip(classes, chances[0].tolist(), strict=True)),
        }
        said = decision_blocks(trained, number, chances[0], decision)
    else:
        facts["prediction"], said = chances[0, 0], [f"Row {number:,}: {chances[0, 0]:g}."]
    notes = [notice.message for notice in matcher.notices()]
    return Explanation([*said, *notes], facts) + found


def importances(
    trained: TrainedModel,
    data: object,
    options: FileOptions,
    metric: str | None = None,
    seed: int = 0,
) -> tuple[list[Importance], Metric]:
    if data is None or not trained.schema.classes:
        raise InputError(
            "Importance needs a classifier, and a table of held-out rows with their classes."
        )
    chosen = metric_named(metric or ("accuracy" if trained.policy.is_zero_one else "cost"))
    table = labelled_table(trained, data, options)
    context = Context(trained.policy, chosen.name, seed)
    return ranked(table, losses(trained.fitted, trained.policy, table, context)), chosen
