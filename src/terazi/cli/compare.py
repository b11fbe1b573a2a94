from dataclasses import asdict

import terazi
from terazi.cli.console import progress_bar, show
from terazi.cli.options import Data, Goal, Json, Reading, Specs, Trial
from terazi.data.options import TableOptions


def compare(
    data: Data,
    /,
    *,
    models: Specs = (),
    goal: Goal = Goal(),
    trial: Trial = Trial(),
    reading: Reading = TableOptions(),
    as_json: Json = False,
) -> None:
    """Say which model is best, how sure that is, and what it costs.

    Parameters
    ----------
    data
        The table: CSV or ARFF.
    models
        A model to compare, as knn or knn:k=5,vote=inverse. Repeatable; "all" is every model.
    """
    with progress_bar() as progress:
        result = terazi.compare(
            data,
            models=models,
            progress=progress,
            **goal.keywords(),
            **asdict(trial),
            **asdict(reading),
        )
    show(result, as_json)
