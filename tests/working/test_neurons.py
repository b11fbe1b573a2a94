import json
import sqlite3
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from scipy.special import expit, softmax

import terazi
from tests.helpers import EXAMPLES, mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
MAJORITY, XOR = EXAMPLES / "majority-of-three.csv", EXAMPLES / "xor.csv"
HAN_AND_KAMBER = "0.2:0.4:-0.5:-0.4:-0.3:0.1:0.2:0.2:-0.3:-0.2:0.1"


def trained(data, spec, **options):
    model = terazi.train(data, model=spec, steps=True, **options)
    return model, json.loads(model.explain(format="json"))["steps"]


def test_han_and_kamber_s_step(cli):
    spec = f"mlp:hidden=2,learning_rate=0.9,epochs=1,start={HAN_AND_KAMBER}"
    found = cli.json("train", EXAMPLES / "backpropagation.csv", "--model", spec, "--steps")
    hidden, output = found["steps"][0]["updates"][0]["layers"]
    for figures, expected in [
        (hidden["outputs"] + output["outputs"], [0.3318, 0.5250, 0.4739]),
        (hidden["errors"] + output["errors"], [-0.0087, -0.0065, 0.1312]),
        (output["weights"][0] + output["biases"], [-0.2608, -0.1380, 0.2181]),
    ]:
        assert figures == pytest.approx(expected, abs=5e-5)


def test_the_course_s_weights_are_right_on_the_majority_of_three():
    model, (steps,) = trained(MAJORITY, "perceptron:start=0.3:0.3:0.3:0.4")
    sums = [each["sums"][0] for each in steps["updates"]]
    assert sums == pytest.approx([0, 0.3, 0.3, 0.6, 0.3, 0.6, 0.6, 0.9])
    assert steps["epochs"] == [{"epoch": 1, "mistakes": 0}]
    assert "".join(model.predict(MAJORITY)) == "00010111"


def test_a_sum_that_equals_the_threshold_gives_0_even_if_1_is_commoner():
    table = {"a": [1, 1, 1, 2], "b": [1, 2, 3, 1], "y": [0, 1, 1, 1]}
    model, (steps,) = trained(table, "perceptron:start=0.1:0.2:0.3")  # 0.1 + 0.2 > 0.3 in floats
    assert steps["epochs"][0]["mistakes"] == 0
    assert list(model.predict(table)) == table["y"]


def random_table(classes):
    """Its columns are not in order of name. Gives the inputs too, as a student would write them."""
    random = np.random.default_rng(classes)
    z, a = random.integers(-3, 4, (2, 12))
    m, labels = random.choice(["p", "q"], 12), random.permutation(12) % classes
    frame = pl.DataFrame({"z": z, "m": m, "a": a, "y": labels})
    targets = np.eye(classes, dtype=int)[labels][:, int(classes == 2) :]
    return frame, np.c_[z, m == "p", m == "q", a], targets


