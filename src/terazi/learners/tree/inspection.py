"""Why a node was split as it was. The grower is run on that node alone, and its notes are read."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.compute.arrays import Array, Bools, Floats, Ints, cross_counts, midpoints, totals
from terazi.data.table import Table
from terazi.learners.conditions import Condition
from terazi.learners.relevance import counts_by_value
from terazi.learners.tree import workspace
from terazi.learners.tree.grower import Grower
from terazi.learners.tree.histograms import put_levels_in_order
from terazi.learners.tree.paths import descend, parent_on
from terazi.learners.tree.ranked_columns import rank_columns
from terazi.learners.tree.trace import Growth
from terazi.learners.tree.workspace import SLACK

MOST_ORDERS_LISTED = 6
"""With more classes, only the order of levels that held the best grouping is listed."""


@dataclass(frozen=True, eq=False)
class Node:
    """The rows that reach a node, with their weights there, and the class weights."""

    index: int
    path: list[Condition]
    rows: Ints
    weights: Floats
    counts: Floats

    @property
    def size(self) -> float:
        return float(self.counts.sum())


@dataclass(frozen=True, eq=False)
class Cuts:
    """The ways to cut a column in two. `sides` is [cut, side, class].

    `branches` gives a cut's two conditions. Levels are cut in order of their share of a class,
    which `ordered_by` has for each cut.
    """

    sides: Floats
    branches: Callable[[int], list[Condition]]
    best: int
    ordered_by: list[int] | None = None

    def leave(self, least: float) -> Bools:
        """Whether each has this weight on both sides."""
        return np.asarray(self.sides.sum(axis=2).min(axis=1) >= least * (1 - SLACK))


@dataclass(frozen=True, eq=False)
class Split:
    """A column's best split: its branches that have rows, and their weights [branch, class]."""

    branches: list[Condition]
    counts: Floats
    cuts: Cuts | None = None


@dataclass(frozen=True)
class Candidate:
    """The grower's figures for a column.

    `plain_gain` is before any correction, and None if no split leaves the `least` weight in two
    branches. `gain` is also None if a correction leaves nothing.
    """

    feature: int
    plain_gain: float | None
    gain: float | None
    split_information: float
    least: float
    n_cuts: int
    is_crowded: bool
    low: int
    high: int

    @property
    def gain_ratio(self) -> float:
        return (self.gain or 0.0) / self.split_information


@dataclass(frozen=True)
class Search:
    """Of the columns that vary in a node. `chosen` is before the chi-square test, if any."""

    candidates: list[Candidate]
    chosen: int | None
    average_gain: float
    chi_square: float


