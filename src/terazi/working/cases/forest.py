"""A forest's answer as the mean of its trees'."""

import numpy as np

from terazi.data.table import Table
from terazi.learners.tree.forest import ForestModel
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Grid
from terazi.messages.equations import decimal, padded, under
from terazi.messages.translation import gettext
from terazi.working.cases._decision import shown_classes
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_TREES = 10


def working(forest: ForestModel, view: View, row: Table, extent: Extent) -> Explanation:
    answer, classes = forest.probabilities(row, row.all_rows)[0], view.schema.classes
    by_tree = np.array([tree.probabilities(row, row.all_rows)[0] for tree in forest.trees])
    labels = shown_classes(view, answer, extent)
    shown = by_tree[: extent.count(len(by_tree), MOST_TREES)]
    grid = Grid(
        [gettext("tree"), *(f"P({classes[label]})" for label in labels)],
        [[str(number), *map(padded, each[labels])] for number, each in enumerate(shown, 1)],
        gettext("Each tree gives the probabilities of the leaf that the case reaches:"),
    )
    note = gettext("These are the first {shown:,} of {total:,} trees.")
    means = [
        f"P({classes[k]}) = {decimal(by_tree[:, k].sum())} / {len(by_tree)} = {decimal(answer[k])}"
        for k in labels
    ]
    mean = under(gettext("The forest gives their sum over the number of trees:"), means)
    steps = {"trees": list(map(view.by_class, shown)), "probabilities": view.by_class(answer)}
    blocks = [grid, *cut_note(note, len(shown), len(by_tree)), mean]
    return Explanation(blocks, {"steps": steps})
