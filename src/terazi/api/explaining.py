"""Gathering a model's explanation of itself or of one row."""

from dataclasses import replace

import numpy as np

from terazi.arrays import MISSING
from terazi.data.columns import ColumnReader
from terazi.data.matching import Matcher
from terazi.data.options import FileOptions
from terazi.data.sources import read_blocks, read_cells
from terazi.data.table import Table
from terazi.errors import InputError, counted, whole
from terazi.learners.explaining import Explanation
from terazi.models.trained import Trained
from terazi.report.models import decision_blocks, model_blocks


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
    decision = trained.view.decide(chances)[0]
    found = trained.model.explain_row(trained.view, row, steps)
    facts = {"kind": trained.kind, "row": number, "prediction": trained.schema.classes[decision]}
    facts["probabilities"] = trained.view.by_class(chances[0])
    notes = [notice.message for notice in matcher.notices()]
    return (
        Explanation([*decision_blocks(trained, number, chances[0], decision), *notes], facts)
        + found
    )