@pytest.mark.kernel
@pytest.mark.parametrize("classes", [2, 3])
def test_the_perceptron_rule_is_that_of_exact_arithmetic(classes):
    frame, inputs, targets = random_table(classes)
    weights, rate = np.full((targets.shape[1], 5), Fraction(0)), Fraction(1, 10)
    inputs = np.c_[inputs, -np.ones(12, int)].astype(object)
    model, (steps,) = trained(frame, "perceptron:start=zeros,epochs=3", all_steps=True)
    assert len(steps["updates"]) == 36
    for update in steps["updates"]:
        row = update["row"] - 1
        errors = targets[row] - (weights @ inputs[row] > 0)
        weights += rate * np.outer(errors.astype(object), inputs[row])
        assert update["errors"] == errors.tolist()
        assert np.allclose(np.c_[update["weights"], update["thresholds"]], weights.astype(float))
    leads = (inputs @ weights.T).astype(float)
    for row, lead in enumerate(leads[:3], 1):
        case = json.loads(model.explain(frame, row=row, steps=True, format="json"))["steps"]
        shown = np.subtract(list(case["sums"].values()), list(case["thresholds"].values()))
        assert shown == pytest.approx(lead, abs=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_backpropagation_through_two_layers_is_the_plain_loop_s(classes):
    frame, inputs, targets = random_table(classes)
    random, row_weights = np.random.default_rng(0), np.linspace(0.5, 1.5, 12)
    layers = [random.normal(size=size) for size in [(5, 5), (2, 6), (targets.shape[1], 3)]]
    start = ":".join(str(each) for layer in layers for each in layer.ravel())

    def forward(values):
        passed = [values]
        for layer in layers:
            passed.append(expit(layer @ np.append(passed[-1], 1)))
        return passed

    for row in [*range(12)] * 3:
        *belows, output = forward(inputs[row])
        errors = output * (1 - output) * (targets[row] - output) * row_weights[row]
        for layer, below in zip(layers[::-1], belows[::-1], strict=True):
            earlier = below * (1 - below) * (errors @ layer[:, :-1])
            layer += 0.5 * np.outer(errors, np.append(below, 1))
            errors = earlier
    outputs = np.array([forward(each)[-1] for each in inputs])
    expected = np.c_[1 - outputs, outputs] if classes == 2 else outputs / outputs.sum(1)[:, None]
    spec = f"mlp:hidden=5x2,epochs=3,learning_rate=0.5,start={start}"
    model, _ = trained(frame.with_columns(w=row_weights), spec, target="y", weight="w")
    assert model.predict_proba(frame) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("spec", ["perceptron:start=random", "mlp:start=random,epochs=3"])
def test_a_classroom_model_saves_and_exports(spec, tmp_path):
    frame = mixed(40)
    model = terazi.train(frame, model=spec)
    model.save(tmp_path / "model.terazi")
    expected = model.predict_proba(frame)
    assert (terazi.load(tmp_path / "model.terazi").predict_proba(frame) == expected).all()
    database = sqlite3.connect(":memory:")
    database.execute(f"CREATE TABLE data ({', '.join(frame.columns)})")
    database.executemany("INSERT INTO data VALUES (?, ?, ?, ?, ?, ?)", frame.rows())
    exported = [row[-2:] for row in database.execute(model.to_sql(dialect="sqlite"))]
    database.close()
    assert np.array(exported) == pytest.approx(expected, abs=1e-5)
    explained = model.contributions(frame).sum_horizontal().to_numpy()
    assert any(np.allclose(explained, of_class, atol=1e-5) for of_class in expected.T)


def test_a_network_does_not_clip_large_unscaled_numbers():
    table = {"income": [30_000, 90_000], "y": [0, 1]}
    spec = "mlp:hidden=1,epochs=1,learning_rate=1e-20,start=0.00001:0:1:0"
    found = terazi.train(table, model=spec).predict_proba(table)[:, 1]
    assert found == pytest.approx(expit(expit(np.array([0.3, 0.9]))), abs=1e-6)


def test_only_a_hidden_layer_learns_xor():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert terazi.PerceptronClassifier(start=[0, 0, 0]).fit(X, y).score(X, y) < 1
    network = terazi.NeuralNetClassifier(hidden=3, start="random", learning_rate=2, epochs=2000)
    assert network.fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        (
            "perceptron:start=1:2",
            "needs 3 numbers here, and has 2. A unit takes its weights",
        ),
        ("mlp:hidden=3,start=1", "needs 13 numbers here, and has 1. That is for hidden=3."),
        ("perceptron:start=1:nan:2", "'nan' is not a usable weight"),
        ("mlp:start=random,momentum=0.9", "which has momentum=0"),
        ("mlp:start=random,activation=tanh", "which has activation=sigmoid"),
    ],
)
def test_a_wrong_start_is_refused(cli, spec, said):
    assert said in " ".join(cli.error("train", XOR, "--model", spec).split())


@pytest.mark.parametrize(
    ("spec", "method"),
    [
        ("perceptron", "perceptron"),
        ("perceptron:start=random,calibrate=sigmoid", "perceptron_rule"),
        ("perceptron:epochs=2/3,discretize=width", "perceptron"),
        ("mlp", "network_losses"),
        ("mlp:hidden=4,epochs=5", "network_losses"),
        ("mlp:start=random,epochs=3", "backpropagation"),
    ],
)
def test_there_is_one_working_and_it_changes_no_model(spec, method):
    frame = mixed(classes=3)
    model, steps = trained(frame, spec)
    assert [each["method"] for each in steps] == [method]
    assert (
        model.predict_proba(frame) == terazi.train(frame, model=spec).predict_proba(frame)
    ).all()


@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_s_sums_in_the_columns_own_units_give_its_answer(classes):
    frame = mixed(classes=classes)
    model = terazi.train(frame, model="logistic")
    described = json.loads(model.explain(format="json"))
    for row in range(1, 9):
        found = json.loads(model.explain(frame, row=row, steps=True, format="json"))
        steps, sums = found["steps"], {}
        for label in steps["sums"]:
            weights = {
                {None: "{}", "blank": "{} is blank", "known": "{} is known"}.get(
                    each["value"], f"{{}}={each['value']}"
                ).format(each["column"]): each["weight"][label]
                for each in described["weights"]
            }
            sums[label] = sum(weights[name] * value for name, value in steps["inputs"].items())
        assert steps["sums"] == pytest.approx(sums)
        leads = [sums.get(each, 0) - steps["thresholds"].get(each, 0) for each in model.classes]
        assert softmax(leads) == pytest.approx([found["probabilities"][x] for x in model.classes])


@pytest.mark.parametrize(
    ("spec", "activation"),
    [
        ("mlp", lambda sums: np.maximum(sums, 0)),
        ("mlp:hidden=5x3,activation=tanh,epochs=5", np.tanh),
        ("mlp:start=random,epochs=3", expit),
    ],
)
def test_the_sums_of_a_forward_pass_give_the_kernel_s_outputs(spec, activation):
    frame = mixed(classes=3)
    model = terazi.train(frame, model=spec)
    for row in range(1, 6):
        found = json.loads(model.explain(frame, row=row, all_steps=True, format="json"))
        *hidden, last = found["steps"]["layers"]
        for layer in hidden:
            assert activation(layer["sums"]) == pytest.approx(layer["outputs"], abs=1e-5)
        outputs = expit(last["sums"]) if "start" in spec else np.exp(last["sums"])
        expected = [found["probabilities"][each] for each in model.classes]
        assert outputs / outputs.sum() == pytest.approx(expected, abs=1e-4)
