"""The grower's inputs and working memory, which all its kernels share.

A node's rows are a run of `work.rows`, and the runs of waiting nodes form a stack. A row that is
blank in a tested column is copied into every branch with a share of its weight.

A column with few values is searched through a histogram of the node. One with many keeps its
rows sorted, as 64-bit keys that are partitioned along with the rows.
"""

from typing import NamedTuple

from terazi.compute.arrays import Array, Bytes, Floats, Ints, Longs
from terazi.compute.kernels import inner

ROW_BITS, LABEL_BITS = 26, 10
RANK_SHIFT = ROW_BITS + LABEL_BITS
ROW_MASK, LABEL_MASK = (1 << ROW_BITS) - 1, (1 << LABEL_BITS) - 1
BLANK_RANK = (1 << ROW_BITS) - 1

LEAF, THRESHOLD, MANY_WAY, SUBSET = range(4)
DONE, NEEDS_ROWS, NEEDS_NODES, PAUSED = range(4)
N_NODES, N_WAITING, N_MEMBERS, N_TREES, RANDOM, CONSTANT = range(6)  # the slots of `work.state`
GAIN, SPLIT_INFO, LOW, HIGH = range(4)  # the slots of a column's best split
PLAIN_GAIN, LEAST_WEIGHT, N_CUTS = range(4, 7)  # and those that only the working reads
AVERAGE_GAIN, CHI_SQUARE = range(2)  # the slots of `work.notes`, also for the working

SLACK = 1e-9
GRAIN = 1.000001e-5
"""C4.5 charges a numeric column for its candidate cuts, but not for gaps as small as this."""


class Columns(NamedTuple):
    """`bins[slot[feature]]` holds 1 + each row's level or rank, and 0 for a blank.

    A negative slot means that the feature is `work.keys[~slot]` instead. A numeric
    feature's values by rank begin at `starts[feature]`, and those more than `crowding[feature]`
    ranks apart are sure to be more than GRAIN apart.
    """

    bins: Array
    slot: Longs
    n_values: Longs
    n_numeric: int
    labels: Array
    crowded: Array
    values: Floats
    starts: Longs
    crowding: Longs


class Plan(NamedTuple):
    """`quinlan` turns on C4.5's rules for numeric columns; `tried` is the columns a node sees.

    With `charge_levels`, a column of many levels loses the part of its gain that is chance.
    """

    gini: bool
    ratio: bool
    quinlan: bool
    subsets: bool
    scatter_blanks: bool
    min_leaf: float
    min_split: float
    min_gain: float
    max_depth: int
    tried: int
    chi_square_limits: Floats
    charge_levels: bool = False


class Samples(NamedTuple):
    """Tree t grows on the rows that have `weights[t]`, whose sorted columns are in `keys`.

    Its nodes and members follow the last tree's, from `roots[t]` and `first_members[t]`.
    """

    weights: Floats
    seeds: Longs
    keys: Longs
    roots: Longs
    first_members: Longs


class Nodes(NamedTuple):
    """A node's children are consecutive. `cut` holds the ranks on each side of a threshold, or
    the start and end in `members` of the levels that take a subset's first branch. A `waiting` node
    is (node, start, end, depth, a bit for each feature that is known to be constant in it).
    """

    test: Bytes
    feature: Ints
    first_child: Ints
    n_children: Ints
    cut: Ints
    counts: Floats
    members: Ints
    waiting: Longs


class Work(NamedTuple):
    state: Longs
    rows: Array
    weights: Floats
    keys: Longs
    spare: Longs
    spare_weights: Floats
    local: Array
    weight_of: Floats
    branch_of: Array
    histogram: Floats
    seen: Longs
    levels: Longs
    order: Longs
    order_keys: Floats
    branch_of_level: Longs
    branch_weights: Floats
    branch_starts: Longs
    branch_ends: Longs
    local_of: Longs
    totals: Floats
    known: Floats
    left: Floats
    terms: Floats
    candidates: Longs
    splits: Floats
    notes: Floats
    x_log_x: Floats


@inner
def uniform(state: Longs) -> float:
    """Park and Miller's generator: its products fit 64 bits, compiled or not."""
    state[RANDOM] = state[RANDOM] * 48271 % 2147483647
    return float(state[RANDOM] * (1 / 2147483647))
