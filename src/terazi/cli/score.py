from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

import terazi
from terazi.cli.console import show
from terazi.cli.options import Data, File, Json, Report, Stakes
from terazi.io.files import check_outputs
from terazi.options.reading import FileOptions


def score(
    data: Data,
    /,
    *,
    target: str,
    predicted: Sequence[str] = (),
    scores: Annotated[Sequence[str], Parameter(name="--score")] = (),
    weight: str | None = None,
    report: Report = None,
    stakes: Stakes = Stakes(),
    reading: File = FileOptions(),
    as_json: Json = False,
) -> None:
    """Judge predictions made by anything else.

    Parameters
    ----------
    data
        A table with the truth and the predictions.
    target
        The column of true classes.
    predicted
        A column of predicted classes. Repeatable.
    scores
        A column in which higher means that the positive class is likelier. Repeatable.
    weight
        A column that holds each row's weight.
    """
    check_outputs([report], [data, stakes.cost_file])
    result = terazi.score(
        data,
        target,
        predicted=predicted,
        scores=scores,
        weight=weight,
        **asdict(stakes),
        **asdict(reading),
    )
    show(result, as_json)
    if report:
        result.save_report(report)
