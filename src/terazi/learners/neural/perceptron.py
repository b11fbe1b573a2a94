"""Rosenblatt's perceptron, with one weighted sum a class."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse, special

from terazi.compute.arrays import Bools, Floats, Ints, Longs
from terazi.compute.kernels import kernel
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.linear import LinearModel, sparse_inputs
from terazi.learners.preparation.ordinal_levels import learn_on_levels
from terazi.learners.preparation.steps import Prepared
from terazi.learners.settings import Count, Positive


@kernel
def _one_pass(
    starts: Longs, places: Longs, values: Floats, labels: Ints, steps: Floats, present: Bools,
    order: Longs, seen: int, weights: Floats, timed: Floats, sums: Floats,
) -> int:  # fmt: skip
    """Correct the weights at each mistake, and count those. `timed` sums corrections × time."""
    mistakes = 0
    for turn in range(len(order)):
        row, rival = order[turn], -1
        for label in range(len(sums)):
            sums[label] = 0.0
            for entry in range(starts[row], starts[row + 1]):
                sums[label] += values[entry] * weights[places[entry], label]
            if present[label] and label != labels[row] and (rival < 0 or sums[label] > sums[rival]):
                rival = label
        if rival >= 0 and sums[rival] >= sums[labels[row]] - 1e-9:
            mistakes += 1
            for entry in range(starts[row], starts[row + 1]):
                change = steps[row] * values[entry]
                weights[places[entry], labels[row]] += change
                weights[places[entry], rival] -= change
                timed[places[entry], labels[row]] += (seen + turn) * change
                timed[places[entry], rival] -= (seen + turn) * change
    return mistakes


@dataclass(kw_only=True, eq=False, repr=False)
class Perceptron(Method):
    """Stops at the first pass without a mistake. Failing that, it averages its weights."""

    name = "perceptron"
    complexity = 36
    takes_text = True

    epochs: Count = 50
    learning_rate: Positive = 0.1

    def learn(self, table: Table, rows: Ints, context: Context) -> LinearModel | Prepared:
        if table.schema.ordinal:
            return learn_on_levels(self, table, rows, context)
        encoding = Encoding.fit(table, rows)
        vocabularies = table.vocabularies(rows)
        parts = [
            encoding.numbers(table, rows),
            sparse_inputs(encoding, vocabularies, table, rows),
            np.ones((len(rows), 1)),
        ]
        inputs = sparse.hstack([sparse.csr_array(part) for part in parts], format="csr")
        layout = inputs.indptr.astype(np.int64), inputs.indices.astype(np.int64), inputs.data
        labels = table.labels[rows]
        row_weights = table.weights[rows]
        present = table.class_weights(rows) > 0
        steps, random = self.learning_rate / 2 * row_weights / row_weights.mean(), context.random()
        weights, timed = np.zeros((2, inputs.shape[1], table.n_classes))
        for epoch in range(self.epochs):
            order, sums = random.permutation(len(rows)), np.empty(table.n_classes)
            seen = epoch * len(rows)
            if not _one_pass(*layout, labels, steps, present, order, seen, weights, timed, sums):
                break
        else:
            weights = weights - timed / (self.epochs * len(rows))
        flag_means = encoding.flag_means(table, rows)
        model = LinearModel(
            encoding, vocabularies, weights[:-1], weights[-1], 1.0, present, flag_means
        )
        return replace(
            model, sharpness=_sharpness(model.sums(table, rows[:5000]), labels[:5000], present)
        )


def _sharpness(sums: Floats, labels: Ints, present: Bools) -> float:
    """The scale at which the sums make the best probabilities. It changes no order of classes."""
    own, rivals = sums[np.arange(len(labels)), labels], sums[:, present]
    # A little doubt keeps the scale finite where no training row is wrong.
    doubt = 1 / (len(labels) + 2)
    targets = (1 - doubt) * own + doubt * rivals.mean(axis=1)
    scales = np.geomspace(0.03, 100, 30) / (rivals.std() or 1)
    return float(
        min(scales, key=lambda s: np.mean(special.logsumexp(s * rivals, axis=1) - s * targets))
    )
