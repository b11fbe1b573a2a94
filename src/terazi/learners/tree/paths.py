"""A tree's branches as conditions. Nothing here recurses, so any depth will do."""

from collections.abc import Iterator

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.conditions import Condition
from terazi.learners.tree.walking import Branches
from terazi.learners.tree.workspace import MANY_WAY, THRESHOLD


def branch_conditions(tree: Branches, node: int, schema: Schema) -> dict[int, Condition]:
    """For each of the node's children, the condition that leads to it."""
    feature, first = int(tree.feature[node]), int(tree.first_child[node])
    if not tree.n_children[node]:
        return {}
    if tree.test[node] == THRESHOLD:
        threshold = float(tree.threshold[node])
        return {
            first: Condition(feature, up_to=threshold),
            first + 1: Condition(feature, above=threshold),
        }
    levels = np.arange(len(schema.features[feature].levels))
    if tree.test[node] == MANY_WAY:
        return {first + level: Condition(feature, levels=(level,)) for level in levels.tolist()}
    listed = np.isin(levels, tree.members[slice(*tree.subset[node])])
    sides = enumerate((listed, ~listed))
    return {first + i: Condition(feature, levels=tuple(levels[side].tolist())) for i, side in sides}


def descend(tree: Branches, schema: Schema) -> Iterator[tuple[int, list[tuple[int, Condition]]]]:
    """Every node, depth first, with the (node, condition) steps down to it. The list is reused."""
    path: list[tuple[int, Condition]] = []
    yield 0, path
    waiting = [(0, *step) for step in reversed(branch_conditions(tree, 0, schema).items())]
    while waiting:
        depth, node, condition = waiting.pop()
        path[depth:] = [(node, condition)]
        yield node, path
        below = branch_conditions(tree, node, schema)
        waiting += [(depth + 1, *step) for step in reversed(below.items())]


def parent_on(path: list[tuple[int, Condition]]) -> int:
    """The node above the one that a path of `descend` ends in."""
    return path[-2][0] if len(path) > 1 else 0


def leaf_paths(tree: Branches, schema: Schema) -> Iterator[tuple[int, list[Condition]]]:
    for node, path in descend(tree, schema):
        if not tree.n_children[node]:
            yield node, [condition for _, condition in path]


def row_paths(
    tree: Branches, sizes: Floats, row: Table
) -> Iterator[tuple[float, list[tuple[int, Condition]]]]:
    """Each way that the table's one row goes down, with the share of it that does."""
    waiting: list[tuple[int, float, list[tuple[int, Condition]]]] = [(0, 1.0, [])]
    while waiting:
        node, share, path = waiting.pop()
        if not tree.n_children[node]:
            yield share, path
        for child, condition in branch_conditions(tree, node, row.schema).items():
            part = float(condition.holds(row, row.all_rows)[0])
            if row.blanks(condition.feature)[0]:
                part = sizes[child] / sizes[node]
            if part:
                waiting.append((child, share * part, [*path, (child, condition)]))
