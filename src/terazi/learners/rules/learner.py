"""A short list of rules simplified from a tree, or a user's own rules."""

from dataclasses import dataclass, replace
from itertools import compress
from statistics import NormalDist

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs, offsets, totals
from terazi.data.resampling.splits import hold_out
from terazi.data.table import Table
from terazi.io.files import display_name, open_text
from terazi.learners.conditions import Condition, merged, packed, row_sets
from terazi.learners.contract import Context, Method
from terazi.learners.rules import covering
from terazi.learners.rules.model import RuleList
from terazi.learners.rules.parsing import parse_rules
from terazi.learners.rules.trace import RulesTrace
from terazi.learners.settings import Amount, Positive, Share
from terazi.learners.tracing import Tracer
from terazi.learners.tree.learners import C45
from terazi.learners.tree.paths import leaf_paths
from terazi.learners.tree.trace import TreeTrace

MOST_ROWS = 100_000
MOST_CANDIDATES = 2000


@dataclass(kw_only=True, eq=False, repr=False)
class Rules(Method):
    """Each leaf of a C4.5 tree becomes a rule and loses the conditions that it does not need.

    The surest rules go first.
    """

    name = "rules"
    complexity = 10

    file: str | None = None
    """The path of a text file of your own IF ... THEN rules, which are used in place of
    learning."""
    min_leaf: Positive = 2
    """The fewest rows that at least two branches of each split in the tree must hold."""
    confidence: Share = 0.25
    """The confidence level for pruning the tree and its rules. Lower prunes more."""
    penalty: Amount = 1
    """A rule stays only if it saves more training errors than this. Higher gives fewer rules."""
    smoothing: Amount = 1
    """The rows' worth of the overall class shares mixed into each rule's probabilities."""

    def seconds(self, table: Table) -> float:
        return 1.5e-6 * table.n_cells

    def learn(self, table: Table, rows: Ints, context: Context) -> RuleList:
        if self.file is not None:
            return _written(self.file, table, rows)
        sample = rows
        if len(rows) > MOST_ROWS:
            fewer = hold_out(table, rows, MOST_ROWS / len(rows), context.random())
            sample = fewer if len(fewer) else rows
        premises = self._premises(table, sample, context.fitting_costs(table, rows), context.tracer)
        return RuleList.counted_on(premises, table, rows, self.smoothing)

    def _premises(
        self, table: Table, rows: Ints, costs: Floats, tracer: Tracer | None
    ) -> list[tuple[Condition, ...]]:
        weights, c45 = (
            cost_weights(table, rows, costs),
            C45(min_leaf=self.min_leaf, confidence=self.confidence),
        )
        tree = c45.grow(table, rows, weights, TreeTrace.added_to(tracer, costs))
        leaves = {
            leaf: path
            for leaf, path in leaf_paths(tree.branches, table.schema)
            if path and tree.sizes[leaf] > 0
        }
        heaviest = sorted(leaves, key=lambda leaf: -tree.sizes[leaf])[:MOST_CANDIDATES]
        if not heaviest:
            return []
        labels, z = tree.counts[heaviest].argmax(axis=1), NormalDist().inv_cdf(1 - self.confidence)
        sample = covering.Sample(table.labels[rows], weights, z)
        paths = [leaves[leaf] for leaf in heaviest]
        premises, covers, limits = _generalised(paths, labels, table, rows, sample)
        order = _surest_first(covers, labels, sample, float(self.min_leaf))
        keep, saved = _worth_keeping(covers[order], labels[order], sample, self.penalty)
        if tracer:
            tracer.traces.append(
                RulesTrace(
                    table.schema, paths, premises, labels, limits, order, saved, keep, self.penalty
                )
            )
        return [merged(premises[rule]) for rule in order[keep]]


def _generalised(
    paths: list[list[Condition]], labels: Longs, table: Table, rows: Ints, sample: covering.Sample
) -> tuple[list[list[Condition]], Longs, Floats]:
    """Each path less the conditions that it does not need, the rows that it then covers, and its
    error limit before and after.
    """
    number: dict[Condition, int] = {}
    members = np.array([number.setdefault(c, len(number) + 1) for path in paths for c in path])
    sets = row_sets(number, table, rows)
    starts = offsets([len(path) for path in paths])
    kept, covers = np.ones(len(members), bool), np.empty((len(paths), sets.shape[1]), np.int64)
    limits = np.empty((len(paths), 2))
    covering.generalise(sets, members, starts, labels, sample, kept, covers, limits)
    premises = [list(compress(path, kept[starts[rule] :])) for rule, path in enumerate(paths)]
    return premises, covers, limits


def _surest_first(covers: Longs, labels: Longs, sample: covering.Sample, least: float) -> Longs:
    left = packed(np.ones(len(sample.labels), bool))
    limits, order = np.zeros(len(labels)), np.empty(len(labels), dtype=np.int64)
    return order[: covering.put_in_order(covers, labels, sample, least, left, limits, order)]


def cost_weights(table: Table, rows: Ints, costs: Floats) -> Floats:
    """Case weights times the cost of missing each row's class, as a share of the dearest's.

    A row that counted more than once would pass for more evidence than it is, and escape pruning.
    """
    regrets = np.maximum((costs - np.diag(costs)[:, None]).sum(axis=1), 0)
    factors = np.maximum(regrets, 1e-3 * regrets.max() or 1)[table.labels[rows]]
    return np.asarray(table.weights[rows] * (factors / factors.max()))


def _rows_in(bits: Longs) -> Longs:
    return np.unpackbits(bits.view(np.uint8), bitorder="little").view(bool).nonzero()[0]


def _worth_keeping(
    covers: Longs, labels: Longs, sample: covering.Sample, penalty: float
) -> tuple[Bools, Floats]:
    """From the last rule up: whether each saves more errors than `penalty` over those after it,
    and how many it saves.
    """
    earlier = np.bitwise_or.accumulate(np.vstack([covers[:1] * 0, covers]), axis=0)
    by_class = totals(sample.labels, sample.weights)
    uncovered = np.delete(
        np.arange(len(sample.labels)), _rows_in(earlier[-1]) if len(covers) else []
    )
    left_over = totals(sample.labels[uncovered], sample.weights[uncovered], len(by_class))
    default = (left_over + 1e-6 * by_class).argmax()
    fallback = np.full(len(sample.labels), default)
    keep, saved = np.zeros(len(covers), dtype=bool), np.zeros(len(covers))
    for rule in reversed(range(len(covers))):
        own = _rows_in(covers[rule] & ~earlier[rule])
        actual = sample.labels[own]
        saved[rule] = sample.weights[own] @ (
            1.0 * (actual == labels[rule]) - (actual == fallback[own])
        )
        if saved[rule] > penalty + 1e-9:
            keep[rule], fallback[_rows_in(covers[rule])] = True, labels[rule]
    return keep, saved


def _written(path: str, table: Table, rows: Ints) -> RuleList:
    """Each rule is certain of its class. Without an ELSE, the rows left over decide that."""
    with open_text(path) as text:
        rules = parse_rules(text.read(), display_name(path), table.schema)
    model = RuleList.counted_on([each for each, _ in rules if each], table, rows, smoothing=0)
    certain = np.eye(table.n_classes)[[label for _, label in rules]]
    return replace(model, class_shares=np.vstack([certain, model.class_shares[len(rules) :]]))
