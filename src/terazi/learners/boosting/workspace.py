"""The booster's inputs, outputs and working memory, which all its kernels share.

A row's gradient and hessian are scaled to whole numbers and packed in one int64, the gradient in
the upper half. One addition then sums both, and subtracting histograms is exact.
"""

from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints, Longs, Octets, RowNumbers, Singles

HALF = 32
LOWER_HALF = 2**HALF - 1
PACKED_TOTAL = 2.0**30
"""What the sizes of all gradients, and all hessians, are scaled to add up to."""

MOST_LEAVES = 1024
MASK_BYTES = 32
DRAWS_TO_SPARE = 4096


class Data(NamedTuple):
    """`by_row` and `by_feature` hold the same bins. A histogram has each feature's at `starts`.

    `even_weights` says that every row has the `greatest_weight`.
    """

    by_row: Octets
    by_feature: Octets
    starts: Longs
    n_numeric: int
    labels: Ints
    weights: Floats
    greatest_weight: float
    even_weights: bool


class Plan(NamedTuple):
    """A tree sees `n_features` features drawn at random, and has `random_cuts` by that chance."""

    leaves: int
    min_leaf: float
    l2: float
    learning_rate: float
    row_share: float
    n_features: int
    random_cuts: float


class Bag(NamedTuple):
    """One sequence of trees.

    `odds[output, row]` is e to the power of the score so far. Validation rows have `weights` of 0.
    """

    training: RowNumbers
    validation: RowNumbers
    weights: Floats
    odds: Floats
    seed: Longs


class Nodes(NamedTuple):
    """A node's children are `first_child` and the next, counted from its root; a leaf has 0.

    `left` has a bit for each bin of the node's `feature`, set if it goes to the first child.
    """

    feature: Ints
    first_child: Ints
    left: Octets
    value: Floats
    weight: Floats
    gain: Floats

    @classmethod
    def zeros(cls, count: int) -> "Nodes":
        feature, first_child = np.zeros((2, count), dtype=np.int32)
        value, weight, gain = np.zeros((3, count))
        left = np.zeros((count, MASK_BYTES), dtype=np.uint8)
        return cls(feature, first_child, left, value, weight, gain)

    def first(self, count: int) -> "Nodes":
        arrays: list[Array] = [each[:count] for each in self]
        return Nodes(*arrays)


NODE = np.dtype(
    [
        *((name, np.int64) for name in ("start", "end", "others_start", "others_end")),
        *((name, np.int64) for name in ("histogram", "total")),
        *((name, np.int64) for name in ("feature", "position", "blanks_left", "left_total")),
        ("gain", np.float64),
    ]
)
"""A node of the tree being grown: its rows, its packed `total`, and the best split found for it."""


class Scratch(NamedTuple):
    """A tree learns from `rows`. The `others` only follow it, to have their odds updated.

    `sample` holds both as a round drew them, `n_sampled` how many it learns from, and `scales`
    what gradients and hessians were multiplied by.
    """

    nodes: np.ndarray
    histograms: Longs
    packed: Longs
    scales: Floats
    inverse_totals: Floats
    sample: RowNumbers
    n_sampled: Longs
    sides: Octets
    rows: RowNumbers
    spare: RowNumbers
    features: RowNumbers
    feature_starts: RowNumbers
    sorted_bins: Longs
    sorted_totals: Longs
    sort_keys: Floats
    running_totals: Longs
    draws: Singles

    @classmethod
    def for_data(cls, data: Data, leaves: int, random: np.random.Generator) -> "Scratch":
        n_rows, n_features = data.by_row.shape
        sample, rows, spare = np.empty((3, n_rows + 1), dtype=np.uint32)
        return cls(
            nodes=np.zeros(2 * leaves - 1, dtype=NODE),
            histograms=np.empty((leaves, data.starts[-1]), dtype=np.int64),
            packed=np.empty(n_rows, dtype=np.int64),
            scales=np.empty(2),
            inverse_totals=np.empty(n_rows),
            sample=sample,
            n_sampled=np.zeros(1, dtype=np.int64),
            sides=np.empty(8 * MASK_BYTES, dtype=np.uint8),
            rows=rows,
            spare=spare,
            features=np.arange(n_features, dtype=np.uint32),
            feature_starts=np.empty(n_features, dtype=np.uint32),
            sorted_bins=np.empty(256, dtype=np.int64),
            sorted_totals=np.empty(256, dtype=np.int64),
            sort_keys=np.empty(256),
            running_totals=np.empty(256, dtype=np.int64),
            draws=random.random(2 * n_rows + DRAWS_TO_SPARE, dtype=np.float32),
        )
