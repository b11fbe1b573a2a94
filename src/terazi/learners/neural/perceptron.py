"""Rosenblatt's perceptron, with one weighted sum a class."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from terazi.compute.arrays import Bools, Floats, Ints, Longs
from terazi.compute.kernels import kernel
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Context, Method
from terazi.learners.neural.classroom import Start
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.linear import LinearModel, sparse_inputs
from terazi.learners.neural.perceptron_rule import learn_by_rule
from terazi.learners.preparation.ordinal_levels import learn_on_levels
from terazi.learners.preparation.steps import Prepared
from terazi.learners.settings import Count, Positive
from terazi.learners.tracing import Trace

MOST_TURNS_TRACED = 24


class Turn(NamedTuple):
    """One row in one epoch, with each class's sum before any correction."""

    epoch: int
    row: int
    label: int
    sums: Floats
    is_wrong: bool


@dataclass(frozen=True, eq=False)
class PerceptronTrace(Trace):
    """`mistakes` counts each epoch's wrong rows."""

    method = "perceptron"

    schema: Schema
    rate: float
    n_rows: int
    turns: list[Turn]
    mistakes: list[int]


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
    """The most passes over the training rows."""
    learning_rate: Positive = 0.1
    """The size of the step that each mistake causes."""
    start: Start | None = None
    """Starting weights: "zeros", "random" or a list. They ask for the rule as it is taught:
    unscaled inputs, rows in their order, outputs of 0 or 1, and no averaging."""

    def learn(self, table: Table, rows: Ints, context: Context) -> LinearModel | Prepared:
        if table.schema.ordinal:
            return learn_on_levels(self, table, rows, context)
        if self.start is None:
            model = self._learn_shuffled(table, rows, context)
        else:
            model = learn_by_rule(table, rows, context, self.start, self.learning_rate, self.epochs)
        some = rows[:5000]
        sharpness = _sharpness(model.sums(table, some), table.labels[some], model.present)
        return replace(model, sharpness=sharpness)

    def _learn_shuffled(self, table: Table, rows: Ints, context: Context) -> LinearModel:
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
        sums, tracer = np.empty(table.n_classes), context.tracer

        def correct(order: Longs, seen: int) -> int:
            return _one_pass(*layout, labels, steps, present, order, seen, weights, timed, sums)

        n_turns = tracer.extent.count(self.epochs * len(rows), MOST_TURNS_TRACED) if tracer else 0
        turns: list[Turn] = []
        mistakes: list[int] = []
        for epoch in range(self.epochs):
            order, seen = random.permutation(len(rows)), epoch * len(rows)
            wrong, n_traced = 0, min(len(rows), n_turns - len(turns))
            for turn, place in enumerate(order[:n_traced]):
                is_wrong = correct(order[turn : turn + 1], seen + turn)
                wrong += is_wrong
                row, label = int(rows[place]), int(labels[place])
                turns.append(Turn(epoch, row, label, sums.copy(), bool(is_wrong)))
            mistakes.append(wrong + correct(order[n_traced:], seen + n_traced))
            if not mistakes[-1]:
                break
        else:
            weights = weights - timed / (self.epochs * len(rows))
        if tracer:
            tracer.traces.append(
                PerceptronTrace(table.schema, self.learning_rate, len(rows), turns, mistakes)
            )
        flag_means = encoding.flag_means(table, rows)
        return LinearModel(
            encoding, vocabularies, weights[:-1], weights[-1], 1.0, present, flag_means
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
