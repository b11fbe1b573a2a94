"""A single tree: Shapley values of the probabilities. A blank is averaged, and so gets 0."""

import numpy as np

from terazi.compute.arrays import Floats, Ints, Octets, offsets
from terazi.compute.kernels import kernel, wide
from terazi.data.table import Table
from terazi.learners.tree.model import Tree
from terazi.learners.tree.walking import BLANK, Branches, Rows, branch_of
from terazi.learners.tree.workspace import LEAF
from terazi.reasons.attribution import Attribution
from terazi.reasons.background import Background, sources_of
from terazi.reasons.path_kernels import AVERAGED, FOLLOWS, TURNS_OFF
from terazi.reasons.paths import TreeSum


def attribution(model: Tree, background: Background) -> Attribution:
    return mean_of([model], background)


def mean_of(trees: list[Tree], background: Background) -> Attribution:
    """Each tree is laid out once for each class but the first, which loses what they gain."""
    features, n_outputs = background.schema.features, len(background.schema.classes) - 1
    copies = [tree for tree in trees for _ in range(n_outputs)]
    starts = offsets([tree.n_terms for tree in copies])
    n_children = [(tree.branches.test != LEAF) * tree.branches.n_children for tree in copies]
    values = [tree.node_probabilities()[:, 1:].T.ravel() / len(trees) for tree in trees]
    summed = TreeSum.of(
        starts,
        np.concatenate([tree.branches.first_child for tree in copies]),
        np.concatenate(n_children),
        np.concatenate([tree.branches.feature for tree in copies]),
        np.concatenate([tree.sizes for tree in copies]),
        np.concatenate(values),
        n_outputs,
    )
    credit = background.credit(sources_of(features))

    def of(table: Table) -> Floats:
        def meet(rows: Ints, out: Octets) -> None:
            for tree, start in zip(trees, starts[:-1:n_outputs], strict=True):
                own = out[start : start + n_outputs * tree.n_terms].reshape(
                    n_outputs, -1, len(rows)
                )
                _meet(tree.branches, Rows(table.numbers, table.codes, rows), own[0])
                own[1:] = own[0]

        others = credit(summed.shapley_values(table.n_rows, len(features), meet))
        return np.concatenate([-others.sum(axis=2, keepdims=True), others], axis=2)

    return Attribution(np.append(1 - summed.means.sum(), summed.means), of)


@kernel
def _meet(tree: Branches, data: Rows, out: Octets) -> None:
    for node in range(len(tree.test)):
        if tree.test[node] != LEAF:
            first = tree.first_child[node]
            for lane in range(len(data.rows)):
                branch = branch_of(node, wide(data.rows[lane]), tree, data.numbers, data.codes)
                for child in range(first, first + tree.n_children[node]):
                    out[child, lane] = AVERAGED if branch == BLANK else TURNS_OFF
                if branch != BLANK:
                    out[first + branch, lane] = FOLLOWS
