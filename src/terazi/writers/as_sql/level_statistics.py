"""The statistics of many levels or codes, looked up for each row."""

import numpy as np

from terazi.learners.preparation.level_statistics import LevelStatistics, Lookup
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import by_code, place_among
from terazi.writers.as_sql._syntax import Value


def new_values(step: LevelStatistics, columns: Columns) -> dict[str, Value]:
    values = [value for lookup in step.lookups for value in _looked_up(lookup, columns)]
    names = [column.name for column in step.new_columns(columns.schema)]
    return dict(zip(names, values, strict=True))


def _looked_up(lookup: Lookup, columns: Columns) -> list[Value]:
    cell = columns.by_name[lookup.column]
    level_counts = {column.name: len(column.levels) for column in columns.schema.nominal}
    has_every_level = np.array_equal(lookup.keys, np.arange(level_counts.get(lookup.column, 0)))
    place = cell if has_every_level else columns.query.named(place_among(cell, lookup.keys))
    return [by_code(place, statistic, 0) for statistic in lookup.statistics.T]
