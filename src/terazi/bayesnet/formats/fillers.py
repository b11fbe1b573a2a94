"""pyAgrum refuses a variable of one state in BIF and .net, so it gets a second that never holds."""

from collections.abc import Mapping

import numpy as np

from terazi.bayesnet.nodes import Node

FILLER = "_impossible_"


def with_fillers(nodes: Mapping[str, Node]) -> dict[str, Node]:
    def filled(node: Node) -> Node:
        table = node.table
        for axis, parent in enumerate(node.parents):
            if len(nodes[parent].states) == 1:
                table = table.repeat(2, axis)
        if len(node.states) > 1:
            return Node(node.states, table, node.parents)
        return Node([*node.states, FILLER], table * np.array([1, 0]), node.parents)

    return {name: filled(node) for name, node in nodes.items()}


def has_filler(node: Node) -> bool:
    return tuple(node.states[1:]) == (FILLER,) and not node.table[..., 1].any()


def without_fillers(nodes: Mapping[str, Node]) -> dict[str, Node]:
    kept = {name: slice(1 if has_filler(node) else None) for name, node in nodes.items()}
    return {
        name: Node(
            node.states[kept[name]],
            node.table[tuple(kept[each] for each in (*node.parents, name))],
            node.parents,
        )
        for name, node in nodes.items()
    }
