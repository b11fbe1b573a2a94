"""From options that hold arrays to a table that has them as columns."""

from dataclasses import replace
from typing import Any, TypeVar

from terazi.data.reading.separate_columns import with_column
from terazi.data.reading.sources import read_cells
from terazi.data.reading.targets import target_name
from terazi.options.jobs import CompareOptions, DescribeOptions, ScoreOptions, TrainOptions
from terazi.options.python_call import COLUMN_OPTIONS, is_array, is_splitter

Given = TypeVar("Given", CompareOptions, DescribeOptions, ScoreOptions, TrainOptions)


def with_named_columns(options: Given) -> Given:
    """Each array joins the table as a column, which its option then names.

    For a splitter too the table is read now, since it must see the rows that will be set aside.
    """
    arrays = {name: each for name in COLUMN_OPTIONS if is_array(each := vars(options).get(name))}
    if vars(options).get("test") is not None:
        arrays.pop("by", None)  # it is of the test table's rows
    if not arrays and not is_splitter(vars(options).get("resampling")):
        return options
    given = cells = read_cells(options.data, options)
    changes: dict[str, Any] = {}
    for name, values in arrays.items():
        if isinstance(values, tuple) and str(values) in given.columns:  # a name of two levels
            changes[name] = str(values)
            continue
        argument = "y" if name == "target" else name
        cells, changes[name] = with_column(cells, options.data, values, argument)
    if arrays and options.target is None:  # the default is the last column, which is no longer last
        changes["target"] = target_name(given, None)
    by = changes.get("by")
    if isinstance(options, CompareOptions) and by is not None and by not in given.columns:
        changes["ignore"] = (*options.ignore, by)  # it joined only to sort the results
    return replace(options, data=cells, **changes)
