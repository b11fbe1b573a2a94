"""Boosted trees: Shapley values of the scores."""

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs, Octets
from terazi.compute.kernels import kernel
from terazi.data.table import Table
from terazi.learners.boosting.model import BoostedTrees
from terazi.reasons.attribution import Attribution, through_softmax
from terazi.reasons.background import Background, players_of
from terazi.reasons.path_kernels import FOLLOWS, TURNS_OFF
from terazi.reasons.paths import TreeSum


def attribution(model: BoostedTrees, background: Background) -> Attribution:
    return through_softmax(scores(model, background), model.present)


def scores(model: BoostedTrees, background: Background) -> Attribution:
    starts, n_outputs = model.trees.starts, len(model.intercepts)
    feature, first_child, left, value, weight, _ = model.trees.nodes
    players, sources = players_of(background.schema.features)
    n_children = np.where(first_child, 2, 0).astype(np.int32)
    trees = TreeSum.of(starts, first_child, n_children, players[feature], weight, value, n_outputs)
    credit = background.credit(sources)
    by_class = np.eye(len(model.present))[np.flatnonzero(model.present)[-n_outputs:]]

    def of(table: Table) -> Floats:
        bins = model.binning.apply(table, table.all_rows)

        def meet(rows: Ints, out: Octets) -> None:
            _meet(starts, feature, first_child, left, bins.take(rows, axis=1), out)

        values = trees.shapley_values(table.n_rows, len(sources), meet)
        return credit(values @ by_class)

    return Attribution((model.intercepts + trees.means) @ by_class, of)


@kernel
def _meet(
    starts: Longs, feature: Ints, first_child: Ints, left: Octets, bins: Octets, out: Octets
) -> None:
    for tree in range(len(starts) - 1):
        for node in range(starts[tree], starts[tree + 1]):
            if first_child[node]:
                child, mask, line = (
                    starts[tree] + first_child[node],
                    left[node],
                    bins[feature[node]],
                )
                first, second = out[child], out[child + 1]
                for lane in range(len(line)):
                    first[lane] = TURNS_OFF + (mask[line[lane] >> 3] >> (line[lane] & 7) & 1)
                for lane in range(len(line)):
                    second[lane] = TURNS_OFF + FOLLOWS - first[lane]
