"""Boosted trees, by what each column does over all of them."""

import numpy as np

from terazi.compute.arrays import Floats, shares, totals
from terazi.data.table import Table
from terazi.learners.boosting.model import BoostedTrees
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.writers.as_text._curves import milestones
from terazi.writers.as_text._effects import ranking, rough_effects
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def shows_every_column(model: BoostedTrees) -> bool:
    return False


def describe(model: BoostedTrees, view: View) -> Explanation:
    nodes, n_trees = model.trees.nodes, len(model.trees)
    leaves = np.count_nonzero(nodes.first_child == 0) / n_trees
    summary = sentences(
        ngettext(
            "It adds up {count:,} small tree of about {leaves:,.0f} leaves.",
            "It adds up {count:,} small trees of about {leaves:,.0f} leaves.",
            n_trees,
        ).format(count=n_trees, leaves=leaves),
        ngettext(
            "Boosting ran for {count:,} round.",
            "Boosting ran for {count:,} rounds, each correcting those before it.",
            model.rounds,
        ).format(count=model.rounds),
        gettext("It is the mean of {count:,} such runs, or bags.").format(count=model.bags)
        if model.bags > 1
        else "",
    )
    gains = totals(nodes.feature, nodes.gain, len(view.schema.features))
    importance = view.schema.by_source(shares(gains))
    caption = gettext("Each column's share of the fall in log loss on the training rows:")
    blocks: list[Block] = [summary, *ranking(view, importance, caption)]
    if len(model.losses):
        blocks.append(_loss_grid(model.losses[: model.rounds]))
    facts = {
        "trees": n_trees,
        "rounds": model.rounds,
        "bags": model.bags,
        "gain_importance": importance,
        "held_out_loss_curve": model.losses,
    }
    return Explanation(blocks, facts)


def _loss_grid(losses: Floats) -> Grid:
    rows = [[number(turn + 1, ","), figure(losses[turn])] for turn in milestones(len(losses))]
    caption = gettext("The log loss on the rows that each bag held out:")
    return Grid([gettext("round"), gettext("log loss")], rows, caption)


def explain_row(model: BoostedTrees, view: View, row: Table, steps: bool) -> Explanation:
    """Credits each step of each path with the change that it makes to the tree's value."""
    decision, rival = view.decision_and_runner_up(model.probabilities(row, row.all_rows)[0])
    trees, nodes = model.trees, model.trees.nodes
    bins = model.binning.apply(row, row.all_rows)[:, 0]
    labels = np.resize(np.flatnonzero(model.present)[-len(model.intercepts) :], len(trees))
    signs = (labels == decision) * 1.0 - (labels == rival)
    effects, roots = np.zeros(len(bins)), trees.starts[:-1]
    node = roots.copy()
    while len(going := np.flatnonzero(nodes.first_child[node])):
        parent = node[going]
        feature = nodes.feature[parent]
        goes_left = nodes.left[parent, bins[feature] >> 3] >> (bins[feature] & 7) & 1
        node[going] = roots[going] + nodes.first_child[parent] + 1 - goes_left
        change = nodes.value[node[going]] - nodes.value[parent]
        effects += totals(feature, signs[going] * change, len(bins))
    caption = gettext("How each column moved the log odds of {decision} against {rival}:")
    classes = view.schema.classes
    return rough_effects(
        row, effects, caption.format(decision=classes[decision], rival=classes[rival]), steps
    )
