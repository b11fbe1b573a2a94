from dataclasses import asdict

import terazi
from terazi.cli.console import progress_bar, show
from terazi.cli.options import Json, Reading, Report, Specs, Trial
from terazi.io.files import check_outputs
from terazi.options.reading import TableOptions


def rank(
    *data: str,
    models: Specs = (),
    metric: str | None = None,
    report: Report = None,
    trial: Trial = Trial(),
    reading: Reading = TableOptions(),
    as_json: Json = False,
) -> None:
    """Rank models over several tables.

    Parameters
    ----------
    data
        Two tables or more.
    metric
        What ranks the models on each table. By default accuracy.
    """
    check_outputs([report], data)
    with progress_bar() as progress:
        result = terazi.rank(
            data,
            models=models,
            metric=metric,
            progress=progress,
            **asdict(trial),
            **asdict(reading),
        )
    show(result, as_json)
    if report:
        result.save_report(report)
