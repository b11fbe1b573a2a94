"""The splits of a saved tree, worked on a table.

A model file holds neither the settings that it was grown with nor what was pruned away. So the
gains here are the plain ones, and no reason is given for a choice.
"""

from itertools import islice

import numpy as np

from terazi.data.table import Table
from terazi.learners.conditions import Condition
from terazi.learners.relevance import Relevance, relevance
from terazi.learners.tree.inspection import Inspector, Node
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import branch_conditions
from terazi.learners.tree.trace import Growth
from terazi.learners.tree.workspace import MANY_WAY, SLACK, SUBSET, Plan
from terazi.messages.abridging import Extent
from terazi.messages.document import Block, Grid
from terazi.messages.equations import decimal, padded
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.models.trained import TrainedModel
from terazi.working.trees import nodes
from terazi.working.trees.descriptions import tests_of
from terazi.working.trees.room import Room
from terazi.working.wide_grids import within_page
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import condition_text
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View

MOST_SPLITS_IN_JSON = 100


def saved_tree_working(trained: TrainedModel, rows: Table, extent: Extent) -> Explanation:
    inner = unwrap(trained.fitted, View.of(trained))
    if not isinstance(tree := inner.model, Tree):
        raise InputError(gettext("Only a tree has worked steps for the whole model. Add --row N."))
    table = inner.prepare(rows)
    plan, room = _plain_plan(tree, table, trained.kind), Room.of(extent, table.n_rows)
    growth = Growth(table, table.all_rows, table.weights, plan, tree.branches, tree.counts)
    inspector, n_splits = Inspector(growth), int(np.count_nonzero(tree.branches.n_children))
    splits = (node for node in inspector.nodes() if tree.branches.n_children[node.index])
    blocks = [nodes.formulas(plan), *nodes.on_blanks(growth)] if n_splits else []
    shown, steps = room.count(n_splits, room.splits), list[dict[str, object]]()
    names = [column.name for column in table.schema.features]
    for node in islice(splits, extent.count(n_splits, MOST_SPLITS_IN_JSON)):
        measured = [relevance(table, each, node.rows, node.weights) for each in range(len(names))]
        working = _split(growth, inspector, node, measured, room, len(steps) < shown)
        blocks += working.blocks
        steps.append(
            working.facts | {"columns": dict(zip(names, map(vars, measured), strict=True))}
        )
    if shown < n_splits:
        message = gettext("These are the first {shown:,} of the tree's {total:,} splits.")
        blocks.append(message.format(shown=shown, total=n_splits))
    pointer = gettext(
        "These are the plain gains on this table. For the learner's own corrections, why it chose"
        " as it did, and each pruning decision, use train with --steps."
    )
    return within_page(Explanation([*blocks, *room.closing_note(), pointer], {"steps": steps}))


def _plain_plan(tree: Tree, table: Table, kind: str) -> Plan:
    """Gini for CART, and otherwise entropy. Levels are grouped if the tree groups them."""
    tests, gini = tree.branches.test, kind == "cart"
    return Plan(
        gini=gini,
        ratio=not gini,
        quinlan=False,
        subsets=bool(SUBSET in tests or (gini and MANY_WAY not in tests)),
        scatter_blanks=False,
        min_leaf=SLACK,
        min_split=0.0,
        min_gain=0.0,
        max_depth=1,
        tried=len(table.schema.features),
        chi_square_limits=np.empty(0),
    )


def _split(
    growth: Growth,
    inspector: Inspector,
    node: Node,
    measured: list[Relevance],
    room: Room,
    is_shown: bool,
) -> Explanation:
    chosen = int(growth.tree.feature[node.index])
    has_classes = np.count_nonzero(node.counts) > 1
    remark = "" if has_classes else gettext("These rows leave nothing to split.")
    opening = nodes.opening(growth, node, room, remark)
    opening.facts["chosen"] = growth.table.schema.features[chosen].name
    if not is_shown:
        return Explanation([], opening.facts)
    if not has_classes:
        return opening
    ranked = nodes.ranked(inspector.search(node).candidates, growth.plan, chosen)
    columns = nodes.worked_columns(growth, inspector, node, ranked, room)
    caption = nodes.on_what_is_shown(ranked, room)
    listed = [each.feature for each in room.first(ranked, room.columns_listed)]
    if growth.plan.subsets or growth.plan.gini:
        header, names = [gettext("gain")], [growth.table.schema.features[f].name for f in listed]
        figures = [[each.gain or 0] for each in ranked[: len(listed)]]
    else:
        header = [gettext("gain"), gettext("gain ratio"), gettext("Gini gain")]
        names = [_with_cut(growth.table, each, measured[each].threshold) for each in listed]
        figures = [
            [measured[f].gain, measured[f].gain_ratio, measured[f].gini_gain] for f in listed
        ]
        impurities = gettext("The node's entropy is {entropy}, and its Gini {gini}.").format(
            entropy=decimal(opening.facts["entropy"]), gini=decimal(opening.facts["gini"])
        )
        caption = sentences(impurities, caption)
    rows = [
        [name, *map(padded, own), gettext("chosen") if feature == chosen else ""]
        for feature, name, own in zip(listed, names, figures, strict=True)
    ]
    grid = Grid([gettext("column"), *header, ""], rows, caption)
    return opening + columns + Explanation([grid, *_own_test(growth, node)])


def _own_test(growth: Growth, node: Node) -> list[Block]:
    """A cut or a grouping need not be the best on this table."""
    if growth.tree.test[node.index] == MANY_WAY:
        return []
    schema = growth.table.schema
    test = tests_of(branch_conditions(growth.tree, node.index, schema).values(), schema)[0]
    return [gettext("The tree's own test is {test}.").format(test=test)]


def _with_cut(table: Table, feature: int, threshold: float | None) -> str:
    if threshold is None:
        return table.schema.features[feature].name
    return condition_text(Condition(feature, up_to=threshold), table.schema)
