"""Kernels that pass once over a tree's nodes. Children follow parents: no recursion."""

from terazi.compute.arrays import Floats, Ints
from terazi.compute.kernels import kernel


@kernel
def shrink(first_child: Ints, n_children: Ints, counts: Floats, prior: float, out: Floats) -> None:
    """Each node's class shares, with `prior` rows' worth of its parent's mixed in.

    `out` already holds each root's shares. A node without rows has its parent's.
    """
    for node in range(len(counts)):
        for child in range(first_child[node], first_child[node] + n_children[node]):
            size = 0.0
            for label in range(counts.shape[1]):
                size += counts[child, label]
            prior_weight = prior if size > 0 else 1.0
            for label in range(counts.shape[1]):
                out[child, label] = (counts[child, label] + prior_weight * out[node, label]) / (
                    size + prior_weight
                )


@kernel
def cut_back(first_child: Ints, n_children: Ints, losses: Floats, slack: float) -> None:
    """Make a leaf of each node whose own loss is within `slack` of what its subtree achieves."""
    for node in range(len(losses) - 1, -1, -1):
        below = 0.0
        for child in range(first_child[node], first_child[node] + n_children[node]):
            below += losses[child]
        if losses[node] <= below + slack:
            n_children[node] = 0
        elif n_children[node]:
            losses[node] = below


@kernel
def reachable(first_child: Ints, n_children: Ints, order: Ints) -> int:
    """List the nodes that hang from the root, level by level; give their number."""
    order[0], done, count = 0, 0, 1
    while done < count:
        node = order[done]
        for child in range(first_child[node], first_child[node] + n_children[node]):
            order[count] = child
            count += 1
        done += 1
    return count


@kernel
def add_up(first_child: Ints, n_children: Ints, counts: Floats) -> None:
    """Add each node's counts to its parent's."""
    for node in range(len(counts) - 1, -1, -1):
        for child in range(first_child[node], first_child[node] + n_children[node]):
            for label in range(counts.shape[1]):
                counts[node, label] += counts[child, label]
