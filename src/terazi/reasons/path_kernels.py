"""Kernels for Shapley values along the paths of trees.

A leaf's weight is a product with a factor for each player on its path: whether the row follows
that player's tests if the player is known, and their training share if it is absent. Let each
player be known with a chance t. A Shapley value is then the integral over t of what knowing the
player adds (Owen 1972). That is a polynomial, which a few Gauss-Legendre points integrate exactly.
"""

from typing import NamedTuple

from terazi.compute.arrays import Floats, Ints, Longs, Octets
from terazi.compute.kernels import inner, kernel

LANES = 64
"""The rows that go down a tree together, so that each loop over them is a few vector steps."""

AVERAGED, TURNS_OFF, FOLLOWS = 0, 1, 2
"""How a row meets the branch into a node. It is averaged if knowing the player changes nothing."""


class Paths(NamedTuple):
    """Trees end to end, each node with the branch that leads into it. Siblings are consecutive.

    `parent` counts from the tree's root, as does `earlier`: the nearest node above whose branch
    tests the same `player`, or else the root. `share` is the branch's share of the parent's
    training rows, and `reach` the product of that player's shares so far. `depth` counts the
    players so far. `value` is a leaf's value, and 1 for any other node.
    """

    starts: Longs
    parent: Ints
    player: Ints
    share: Floats
    value: Floats
    earlier: Ints
    reach: Floats
    depth: Ints


@kernel
def trace(paths: Paths, weights: Floats) -> None:
    """Fill `earlier`, `reach` and `depth`, and each node's share of its root's rows."""
    for tree in range(len(paths.starts) - 1):
        root = paths.starts[tree]
        paths.earlier[root], paths.reach[root], paths.depth[root], weights[root] = 0, 1, 0, 1
        for node in range(root + 1, paths.starts[tree + 1]):
            above = paths.parent[node]
            weights[node] = weights[root + above] * paths.share[node]
            paths.depth[node] = paths.depth[root + above]
            while above and paths.player[root + above] != paths.player[node]:
                above = paths.parent[root + above]
            paths.earlier[node] = above
            paths.reach[node] = paths.reach[root + above] * paths.share[node]
            paths.depth[node] += above == 0


@inner
def _by_meeting(meeting: int, averaged: float, turns_off: float, follows: float) -> float:
    otherwise = turns_off if meeting == TURNS_OFF else averaged
    return follows if meeting == FOLLOWS else otherwise


@kernel
def add_shapley_values(
    paths: Paths, n_points: Longs, points: Floats, meetings: Octets, mass: Floats, out: Floats
) -> None:
    """Add to `out[output, player, lane]`. The trees take the outputs in turn.

    `meetings` is [node, lane], and is overwritten. `points[n]` has n pairs of a chance and its
    weight. `mass` is room for a line of lanes for each node of one tree.
    """
    for tree in range(len(paths.starts) - 1):
        root, end = paths.starts[tree], paths.starts[tree + 1]
        for node in range(root + 1, end):
            if paths.earlier[node]:
                own, above = meetings[node], meetings[root + paths.earlier[node]]
                for lane in range(len(own)):
                    own[lane] *= above[lane] == FOLLOWS
        for point in range(n_points[tree]):
            chance, weight = points[n_points[tree], point, 0], points[n_points[tree], point, 1]
            _spread(paths, root, end, chance, meetings, mass)
            _gather(paths, root, end, chance, weight, meetings, mass, out[tree % len(out)])


@inner
def _spread(
    paths: Paths, root: int, end: int, chance: float, meetings: Octets, mass: Floats
) -> None:
    """Give each node the weight that reaches it, and each leaf that times its value."""
    for lane in range(mass.shape[1]):
        mass[0, lane] = 1
    for node in range(root + 1, end):
        absent = paths.reach[node] * (1 - chance)
        before = paths.reach[root + paths.earlier[node]] * (1 - chance) + chance
        scale = paths.value[node] / before
        averaged = paths.value[node] * paths.share[node]
        turns_off, follows = absent * scale, (absent + chance) * scale
        own, parent, meeting = mass[node - root], mass[paths.parent[node]], meetings[node]
        for lane in range(len(own)):
            own[lane] = parent[lane] * _by_meeting(meeting[lane], averaged, turns_off, follows)


@inner
def _gather(
    paths: Paths, root: int, end: int, chance: float, weight: float, meetings: Octets,
    mass: Floats, out: Floats,
) -> None:  # fmt: skip
    """Sum the leaves upward. A branch credits its player with what it adds to the earlier ones."""
    for node in range(end - 1, root, -1):
        reach, earlier = paths.reach[node], paths.reach[root + paths.earlier[node]]
        credited = (1 - earlier) / (earlier * (1 - chance) + chance)
        turns_off = weight * (-1 / (1 - chance) - credited)
        follows = weight * ((1 - reach) / (reach * (1 - chance) + chance) - credited)
        is_last_child = node + 1 == end or paths.parent[node + 1] != paths.parent[node]
        kept = 0.0 if is_last_child else 1.0
        own, parent, meeting = mass[node - root], mass[paths.parent[node]], meetings[node]
        line = out[paths.player[node]]
        for lane in range(len(own)):
            line[lane] += own[lane] * _by_meeting(meeting[lane], 0.0, turns_off, follows)
            parent[lane] = kept * parent[lane] + own[lane]
