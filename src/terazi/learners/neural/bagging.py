"""The default network: one hidden layer a bag, each stopped by its own fold, joined into one."""

import math
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Bools, Floats, Longs, Singles, shares, totals
from terazi.data.resampling.splits import Splits
from terazi.data.table import Table
from terazi.learners.contract import Context
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.initialisation import initial_layers
from terazi.learners.neural.model import NeuralNetModel
from terazi.learners.neural.network_encoding import NetworkEncoding
from terazi.learners.neural.workspace import Workspace

UNITS_FOR_TWO_CLASSES = 32
UNITS_FOR_MORE = 64
GAIN = 0.4
LEARNING_RATE = 0.01
DROPOUT = 0.2
WEIGHT_DECAY = 1.0
OUTPUT_DECAY = 0.1
LEAST_RELEVANCE = 0.01
NEWEST_SHARE = 0.2
"""What the last epoch's weights count for in the moving average."""
UNAVERAGED_EPOCHS = 3
MOST_EPOCHS = 60
LEAST_PATIENCE, MOST_PATIENCE = 3, 8
PATIENCE_IN_ROWS = 100_000


class Problem(NamedTuple):
    """What the bags share. `sources` has the feature that each number and flag is made from."""

    inputs: Inputs
    sources: Longs
    present: Bools


class Bag(NamedTuple):
    layers: list[Singles]
    losses: list[float]
    held_out_losses: list[float]
    held_out: Floats


def learn_bags(table: Table, splits: Splits, context: Context) -> tuple[NeuralNetModel, Floats]:
    """The model, and each bag's probabilities for its split's test rows."""
    rows = splits.rows
    encoding, present = NetworkEncoding.fit_rich(table, rows), table.class_weights(rows) > 0
    problem = Problem(encoding.inputs(table, rows), encoding.sources(table.schema), present)
    places = np.zeros(table.n_rows, dtype=np.int64)
    places[rows] = np.arange(len(rows))
    bags = [
        _learn_bag(
            problem, places[splits.train(i)], places[splits.test(i)], context.part(i).random()
        )
        for i in range(len(splits))
    ]
    model = NeuralNetModel(
        encoding,
        joined([bag.layers for bag in bags]),
        "relu",
        "cross_entropy",
        present,
        _mean_curve([bag.losses for bag in bags]),
        _mean_curve([bag.held_out_losses for bag in bags]),
    )
    return model, np.concatenate([bag.held_out for bag in bags])


def joined(networks: list[list[Singles]]) -> list[Singles]:
    """The one wide network whose last sums are the mean of these networks'."""
    hidden, outputs = zip(*networks, strict=True)
    biases = np.sum([layer[-1] for layer in outputs], axis=0)
    output = np.vstack([*(layer[:-1] for layer in outputs), biases]) / np.float32(len(networks))
    return [np.hstack(hidden), output]


def _learn_bag(problem: Problem, train: Longs, test: Longs, random: np.random.Generator) -> Bag:
    """What is tested, and kept, is a moving average of the weights, which is steadier than they."""
    inputs, start = problem.inputs, _start(problem, train, random)
    n_numbers, batch_size = inputs.numbers.shape[1], int(np.clip(len(train) // 20, 16, 64))
    learner, average = (
        Workspace(start, n_numbers, "relu", "cross_entropy", problem.present, batch_size)
        for _ in range(2)
    )
    learner.prepare(adam=True, momentum=0.9, decay=OUTPUT_DECAY / len(train))
    learner.drop_out(DROPOUT, random)
    weights, decays = learner.layers_of(learner.parameters)[0], learner.decays[0]
    weighted = np.delete(np.arange(len(weights)), n_numbers)  # all but the biases
    decays[weighted] = WEIGHT_DECAY / len(train)
    losses, held_out_losses, kept = [], [], learner.parameters.copy()
    best, waited = math.inf, 0
    patience = min(max(PATIENCE_IN_ROWS // len(train), LEAST_PATIENCE), MOST_PATIENCE)
    for epoch in range(MOST_EPOCHS):
        losses.append(learner.run(inputs, random.permutation(train), LEARNING_RATE))
        relevance = _relevance(np.einsum("iu,iu->i", weights, weights)[weighted], problem.sources)
        decays[weighted] = (WEIGHT_DECAY / len(train) / relevance)[:, None]
        share = 1 if epoch < UNAVERAGED_EPOCHS else NEWEST_SHARE
        average.parameters += np.float32(share) * (learner.parameters - average.parameters)
        held_out_losses.append(loss := average.run(inputs, test))
        waited = 0 if loss < best * 0.999 else waited + 1
        if loss < best:
            best, kept = loss, average.parameters.copy()
        if waited == patience:
            break
    average.parameters[:] = kept
    held_out = np.empty((len(test), len(problem.present)))
    average.run(inputs, test, out=held_out)
    return Bag(average.layers_of(kept), losses, held_out_losses, shares(held_out))


def _start(problem: Problem, train: Longs, random: np.random.Generator) -> list[Singles]:
    """Small weights, with the classes' shares as the first answer."""
    inputs, n_classes = problem.inputs, len(problem.present)
    n_numbers = inputs.numbers.shape[1]
    n_flags = len(problem.sources) - n_numbers
    units = UNITS_FOR_TWO_CLASSES if n_classes <= 2 else UNITS_FOR_MORE
    layers = initial_layers(
        inputs.flags[train], n_numbers, n_flags, [units, n_classes], GAIN, random
    )
    log_counts = np.log(totals(inputs.labels[train], inputs.weights[train], n_classes) + 0.5)
    layers[-1][-1] = log_counts - log_counts.mean()
    return layers


def _relevance(squares: Singles, sources: Longs) -> Floats:
    """For each input, the mean of its column's summed `squares`, as a share of all columns'.

    Dividing the decay by it silences useless columns and frees useful ones: MacKay's automatic
    relevance determination.
    """
    by_column = np.bincount(sources, squares)[sources] / np.bincount(sources)[sources]
    total = by_column.sum()
    return np.asarray(
        (by_column / total * len(sources) if total else np.ones(len(sources))) + LEAST_RELEVANCE
    )


def _mean_curve(curves: list[list[float]]) -> Floats:
    """A bag that has stopped stays at its last loss."""
    length = max(map(len, curves))
    return np.asarray(np.mean([each + each[-1:] * (length - len(each)) for each in curves], axis=0))
