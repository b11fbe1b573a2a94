from dataclasses import asdict, dataclass

import terazi
from terazi.cli.commands import command
from terazi.cli.console import print_either, print_exactly
from terazi.cli.shared_options import JsonOption, ModelArgument
from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.options import checks
from terazi.options.declaration import declared, option
from terazi.options.jobs import ExplainOptions
from terazi.options.reading import FileOptions


@dataclass(frozen=True, kw_only=True)
class ExplainCommand(JsonOption, ExplainOptions, ModelArgument):
    importance: bool = option(
        False,
        N_("Show what the score on the table, of held-out rows, loses when a column is shuffled."),
    )
    regions: tuple[str, str] | None = option(
        None,
        N_("Two columns. Draw the decisions over them at --output, with the table's rows on top."),
    )
    output: str | None = option(
        None,
        N_("A picture to write, as .svg, .png or .pdf: of the model, or of a row's reasons."),
        file="written",
    )


@command
def explain(options: ExplainCommand) -> None:
    form = "json" if options.as_json else options.format
    if options.output:
        _refuse_beside(options, "output", ["change", "steps", "all_steps", "importance"])
        table, reading = options.data, options.keywords(FileOptions)
        if options.row is None and options.set is None and options.regions is None:
            table = None  # the whole model is drawn
        model = terazi.load(options.model)
        model.draw(
            options.output,
            table,
            row=options.row,
            set=options.set,
            regions=options.regions,
            **reading,
        )
    elif options.regions:
        raise InputError(gettext("--regions draws a picture. Name its file with --output."))
    elif options.importance:
        _refuse_beside(options, "importance", ["change", "row", "set", "steps", "all_steps"])
        _show_importance(options, as_json=form == "json")
    else:
        keywords = options.keywords(ExplainOptions, format=form)
        print_exactly(terazi.load(options.model).explain(**keywords))


def _refuse_beside(options: ExplainCommand, chosen: str, unused: list[str]) -> None:
    """An option that would have no effect is refused, not dropped."""
    flags = {name: each.spelling for name, each in declared(ExplainCommand).items()}
    for name in unused:
        if getattr(options, name):
            checks.refuse_together(flags[chosen], flags[name], gettext("Ask for one at a time."))


def _show_importance(options: ExplainCommand, *, as_json: bool) -> None:
    from terazi.api.explanation import importances
    from terazi.modelfile import load
    from terazi.report.models import importance_grid

    trained = load(options.model)
    losses, metric = importances(trained, options.data, options)
    facts = {"metric": metric.name, "importance": [asdict(each) for each in losses]}
    grid = importance_grid(losses, metric.title, len(trained.schema.used), len(losses))
    print_either(facts, [grid], as_json)
