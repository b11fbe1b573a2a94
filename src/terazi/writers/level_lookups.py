"""Each level's statistics, without which a reader could not use a weight or a curve on them."""

import numpy as np

from terazi.learners.contract import Fitted
from terazi.learners.preparation.level_statistics import LevelStatistics
from terazi.messages.document import Block, Grid, number
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

MOST_LEVELS_SHOWN = 8


def level_lookups(model: Fitted, view: View) -> Explanation:
    explanation = Explanation([])
    for step, outside in unwrap(model, view).wrappers:
        if isinstance(step, LevelStatistics):
            explanation += _of_step(step, outside)
    return explanation


def _of_step(step: LevelStatistics, view: View) -> Explanation:
    blocks: list[Block] = []
    facts = {}
    derived = step.new_columns(view.schema)
    columns = {column.name: column for column in view.schema.columns}
    for lookup in step.lookups:
        column = columns[lookup.column]
        names = [each.name for each in derived if each.sources == (column.name,)]
        levels = [
            column.levels[int(key)] if column.kind == "nominal" else column.spell(key)
            for key in lookup.keys
        ]
        for name, values in zip(names, lookup.statistics.T, strict=True):
            facts[name] = dict(zip(levels, values.tolist(), strict=True))
        commonest = np.argsort(-lookup.statistics[:, -1], kind="stable")[:MOST_LEVELS_SHOWN]
        rows = [
            [levels[i], *(number(each, "z.4g") for each in lookup.statistics[i])] for i in commonest
        ]
        header = [column.name, *(name.removeprefix(f"{column.name}: ") for name in names)]
        caption = gettext(
            "The statistics of the commonest values of {column}. The JSON has them for every"
            " value, and a blank or a new one has 0:"
        )
        blocks.append(Grid(header, rows, caption.format(column=column.name)))
    return Explanation(blocks, {"level_lookups": facts})
