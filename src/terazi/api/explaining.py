"""Gathering a model's explanation of itself or of one row."""

from dataclasses import replace

import numpy as np

from terazi.arrays import MISSING
from terazi.data.columns import ColumnReader
from terazi.data.matching import Matcher
from terazi.data.options import FileOptions
from terazi.data.sources import read_blocks, read_cells
from terazi.data.table import Table
from terazi.errors import InputError, whole
from terazi.evaluation.importance import Importance, losses, ranked
from terazi.learners.contract import Context
from terazi.learners.explaining import Explanation
from terazi.metrics.catalog import Metric, metric_named
from terazi.models.trained import Trained
from terazi.report.models import decision_blocks, model_blocks
from terazi.wording import counted


def explanation(
    trained: Trained, data: object, row: int | None, steps: bool, options: FileOptions
) -> Explanation:
    if data is None and (row is not None or steps):
        raise InputError("--row and --steps need a table: explain MODEL DATA.")
    if row is not None:
        return _of_row(trained, data, whole("The row", row, 1), steps, options)
    if data is not None and not steps:
        raise InputError("With a table, name a row with --row N, or ask for --steps.")
    found = trained.model.explain(trained.view)
    if steps:
        found += trained.model.worked_steps(trained.view, labelled_table(trained, data, options))
    schema = trained.schema
    about: dict[str, object] = {
        "kind": trained.kind,
        "name": trained.name,
        "target": schema.target,
        "classes": schema.classes,
    }
    about |= {"rows": trained.rows, "costs": trained.stakes.costs, "threshold": trained.threshold}
    return Explanation(model_blocks(trained), about) + found


def labelled_table(trained: Trained, data: object, options: FileOptions) -> Table:
    """The rows of `data` whose class the model knows."""
    cells, schema = read_cells(data, options), trained.schema
    labels = ColumnReader(cells, cells.name(schema.target), options).codes(schema.classes)
    if (labels == MISSING).all():
        raise InputError(f"No row of {cells.source} has one of the model's classes.")
    table = replace(Matcher(schema, options).table(cells), labels=labels)
    return table.take(table.all_rows[labels != MISSING])


def _of_row(
    trained: Trained, data: object, number: int, steps: bool, options: FileOptions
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
    found = trained.model.explain_row(trained.view, row, steps)
    facts: dict[str, object] = {"kind": trained.kind, "row": number}
    if classes := trained.schema.classes:
        decision = trained.view.decide(chances)[0]
        facts |= {
            "prediction": classes[decision],
            "probabilities": trained.view.by_class(chances[0]),
        }
        said = decision_blocks(trained, number, chances[0], decision)
    else:
        facts["prediction"], said = chances[0, 0], [f"Row {number:,}: {chances[0, 0]:g}."]
    notes = [notice.message for notice in matcher.notices()]
    return Explanation([*said, *notes], facts) + found


def importances(
    trained: Trained, data: object, options: FileOptions, metric: str | None = None, seed: int = 0
) -> tuple[list[Importance], Metric]:
    if data is None or not trained.schema.classes:
        raise InputError(
            "Importance needs a classifier, and a table of held-out rows with their classes."
        )
    chosen = metric_named(metric or ("accuracy" if trained.stakes.is_even else "cost"))
    table = labelled_table(trained, data, options)
    context = Context(trained.stakes, chosen.name, seed)
    return ranked(table, losses(trained.model, trained.rule, table, context)), chosen
