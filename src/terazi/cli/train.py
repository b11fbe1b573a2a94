from dataclasses import dataclass

import terazi
from terazi.cli.commands import command
from terazi.cli.shared_options import JsonOption
from terazi.messages.translation import N_, gettext
from terazi.options.declaration import option
from terazi.options.jobs import TrainOptions


@dataclass(frozen=True, kw_only=True)
class TrainCommand(JsonOption, TrainOptions):
    save: str | None = option(
        None, N_("The model file to write. Without it the model is printed."), file="written"
    )


@command
def train(options: TrainCommand) -> None:
    from terazi.messages.text import as_text
    from terazi.report.models import model_blocks

    model = terazi.train(**options.keywords(TrainOptions))
    if options.save:
        model.save(options.save)
    if options.as_json or not options.save:
        print(model.explain(format="json" if options.as_json else "text"))
        return
    saved = gettext("Saved as {file}.").format(file=options.save)
    if options.working:  # which ends in the model
        print(model.explain(), as_text([saved]), sep="\n\n")
    else:
        print(as_text([*model_blocks(model._trained), saved]))
