from dataclasses import dataclass

import terazi
from terazi.cli.commands import JsonOption, ReportOption, command
from terazi.cli.console import progress_bar, show
from terazi.messages.translation import N_
from terazi.options.declaration import option
from terazi.options.jobs import CompareOptions


@dataclass(frozen=True, kw_only=True)
class CompareCommand(JsonOption, ReportOption, CompareOptions):
    save: str | None = option(
        None,
        N_("A model file to write: the recommended or picked model, trained on all rows."),
        file="written",
    )
    predictions: str | None = option(
        None, N_("A CSV file to write the held-out predictions to."), file="written"
    )


@command
def compare(options: CompareCommand) -> None:
    with progress_bar() as progress:
        result = terazi.compare(**options.keywords(CompareOptions, progress=progress))
    show(result, options.as_json)
    if options.predictions:
        result.save_predictions(options.predictions)
    if options.report:
        result.save_report(options.report)
    if options.save:
        result.model.save(options.save)
