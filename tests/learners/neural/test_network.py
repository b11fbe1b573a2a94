from dataclasses import replace

import numpy as np
import pytest
from scipy import special

import terazi
from terazi.learners.inner_cv import bag_splits
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.bagging import joined
from terazi.learners.neural.workspace import Workspace
from terazi.learners.specs import learner_for
from tests.helpers import context_for, fit, mixed, table_of

ACTIVATIONS = {"relu": lambda z: np.maximum(z, 0), "sigmoid": special.expit, "tanh": np.tanh}


def plain_loss(layers, inputs, activation, loss):
    flags = np.eye(4)[inputs.flags].sum(axis=1)
    sums = np.c_[inputs.numbers, np.ones(7), flags] @ layers[0]
    for layer in layers[1:]:
        sums = np.c_[ACTIVATIONS[activation](sums), np.ones(7)] @ layer
    wanted = np.eye(3)[inputs.labels]
    losses = (
        (special.expit(sums) - wanted) ** 2 / 2
        if loss == "squared_error"
        else -wanted * special.log_softmax(sums, axis=1)
    )
    return np.mean(inputs.weights * losses.sum(axis=1))


@pytest.mark.kernel
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", ["cross_entropy", "squared_error"])
def test_gradients_equal_finite_differences(activation, loss):
    random = np.random.default_rng(0)
    flags = (random.integers(2, size=(7, 2)) + np.array([0, 2])).astype(np.int32)
    inputs = Inputs(
        random.normal(size=(7, 2)).astype(np.float32),
        flags,
        random.integers(3, size=7, dtype=np.int32),
        random.random(7),
    )
    layers = [random.normal(size=shape) / 2 for shape in [(7, 35), (36, 4), (5, 3)]]
    workspace = Workspace(layers, 2, activation, loss, np.ones(3, bool), 7)
    before = plain_loss(layers, inputs, activation, loss)
    assert workspace.run(inputs, np.arange(7), rate=1) == pytest.approx(before, rel=1e-5)
    for layer, after in zip(layers, workspace.layers_of(workspace.parameters), strict=True):
        for cell in np.ndindex(layer.shape):
            layer[cell] += 1e-7
            slope = (plain_loss(layers, inputs, activation, loss) - before) / 1e-7
            layer[cell] -= 1e-7
            assert layer[cell] - after[cell] == pytest.approx(slope, abs=3e-5)


def test_one_hidden_layer_learns_xor_and_a_perceptron_cannot():
    columns = {"p": [0, 0, 1, 1], "q": [0, 1, 0, 1], "y": [0, 1, 1, 0]}
    for spec in (
        "mlp",
        "mlp:hidden=4,activation=sigmoid,optimizer=sgd,learning_rate=1,epochs=2000,weight_decay=0",
    ):
        assert terazi.train(columns, model=spec).predict(columns).tolist() == columns["y"]
    assert terazi.train(columns, model="perceptron").predict(columns).tolist() != columns["y"]


def test_early_stopping_and_weight_decay_each_hold_the_weights_back():
    table = table_of(mixed(300))
    stopped, free, decayed = (
        fit(spec, table)
        for spec in (
            "mlp:hidden=64",
            "mlp:early_stopping=no,weight_decay=0",
            "mlp:early_stopping=no,weight_decay=9",
        )
    )
    assert len(stopped.losses) < len(free.losses) == 200
    assert free.losses[-1] < free.losses[0] / 3
    assert np.abs(decayed.layers[0]).sum() < np.abs(free.layers[0]).sum() / 3


@pytest.mark.kernel
def test_with_dropout_the_gradient_is_that_of_the_thinned_network():
    random = np.random.default_rng(0)
    numbers, labels = random.normal(size=(1, 2)).astype(np.float32), np.ones(1, np.int32)
    inputs = Inputs(numbers, np.empty((1, 0), np.int32), labels, np.ones(1))
    hidden, output = np.abs(random.normal(size=(3, 64))) / 20, random.normal(size=(65, 2)) / 20
    hidden[-1] = 1  # every unit is active, so only dropout can silence one
    workspace = Workspace([hidden, output], 2, "relu", "cross_entropy", np.ones(2, bool), 1)
    workspace.drop_out(0.25, random)
    workspace.run(inputs, np.arange(1), rate=1)
    new_hidden, new_output = workspace.layers_of(workspace.parameters)

    factors = (np.abs(new_output - output)[:-1, 0] > 1e-4) / 0.75
    assert 6 < np.sum(factors == 0) < 28
    below = np.append(numbers, 1)
    units = np.append(below @ hidden * factors, 1)
    errors = special.softmax(units @ output) - [0, 1]
    assert output - new_output == pytest.approx(np.outer(units, errors), abs=1e-5)
    slopes = np.outer(below, output[:-1] @ errors * factors)
    assert hidden - new_hidden == pytest.approx(slopes, abs=1e-5)


def test_joined_networks_give_the_mean_of_their_sums():
    random = np.random.default_rng(0)
    networks = [[random.normal(size=(4, 5)), random.normal(size=(6, 3))] for _ in range(3)]
    rows = random.normal(size=(7, 4))

    def sums(hidden, output):
        return np.c_[np.maximum(rows @ hidden, 0), np.ones(7)] @ output

    assert sums(*joined(networks)) == pytest.approx(np.mean([sums(*n) for n in networks], axis=0))


def test_the_default_follows_a_zigzag_that_the_plain_network_blurs():
    random = np.random.default_rng(0)
    x = random.random((1500, 6))
    columns = {f"x{i}": x[:, i] for i in range(6)} | {"y": (x[:, 0] * 8).astype(int) % 2}
    table = table_of(columns)
    train, test = table.all_rows[:1000], table.all_rows[1000:]
    default, plain = (
        np.mean(fit(spec, table, train).probabilities(table, test).argmax(1) == table.labels[test])
        for spec in ("mlp", "mlp:hidden=64")
    )
    assert default > max(0.85, plain + 0.1)


@pytest.mark.parametrize(
    ("settings", "widths"), [("hidden=7x5", [7, 5]), ("epochs=3", [64]), ("optimizer=sgd", [64])]
)
def test_a_changed_setting_gives_the_plain_network(settings, widths):
    table = table_of(mixed(200, blanks=0))
    model = fit(f"mlp:{settings}", table)
    assert [layer.shape[1] for layer in model.layers] == [*widths, 2]
    assert model.encoding.n_numbers == len(table.numbers)


def test_the_bags_held_out_probabilities_are_for_their_own_test_rows_and_hold_no_leak():
    table = table_of(mixed(900))
    noise = replace(table, labels=np.random.default_rng(0).permutation(table.labels))
    accuracies = []
    for each in (table, noise):
        context = context_for(each)
        splits = bag_splits(each, each.all_rows[100:], context)
        _, held_out = learner_for("mlp").learn_and_validate(each, splits, context)
        accuracies.append(np.mean(held_out.argmax(axis=1) == each.labels[splits.test_rows]))
    assert accuracies[0] > 0.75
    assert accuracies[1] < 0.58
