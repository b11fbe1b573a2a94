from dataclasses import asdict

import terazi
from terazi.cli.console import progress_bar, show
from terazi.cli.options import Data, Goal, Json, Reading, Report, Specs, Testing
from terazi.io.files import check_outputs
from terazi.options.reading import TableOptions


def compare(
    data: Data,
    /,
    *,
    models: Specs = (),
    report: Report = None,
    save: str | None = None,
    predictions: str | None = None,
    goal: Goal = Goal(),
    testing: Testing = Testing(),
    reading: Reading = TableOptions(),
    as_json: Json = False,
) -> None:
    """Say which model is best, how sure that is, and what it costs.

    Parameters
    ----------
    data
        The table: CSV, TSV, xlsx, Parquet or ARFF; or - for CSV on standard input.
    save
        A model file to write: the recommended model, trained on all rows.
    predictions
        A CSV file to write the held-out predictions to.
    """
    check_outputs([report, save, predictions], [data, testing.test, goal.cost_file])
    with progress_bar() as progress:
        result = terazi.compare(
            data,
            models=models,
            progress=progress,
            **asdict(goal),
            **asdict(testing),
            **asdict(reading),
        )
    show(result, as_json)
    if predictions:
        result.save_predictions(predictions)
    if report:
        result.save_report(report)
    if save:
        result.model.save(save)