class Inspector:
    def __init__(self, growth: Growth) -> None:
        self._growth, self._table = growth, growth.table

    @cached_property
    def _grower(self) -> Grower:
        """Of one split, which passes any chi-square test."""
        growth = self._growth
        limits = np.full_like(growth.plan.chi_square_limits, -1.0)
        plan = growth.plan._replace(max_depth=1, chi_square_limits=limits)
        return Grower(self._table, growth.rows, plan, float(growth.weights.sum()))

    def nodes(self) -> Iterator[Node]:
        """Depth first. A blank goes down every branch, at the branch's share."""
        growth, table, sizes = self._growth, self._table, self._growth.counts.sum(axis=1)
        reaching = [(growth.rows, growth.weights)]
        for node, path in descend(growth.tree, table.schema):
            if path:
                (rows, weights), condition = reaching[len(path) - 1], path[-1][1]
                share = sizes[node] / sizes[parent_on(path)] if sizes[node] else 0.0
                blank = table.blanks(condition.feature)[rows]
                weights = weights * (condition.holds(table, rows) + share * blank)
                reaching[len(path) :] = [(rows[weights > 0], weights[weights > 0])]
            rows, weights = reaching[len(path)]
            counts = totals(table.labels[rows], weights, table.n_classes)
            yield Node(node, [condition for _, condition in path], rows, weights, counts)

    def search(self, node: Node) -> Search:
        """Of a node that has two classes, and weight enough to be split."""
        grower, table = self._grower, self._table
        [(stump, _)] = grower.grow(totals(node.rows, node.weights, table.n_rows)[None], [0])
        candidates = [
            _candidate(feature, slots, node.size, bool(grower.crowded[feature]))
            for feature, slots in enumerate(grower.work.splits.tolist())
            if _varies(table, feature, node.rows[node.weights > 0])
        ]
        average, chi_square = grower.work.notes[[workspace.AVERAGE_GAIN, workspace.CHI_SQUARE]]
        chosen = int(stump.feature[0]) if stump.n_children[0] else None
        return Search(candidates, chosen, float(average), float(chi_square))

    def split(self, node: Node, candidate: Candidate) -> Split:
        """Of a candidate that has a `plain_gain`."""
        table, feature = self._table, candidate.feature
        if feature < len(table.numbers):
            cuts = self._thresholds(node, candidate)
        else:
            shape = (len(table.schema.features[feature].levels), table.n_classes)
            codes, labels = table.level_codes(feature)[node.rows], table.labels[node.rows]
            counts = cross_counts(codes, labels, node.weights, shape)
            if not self._growth.plan.subsets:
                levels = np.flatnonzero(counts.any(axis=1)).tolist()
                return Split(
                    [Condition(feature, levels=(each,)) for each in levels], counts[levels]
                )
            cuts = self._groupings(node, candidate, counts)
        return Split(cuts.branches(cuts.best), cuts.sides[cuts.best], cuts)

    def _thresholds(self, node: Node, candidate: Candidate) -> Cuts:
        table, feature = self._table, candidate.feature
        values, counts = counts_by_value(
            table.numbers[feature, node.rows],
            table.labels[node.rows],
            node.weights,
            table.n_classes,
        )

        def branches(cut: int) -> list[Condition]:
            threshold = float(midpoints(values[cut], values[cut + 1]))
            return [Condition(feature, up_to=threshold), Condition(feature, above=threshold)]

        ranked = table.derived(rank_columns)
        below_best = ranked.values[ranked.starts[feature] + candidate.low]
        return Cuts(_sides(counts), branches, int(values.searchsorted(below_best)))

    def _groupings(self, node: Node, candidate: Candidate, counts: Floats) -> Cuts:
        present, levels = np.flatnonzero(node.counts), np.flatnonzero(counts.any(axis=1))
        tried = list(range(1 if 2 in (len(present), len(levels)) else len(present)))
        if len(tried) > MOST_ORDERS_LISTED:
            tried = [candidate.low]
        orders = [self._in_order(levels, counts[levels][:, present], label) for label in tried]
        per_order = len(levels) - 1

        def branches(cut: int) -> list[Condition]:
            groups = np.split(orders[cut // per_order], [cut % per_order + 1])
            return [Condition(candidate.feature, levels=tuple(each.tolist())) for each in groups]

        sides = np.concatenate([_sides(counts[order]) for order in orders])
        best = tried.index(candidate.low) * per_order + candidate.high
        return Cuts(sides, branches, best, present[tried].repeat(per_order).tolist())

    def _in_order(self, levels: Array, counts: Floats, label: int) -> Array:
        """By the grower's own sort, which decides the order of levels that tie."""
        work = self._grower.work._replace(histogram=counts.ravel(), levels=np.arange(len(levels)))
        put_levels_in_order(len(levels), counts.shape[1], label, work)
        return levels[work.order[: len(levels)]]


def _candidate(feature: int, slots: list[float], size: float, is_crowded: bool) -> Candidate:
    plain_gain, gain = slots[workspace.PLAIN_GAIN], slots[workspace.GAIN]
    return Candidate(
        feature,
        plain_gain=plain_gain / size if plain_gain > -math.inf else None,
        gain=gain if gain > -1 else None,
        split_information=slots[workspace.SPLIT_INFO],
        least=slots[workspace.LEAST_WEIGHT],
        n_cuts=max(int(slots[workspace.N_CUTS]), 1),
        is_crowded=is_crowded,
        low=int(slots[workspace.LOW]),
        high=int(slots[workspace.HIGH]),
    )


def _varies(table: Table, feature: int, rows: Ints) -> bool:
    values = table.numbers[feature] if feature < len(table.numbers) else table.level_codes(feature)
    known = values[rows][~table.blanks(feature)[rows]]
    return bool((known != known[:1]).any())


def _sides(counts: Floats) -> Floats:
    """[cut, side, class], from the weights [value, class] of values in order."""
    return np.stack([counts.cumsum(axis=0)[:-1], counts[::-1].cumsum(axis=0)[-2::-1]], axis=1)
