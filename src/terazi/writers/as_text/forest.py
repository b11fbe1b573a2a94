"""A forest, by what each column does over all its trees."""

from itertools import pairwise

import numpy as np

from terazi.compute.arrays import shares, totals
from terazi.data.table import Table
from terazi.learners.relevance import gini
from terazi.learners.tree.forest import ForestModel
from terazi.learners.tree.paths import row_paths
from terazi.messages.translation import gettext, ngettext
from terazi.writers.as_text._effects import ranking, rough_effects
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(forest: ForestModel) -> bool:
    return False


def describe(forest: ForestModel, view: View) -> Explanation:
    gains = np.zeros(len(view.schema.features))
    for tree in forest.trees:
        impurity = tree.sizes * gini(tree.counts)
        inner = np.flatnonzero(tree.branches.n_children)
        first = tree.branches.first_child[inner]
        falls = impurity[inner] - impurity[first] - impurity[first + 1]
        gains += totals(tree.branches.feature[inner], falls, len(gains))
    importance = view.schema.by_source(shares(gains))
    leaves = np.mean([(tree.branches.n_children == 0).sum() for tree in forest.trees])
    summary = ngettext(
        "The mean of {count:,} tree of about {leaves:,.0f} leaves each.",
        "The mean of {count:,} trees of about {leaves:,.0f} leaves each.",
        len(forest.trees),
    ).format(count=len(forest.trees), leaves=leaves)
    caption = gettext(
        "Each column's share of the fall in Gini impurity, which favours many-valued ones:"
    )
    facts = {"trees": len(forest.trees), "gini_importance": importance}
    return Explanation([summary, *ranking(view, importance, caption)], facts)


def explain_row(forest: ForestModel, view: View, row: Table, steps: bool) -> Explanation:
    """Credits each step of each path with the change that it makes to the probability."""
    label = view.decide(forest.probabilities(row, row.all_rows))[0]
    effects = np.zeros(len(view.schema.features))
    for tree in forest.trees:
        probabilities = tree.node_probabilities()[:, label] / len(forest.trees)
        for share, path in row_paths(tree.branches, tree.sizes, row):
            nodes = pairwise([0, *(node for node, _ in path)])
            for (above, below), (_, condition) in zip(nodes, path, strict=True):
                effects[condition.feature] += share * (probabilities[below] - probabilities[above])
    caption = gettext("How each column moved the probability of {decision}, over all trees:")
    return rough_effects(row, effects, caption.format(decision=view.schema.classes[label]), steps)
