"""How well a rare class is found, beside the option that would find more of it."""

import re
import shlex
from dataclasses import astuple

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.rare_class import RareClass
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.translation import gettext
from terazi.metrics.catalog import METRICS


def rare_class_blocks(evaluation: Evaluation, rare: RareClass | None) -> list[Block]:
    """Nothing for the baseline, which no cost can teach to tell rows apart."""
    model = evaluation.verdict.recommended
    if rare is None or model == BASELINE:
        return []
    header = [
        gettext("{model} at finding {name}").format(model=model, name=rare.name),
        *(METRICS[name].title for name in ("recall", "precision", "average_precision")),
    ]
    with_cost = gettext("with {option}").format(option=cost_option(rare))
    rows = [
        [gettext("as it is"), *map(figure, astuple(rare.as_it_is))],
        [with_cost, *map(figure, astuple(rare.with_cost))],
    ]
    guide = gettext(
        "Recall is the share of {name} rows that it finds. Precision is how often it is right when"
        " it answers {name}. Average precision judges its ordering of the rows, and chance gives"
        " about {share}. The option makes a miss as costly as {cost} false alarms: put in your own"
        " figure."
    )
    return [
        Grid(header, rows),
        guide.format(name=rare.name, share=figure(rare.share), cost=number(rare.cost, ",")),
    ]


def cost_option(rare: RareClass) -> str:
    """Ready to paste. Double quotes suit every shell, unless a class has signs that they expand."""
    cost = f"{rare.name} as {rare.common}={rare.cost}"  # not a message
    return "--cost " + (shlex.quote(cost) if re.search(r'["$`\\!]', cost) else f'"{cost}"')
