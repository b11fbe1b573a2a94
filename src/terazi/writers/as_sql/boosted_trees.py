"""Boosted trees: a CASE for each tree, summed into each output's score."""

import math
from itertools import pairwise

import numpy as np

from terazi.compute.arrays import MISSING, Bools
from terazi.learners.boosting.binning import BLANK_BIN, Binning
from terazi.learners.boosting.model import BoostedTrees
from terazi.learners.boosting.workspace import Nodes
from terazi.writers.as_sql import _limits
from terazi.writers.as_sql._code_sets import CodeSets
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import by_code
from terazi.writers.as_sql._maths import softmax, sums_of_trees
from terazi.writers.as_sql._syntax import (
    Operand,
    Value,
    above,
    at_most,
    case,
    if_null,
    total,
    whole,
)

BEYOND_ANY_NUMBER = 1e307
LEAF_DECIMALS = 10
"""A million leaves together then move a score by less than 0.0001."""


def probabilities(model: BoostedTrees, columns: Columns) -> list[Value]:
    _limits.check_boosted_nodes(columns.query.engine, model.n_terms)
    splits, nodes, starts = _Splits(model.binning, columns), model.trees.nodes, model.trees.starts
    trees = [
        columns.query.frozen(_tree(nodes, slice(start, end), splits))
        for start, end in pairwise(starts)
    ]
    n_outputs = len(model.intercepts)
    sums = sums_of_trees(columns.query, [trees[output::n_outputs] for output in range(n_outputs)])
    scores: list[Operand] = [total(each) for each in zip(model.intercepts, sums, strict=True)]
    in_turn = iter([0.0, *scores] if np.count_nonzero(model.present) > n_outputs else scores)
    return softmax(columns.query, [next(in_turn) if each else None for each in model.present])


def _tree(nodes: Nodes, span: slice, splits: "_Splits") -> Value:
    """The larger branch goes on in the same CASE, so that 2ⁿ leaves nest at most n deep."""
    features, values = nodes.feature[span].tolist(), nodes.value[span].tolist()
    first_children, sizes = nodes.first_child[span].tolist(), [1] * len(values)
    for node in reversed(range(len(sizes))):
        if child := first_children[node]:
            sizes[node] = sizes[child] + sizes[child + 1]
    goes_left = np.unpackbits(nodes.left[span], axis=1, bitorder="little").astype(bool)

    def written(node: int) -> Value:
        branches = []
        while child := first_children[node]:
            side = int(sizes[child + 1] < sizes[child])
            bins = ~goes_left[node] if side else goes_left[node]
            branches.append((splits.takes(features[node], bins), written(child + side)))
            node = child + 1 - side
        return case(branches, round(values[node], LEAF_DECIMALS))

    return written(0)


class _Splits:
    """Tests of whether a row's bin is among those that a branch takes."""

    def __init__(self, binning: Binning, columns: Columns) -> None:
        self._cuts, self._sizes, query = binning.cuts, binning.sizes, columns.query
        # A blank becomes the lowest or the highest number, whichever side it is to go to.
        self._blank_low = [query.named(if_null(each, -math.inf)) for each in columns.numbers]
        self._blank_high = [query.named(if_null(each, math.inf)) for each in columns.numbers]
        self._sets = []
        for code, bins in zip(columns.codes, binning.level_bins, strict=True):
            if not np.array_equal(bins, np.arange(len(bins)) - MISSING):
                own_codes = [whole(int(each) + MISSING) for each in bins]
                code = query.named(by_code(code, own_codes, whole(MISSING)))
            self._sets.append(CodeSets(query, code, int(bins.max(initial=0))))

    def takes(self, feature: int, bins: Bools) -> Value:
        bins = bins[: self._sizes[feature]]
        if feature >= len(self._cuts):
            codes = (np.flatnonzero(bins) + MISSING).tolist()
            return self._sets[feature - len(self._cuts)].holds(codes)
        takes_blanks, takes_lowest = bins[BLANK_BIN], bins[BLANK_BIN + 1]
        n_low_bins = np.count_nonzero(bins[BLANK_BIN + 1 :] == takes_lowest)
        cuts = self._cuts[feature]
        cut = cuts[n_low_bins - 1] if n_low_bins <= len(cuts) else BEYOND_ANY_NUMBER
        value = (self._blank_low if takes_blanks == takes_lowest else self._blank_high)[feature]
        return at_most(value, cut) if takes_lowest else above(value, cut)
