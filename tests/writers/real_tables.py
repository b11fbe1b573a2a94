"""Real tables as typed frames, and the same rows with blanks and unseen levels added."""

import numpy as np
import polars as pl

from terazi.data.dates import moments_of
from tests.helpers import table_of

REAL_TABLES = {
    "credit-g": ("tables/credit-g.arff", {}),
    "adult": ("tables/adult.csv.gz", {}),
    "soybean": ("tables/soybean.arff", {}),
    "titanic": ("tables/titanic.csv", {"target": "Survived", "ignore": ["Name"]}),
    "taxi_cancel": ("frontier/taxi_cancel.csv.gz", {}),
}


def real_frame(shared, name):
    """The columns that a model would use, typed as a database has them, and the class last."""
    path, options = REAL_TABLES[name]
    table = table_of(shared / "data" / path, **options)
    schema, cells = table.schema, table.by_name()
    columns = [_typed(column, cells[column.name]) for column in schema.used]
    return pl.DataFrame([*columns, pl.Series(schema.target, schema.classes).gather(table.labels)])


def _typed(column, cells):
    if column.kind == "nominal":
        return pl.Series(column.name, [*column.levels, None]).gather(cells)
    if column.kind == "date":
        return pl.Series(column.name, moments_of(cells))
    numbers = pl.Series(column.name, cells, nan_to_null=True)
    return numbers.cast(pl.Int32) if (numbers == numbers.round()).all() else numbers


def with_surprises(rows, share=0.1, seed=0):
    """In every second row, so many of the cells are blank, and as many levels are new."""
    random = np.random.default_rng(seed)

    def some():
        return pl.Series((random.random(rows.height) < share) & (np.arange(rows.height) % 2 == 0))

    renamed = [
        cells.set(some(), "never seen") if cells.dtype == pl.String else cells for cells in rows
    ]
    return pl.DataFrame([cells.clone().scatter(some().arg_true(), None) for cells in renamed])
