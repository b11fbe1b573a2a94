"""Boosted trees."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs, Octets, offsets, softmax
from terazi.data.table import Table
from terazi.learners.boosting.binning import Binning
from terazi.learners.boosting.partitioning import add_scores
from terazi.learners.boosting.workspace import MASK_BYTES, Nodes
from terazi.learners.contract import Fitted

ROWS_AT_ONCE = 16_384


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees end to end, which take the outputs in turn. A `first_child` counts from its root."""

    starts: Longs
    nodes: Nodes

    @classmethod
    def joined(cls, parts: list["Trees"]) -> "Trees":
        if len(parts) == 1:
            return parts[0]
        sizes = np.concatenate([part.starts[1:] - part.starts[:-1] for part in parts])
        fields = zip(*(part.nodes for part in parts), strict=True)
        return cls(offsets(sizes), Nodes(*map(np.concatenate, fields)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def first(self, count: int) -> "Trees":
        end = self.starts[count]
        return Trees(self.starts[: count + 1], self.nodes.first(end))

    def scores(self, bins: Octets, intercepts: Floats) -> Floats:
        """[output, row], from `bins` [feature, row]."""
        scores = np.repeat(intercepts[:, None], bins.shape[1], axis=1)
        rows, spare = np.empty((2, bins.shape[1] + 1), dtype=np.uint32)
        spans = np.empty((np.diff(self.starts).max(initial=1), 2), dtype=np.int64)
        sides = np.empty(8 * MASK_BYTES, dtype=np.uint8)
        feature, first_child, left, value, *_ = self.nodes
        add_scores(
            self.starts, feature, first_child, left, value, bins, rows, spare, sides, spans, scores
        )
        return scores


def class_probabilities(scores: Floats, present: Bools) -> Floats:
    """[row, class] from `scores` [output, row]. Of two classes, only the second has an output."""
    probabilities = np.zeros((scores.shape[1], len(present)))
    if np.count_nonzero(present) > len(scores):
        scores = np.vstack([np.zeros(scores.shape[1]), scores])
    probabilities[:, present] = softmax(scores.T)
    return probabilities


def n_outputs(present: Bools) -> int:
    count = int(np.count_nonzero(present))
    return 1 if count == 2 else count


@dataclass(frozen=True, eq=False)
class BoostedTrees(Fitted):
    """A row's score for each output is its intercept, plus the value of its leaf in each tree.

    The `bags` follow one another, and their values are already divided by their number. Only the
    classes `present` in training have outputs. `losses` has the held-out log loss by round.
    """

    structure = "boosted_trees"

    binning: Binning
    trees: Trees
    intercepts: Floats
    present: Bools
    bags: int
    losses: Floats

    @property
    def rounds(self) -> int:
        return len(self.trees) // (self.bags * len(self.intercepts))

    @property
    def n_terms(self) -> int:
        return len(self.trees.nodes.value)

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        blocks = np.array_split(rows, 1 + len(rows) // ROWS_AT_ONCE)
        scores = [
            self.trees.scores(self.binning.apply(table, block), self.intercepts) for block in blocks
        ]
        return class_probabilities(np.hstack(scores), self.present)
