"""`terazi.describe` and its result."""

from dataclasses import asdict
from typing import Any

from terazi.api.arrays import with_named_columns
from terazi.api.policy import positive_of, with_positive_notice
from terazi.api.result import Result
from terazi.data.reading.dataset import Dataset, read_dataset
from terazi.evaluation.data_checks import table_notices
from terazi.learners.relevance import entropy, gini, relevances
from terazi.messages.document import Block
from terazi.messages.errors import Notice
from terazi.options.jobs import DescribeOptions
from terazi.options.keywords import function_of
from terazi.report.description import description_blocks


class Description(Result):
    """The result of `terazi.describe`: how a table was read.

    Print it to read it, or take all its figures from `to_dict`.
    """

    def __init__(self, dataset: Dataset, positive: int | None) -> None:
        self._dataset, self._positive, table = dataset, positive, dataset.table
        measured = zip(
            (each.name for each in table.schema.features), relevances(table), strict=True
        )
        self._ranking = dict(sorted(measured, key=lambda pair: -round(pair[1].gain, 12)))
        classes = table.class_weights(table.all_rows)
        self._impurity = {"entropy": float(entropy(classes)), "gini": float(gini(classes))}

    @property
    def warnings(self) -> list[Notice]:
        return [*self._dataset.table.notices, *table_notices(self._dataset.table)]

    def _entries(self) -> dict[str, Any]:
        ranking = [{"column": name, **asdict(each)} for name, each in self._ranking.items()]
        return {"data": self._dataset.to_dict(self._positive), **self._impurity, "ranking": ranking}

    def _blocks(self) -> list[Block]:
        return description_blocks(self._dataset, self._positive, self._ranking, **self._impurity)


@function_of(DescribeOptions)
def describe(options: DescribeOptions) -> Description:
    """Say how each column was read, and how much it says about the class.

    Returns
    -------
    Description
        The columns' kinds and blanks, and their ranking by information gain.
    """
    options = with_named_columns(options)
    dataset = read_dataset(options.data, options)
    dataset = with_positive_notice(dataset, options.positive)
    return Description(dataset, positive_of(dataset.table, options.positive))
