"""An ensemble: its members and their weights, and what each says of a row."""

from dataclasses import replace

from terazi.data.table import Table
from terazi.learners.ensemble.model import EnsembleModel
from terazi.messages.document import Block, Grid, figure
from terazi.messages.translation import gettext
from terazi.writers import as_text
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: EnsembleModel) -> bool:
    return False


def describe(model: EnsembleModel, view: View) -> Explanation:
    weights = model.member_weights()
    caption = gettext("Its probabilities are the weighted mean of those of its members:")
    rows = [[name, figure(weight)] for name, weight in weights.items()]
    blocks: list[Block] = [Grid([gettext("member"), gettext("weight")], rows, caption)]
    alone = replace(view, adjustments=())
    members = {name: as_text.describe(member, alone) for name, member in model.members.items()}
    # The heaviest tells most of the story, and all of them would fill many screens.
    heaviest = max(weights, key=weights.__getitem__)
    introduction = gettext(
        "This is its heaviest member, {model}. It is described as if it decided alone, so its"
        " decisions can differ from the ensemble's."
    )
    blocks.append(introduction.format(model=heaviest))
    facts = {
        "members": weights,
        "member_models": [{"name": name, **each.facts} for name, each in members.items()],
    }
    return Explanation([*blocks, *members[heaviest].blocks], facts)


def explain_row(model: EnsembleModel, view: View, row: Table, steps: bool) -> Explanation:
    label = view.decide(model.probabilities(row, row.all_rows))[0]
    rows, facts = [], []
    for name, weight in model.member_weights().items():
        probabilities = model.members[name].probabilities(row, row.all_rows)[0]
        rows.append([name, figure(weight), figure(probabilities[label])])
        facts.append(
            {"name": name, "weight": weight, "probabilities": view.by_class(probabilities)}
        )
    caption = gettext("The probability that each member gives to {decision}:")
    header = [gettext("member"), gettext("weight"), gettext("probability")]
    grid = Grid(header, rows, caption.format(decision=view.schema.classes[label]))
    return Explanation([grid], {"votes": facts})
