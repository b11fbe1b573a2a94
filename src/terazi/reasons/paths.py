"""Exact Shapley values of a sum of trees, where an absent column is averaged at each node."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs, Octets, ratio, totals
from terazi.reasons.path_kernels import LANES, Paths, add_shapley_values, trace


@dataclass(frozen=True, eq=False)
class TreeSum:
    """`means` has each output's mean over the training rows."""

    paths: Paths
    means: Floats
    n_points: Longs
    points: Floats

    @classmethod
    def of(
        cls, starts: Longs, first_child: Ints, n_children: Ints, players: Ints, sizes: Floats,
        values: Floats, n_outputs: int,
    ) -> "TreeSum":  # fmt: skip
        """From trees end to end, which take the outputs in turn, with an entry for each node.

        `first_child` counts from the tree's root, `players` has the one that a node tests, and
        `sizes` its training weight.
        """
        trees = np.arange(len(starts) - 1).repeat(np.diff(starts))
        roots, nodes = starts[trees], np.arange(len(sizes))
        senders = nodes.repeat(n_children)
        places = np.arange(len(senders)) - (np.cumsum(n_children) - n_children)[senders]
        parents = roots.copy()
        parents[(roots + first_child)[senders] + places] = senders
        paths = Paths(
            starts=starts,
            parent=(parents - roots).astype(np.int32),
            player=players[parents],
            share=ratio(sizes, sizes[parents], 0),
            value=np.where(n_children == 0, values, 1.0),
            earlier=np.empty(len(nodes), dtype=np.int32),
            reach=np.empty(len(nodes)),
            depth=np.empty(len(nodes), dtype=np.int32),
        )
        weights = np.empty(len(nodes))
        trace(paths, weights)
        means = totals(trees % n_outputs, weights * values * (n_children == 0), n_outputs)
        n_points = (np.maximum.reduceat(paths.depth, starts[:-1]).astype(np.int64) + 1) // 2
        return cls(paths, means, n_points, _gauss_legendre(int(n_points.max())))

    def shapley_values(
        self, n_rows: int, n_players: int, meet: Callable[[Ints, Octets], None]
    ) -> Floats:
        """[row, player, output]. `meet(rows, out)` says how rows meet each node's branch."""
        meetings = np.zeros((len(self.paths.parent), LANES), dtype=np.uint8)
        mass = np.empty((np.diff(self.paths.starts).max(), LANES))
        firsts = range(0, n_rows, LANES)
        values = np.zeros((len(firsts), len(self.means), n_players, LANES))
        for first, out in zip(firsts, values, strict=True):
            meet(np.arange(first, first + LANES, dtype=np.int32).clip(max=n_rows - 1), meetings)
            add_shapley_values(self.paths, self.n_points, self.points, meetings, mass, out)
        by_row = values.transpose(0, 3, 2, 1)
        return by_row.reshape(len(firsts) * LANES, n_players, len(self.means))[:n_rows]


def _gauss_legendre(most: int) -> Floats:
    """[number of points, point, its place or its weight], for integrals from 0 to 1."""
    points = np.zeros((most + 1, most, 2))
    for count in range(1, most + 1):
        places, weights = np.polynomial.legendre.leggauss(count)
        points[count, :count] = np.column_stack([(places + 1) / 2, weights / 2])
    return points
