import numpy as np
import pytest
from scipy import special

import terazi
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.workspace import Workspace
from tests.helpers import fit, mixed, table_of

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
    machine = Workspace(layers, 2, activation, loss, np.ones(3, bool), 7)
    before = plain_loss(layers, inputs, activation, loss)
    assert machine.run(inputs, np.arange(7), rate=1) == pytest.approx(before, rel=1e-5)
    for layer, after in zip(layers, machine.layers_of(machine.parameters), strict=True):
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
            "mlp",
            "mlp:early_stopping=no,weight_decay=0",
            "mlp:early_stopping=no,weight_decay=9",
        )
    )
    assert len(stopped.losses) < len(free.losses) == 200
    assert free.losses[-1] < free.losses[0] / 3
    assert np.abs(decayed.layers[0]).sum() < np.abs(free.layers[0]).sum() / 3
