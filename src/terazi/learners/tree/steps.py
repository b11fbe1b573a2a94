"""The gain table at each node, for someone checking a calculation by hand."""

import numpy as np

from terazi.arrays import Floats, totals
from terazi.data.table import Table
from terazi.document import Block, Grid, amount, figure
from terazi.errors import listing
from terazi.learners.explaining import Explanation
from terazi.learners.relevance import entropy, gini, relevance
from terazi.learners.rules.conditions import Condition
from terazi.learners.tree.paths import descend
from terazi.learners.tree.walking import Branches

MOST_NODES = 100


def gain_tables(tree: Branches, sizes: Floats, table: Table) -> Explanation:
    schema = table.schema
    blocks: list[Block] = []
    steps: list[dict[str, object]] = []
    reaching = [(table.all_rows, table.weights)]
    for node, path in descend(tree, schema):
        if not tree.n_children[node]:
            continue
        if len(steps) == MOST_NODES:
            blocks.append(f"Only the first {MOST_NODES} splits are worked.")
            break
        if path:
            (rows, weights), condition = reaching[len(path) - 1], path[-1][1]
            share = sizes[node] / sizes[path[-2][0] if len(path) > 1 else 0]
            weights = weights * (
                condition.holds(table, rows) + share * table.blanks(condition.feature)[rows]
            )
            reaching[len(path) :] = [(rows[weights > 0], weights[weights > 0])]
        rows, weights = reaching[len(path)]
        counts = totals(table.labels[rows], weights, table.n_classes)
        measures = [
            relevance(table, feature, rows, weights) for feature in range(len(schema.features))
        ]
        names = [column.name for column in schema.features]
        where = [condition.text(schema) for _, condition in path]
        classes = [
            f"{amount(n)} {label}" for label, n in zip(schema.classes, counts, strict=True) if n
        ]
        caption = (
            f"{'Where ' + ' and '.join(where) if where else 'At the root'}:"
            f" {listing(classes) or 'no rows'};"
            f" entropy {figure(float(entropy(counts)), 4)}, Gini {figure(float(gini(counts)), 4)}."
        )
        lines = [
            [
                names[i]
                if (cut := measures[i].threshold) is None
                else Condition(i, up_to=cut).text(schema),
                *(
                    figure(x, 4)
                    for x in (measures[i].gain, measures[i].gain_ratio, measures[i].gini_gain)
                ),
                "chosen" if i == tree.feature[node] else "",
            ]
            for i in np.argsort([-each.gain for each in measures], kind="stable").tolist()
            if measures[i].gain or i == tree.feature[node]
        ]
        blocks.append(Grid(["column", "gain", "gain ratio", "Gini gain", ""], lines, caption))
        columns = {name: vars(each) for name, each in zip(names, measures, strict=True)}
        steps.append(
            {"path": where, "entropy": entropy(counts), "gini": gini(counts), "columns": columns}
        )
    return Explanation(blocks, {"steps": steps})
