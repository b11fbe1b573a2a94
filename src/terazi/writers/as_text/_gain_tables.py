"""The gain table at each node of a tree, for someone checking a calculation by hand."""

from functools import reduce

from terazi.compute.arrays import Floats, Ints, totals
from terazi.data.table import Table
from terazi.learners.conditions import Condition
from terazi.learners.relevance import entropy, gini, relevance
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import descend, parent_on
from terazi.messages.document import Block, Grid, amount, figure
from terazi.messages.translation import gettext
from terazi.messages.wording import listing
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import condition_text

MOST_NODES = 100


def gain_tables(tree: Tree, table: Table) -> Explanation:
    blocks: list[Block] = []
    steps: list[dict[str, object]] = []
    reaching = [(table.all_rows, table.weights)]
    for node, path in descend(tree.branches, table.schema):
        if not tree.branches.n_children[node]:
            continue
        if len(steps) == MOST_NODES:
            message = gettext("Only the first {limit} splits are worked.")
            blocks.append(message.format(limit=MOST_NODES))
            break
        if path:
            (rows, weights), condition = reaching[len(path) - 1], path[-1][1]
            share = tree.sizes[node] / tree.sizes[parent_on(path)]
            blank = table.blanks(condition.feature)[rows]
            weights = weights * (condition.holds(table, rows) + share * blank)
            reaching[len(path) :] = [(rows[weights > 0], weights[weights > 0])]
        tests = [condition_text(condition, table.schema) for _, condition in path]
        grid, facts = _at_node(table, *reaching[len(path)], tests, int(tree.branches.feature[node]))
        blocks.append(grid)
        steps.append(facts)
    return Explanation(blocks, {"steps": steps})


def _at_node(
    table: Table, rows: Ints, weights: Floats, tests: list[str], chosen: int
) -> tuple[Grid, dict[str, object]]:
    schema = table.schema
    counts = totals(table.labels[rows], weights, table.n_classes)
    splits = [relevance(table, feature, rows, weights) for feature in range(len(schema.features))]
    grid_rows = []
    for feature, split in sorted(enumerate(splits), key=lambda pair: -pair[1].gain):
        name = schema.features[feature].name
        if split.threshold is not None:
            name = condition_text(Condition(feature, up_to=split.threshold), schema)
        if split.gain or feature == chosen:
            gains = [figure(each, 4) for each in (split.gain, split.gain_ratio, split.gini_gain)]
            grid_rows.append([name, *gains, gettext("chosen") if feature == chosen else ""])
    header = [gettext("column"), gettext("gain"), gettext("gain ratio"), gettext("Gini gain"), ""]
    facts = {
        "conditions": tests,
        "entropy": float(entropy(counts)),
        "gini": float(gini(counts)),
        "columns": {
            column.name: vars(split) for column, split in zip(schema.features, splits, strict=True)
        },
    }
    return Grid(header, grid_rows, _caption(tests, schema.classes, counts)), facts


def _caption(tests: list[str], classes: tuple[str, ...], counts: Floats) -> str:
    tallies = [f"{amount(n)} {label}" for label, n in zip(classes, counts, strict=True) if n]
    if not tests:
        message = gettext("At the root: {tallies}; entropy {entropy}, Gini {gini}.")
    elif tallies:
        message = gettext("Where {tests}: {tallies}; entropy {entropy}, Gini {gini}.")
    else:
        message = gettext("Where {tests}: no rows; entropy {entropy}, Gini {gini}.")
    return message.format(
        tests=reduce(lambda earlier, last: listing([earlier, last]), tests) if tests else "",
        tallies=listing(tallies),
        entropy=figure(float(entropy(counts)), 4),
        gini=figure(float(gini(counts)), 4),
    )
