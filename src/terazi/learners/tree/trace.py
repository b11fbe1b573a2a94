"""What growing and pruning a tree leave behind, for the working."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.learners.tracing import Trace, Tracer
from terazi.learners.tree.walking import Branches
from terazi.learners.tree.workspace import Plan


@dataclass(frozen=True, eq=False)
class Growth:
    """An unpruned tree, with all that the grower was given. `level` is the chi-square test's."""

    table: Table
    rows: Ints
    weights: Floats
    plan: Plan
    tree: Branches
    counts: Floats
    level: float | None = None


@dataclass(frozen=True, eq=False)
class CutBack:
    """One pass from the leaves of `tree` up, which left each node with `n_children`.

    A node would lose `as_leaf` as a leaf, and loses `achieved` as it was left. Both include `price`
    for each leaf that has rows.
    """

    kind: str
    tree: Branches
    counts: Floats
    as_leaf: Floats
    achieved: Floats
    n_children: Ints
    price: float


class Settlement(NamedTuple):
    """A node's estimated errors: as a leaf, as it stands, and as its `largest` child alone."""

    node: int
    outcome: int
    largest: int
    size: float
    wrong: float
    as_leaf: float
    as_tree: float
    as_branch: float


@dataclass(frozen=True, eq=False)
class ErrorBased:
    """C4.5's pruning of `tree`, in the order in which it happened."""

    tree: Branches
    confidence: float
    z: float
    log: list[Settlement]


Prunings = list[CutBack | ErrorBased]


@dataclass(frozen=True, eq=False)
class AlphaSearch:
    """What the held-out rows of inner folds lose under each of `alphas`, which fall."""

    alphas: Floats
    losses: Floats
    folds: int

    @property
    def best(self) -> int:
        """The strongest pruning of those that cost least."""
        return int(np.argmin(self.losses))


@dataclass(eq=False)
class TreeTrace(Trace):
    """Filled in as the tree is learned. `held_out` are the rows kept back for pruning."""

    method = "tree"

    costs: Floats
    growth: Growth = field(init=False)
    prunings: Prunings = field(default_factory=list)
    held_out: Ints | None = None
    alpha_search: AlphaSearch | None = None

    @classmethod
    def added_to(cls, tracer: Tracer | None, costs: Floats) -> "TreeTrace | None":
        if tracer is None:
            return None
        trace = cls(costs)
        tracer.traces.append(trace)
        return trace
