"""The gain table at each node, for someone checking a calculation by hand."""

from terazi.compute.arrays import Floats, Ints, totals
from terazi.data.table import Table
from terazi.learners.explaining import Explanation
from terazi.learners.relevance import entropy, gini, relevance
from terazi.learners.rules.conditions import Condition
from terazi.learners.tree.paths import descend, parent_on
from terazi.learners.tree.walking import Branches
from terazi.messages.document import Block, Grid, amount, figure
from terazi.messages.wording import listing

MOST_NODES = 100


def gain_tables(tree: Branches, sizes: Floats, table: Table) -> Explanation:
    blocks: list[Block] = []
    steps: list[dict[str, object]] = []
    reaching = [(table.all_rows, table.weights)]
    for node, path in descend(tree, table.schema):
        if not tree.n_children[node]:
            continue
        if len(steps) == MOST_NODES:
            blocks.append(f"Only the first {MOST_NODES} splits are worked.")
            break
        if path:
            (rows, weights), condition = reaching[len(path) - 1], path[-1][1]
            share, blank = sizes[node] / sizes[parent_on(path)], table.blanks(condition.feature)
            weights = weights * (condition.holds(table, rows) + share * blank[rows])
            reaching[len(path) :] = [(rows[weights > 0], weights[weights > 0])]
        where = [condition.text(table.schema) for _, condition in path]
        grid, facts = _worked(table, *reaching[len(path)], where, int(tree.feature[node]))
        blocks.append(grid)
        steps.append(facts)
    return Explanation(blocks, {"steps": steps})


def _worked(
    table: Table, rows: Ints, weights: Floats, where: list[str], chosen: int
) -> tuple[Grid, dict[str, object]]:
    schema = table.schema
    counts = totals(table.labels[rows], weights, table.n_classes)
    bits, impurity = float(entropy(counts)), float(gini(counts))
    measures = [relevance(table, i, rows, weights) for i in range(len(schema.features))]
    lines = []
    for feature, its in sorted(enumerate(measures), key=lambda pair: -pair[1].gain):
        name = schema.features[feature].name
        if its.threshold is not None:
            name = Condition(feature, up_to=its.threshold).text(schema)
        if its.gain or feature == chosen:
            gains = [figure(each, 4) for each in (its.gain, its.gain_ratio, its.gini_gain)]
            lines.append([name, *gains, "chosen" if feature == chosen else ""])
    place = f"Where {' and '.join(where)}" if where else "At the root"
    classes = [f"{amount(n)} {label}" for label, n in zip(schema.classes, counts, strict=True) if n]
    caption = (
        f"{place}: {listing(classes) or 'no rows'};"
        f" entropy {figure(bits, 4)}, Gini {figure(impurity, 4)}."
    )
    columns = {each.name: vars(its) for each, its in zip(schema.features, measures, strict=True)}
    facts = {"conditions": where, "entropy": bits, "gini": impurity, "columns": columns}
    return Grid(["column", "gain", "gain ratio", "Gini gain", ""], lines, caption), facts
