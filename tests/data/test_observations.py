import warnings
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import AdaBoostClassifier

import terazi
from terazi.data.observations import evidence_weights, row_hashes
from tests.helpers import mixed, table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


def pumps(rows, seed):
    random = np.random.default_rng(seed)
    pressure, flow, noise = random.normal(size=(3, rows))
    outcome = np.where(pressure + 0.5 * flow + 0.5 * noise > 0, "bad", "good")
    return pl.DataFrame({"pressure": pressure.round(2), "flow": flow.round(2), "outcome": outcome})


@pytest.mark.parametrize("spec", ["c45", "rules", "nb", "tan"])
def test_weights_that_add_up_to_1_act_as_if_they_averaged_1(spec):
    frame, weights = mixed(), np.tile([0.5, 1.5], 60)
    light, plain = (
        terazi.train(frame.with_columns(w=w), target="kind", weight="w", model=spec)
        for w in (weights / 120, weights)
    )
    assert_allclose(light.predict_proba(frame), plain.predict_proba(frame))


def test_scaling_holds_for_a_test_table_too():
    def compared(weight):
        train, test = (pumps(200, seed).with_columns(w=weight) for seed in (0, 1))
        costs = {("bad", "good"): 3}
        return terazi.compare(
            train, test=test, target="outcome", weight="w", models="c45", costs=costs
        )

    light, plain = compared(1 / 256), compared(1)
    assert light.to_dict()["models"][0]["confusion"] == plain.to_dict()["models"][0]["confusion"]


def test_adaboost_of_our_stumps_is_as_good_as_of_scikit_learn_s():
    (inputs, classes), test = (
        (each.drop("outcome").to_numpy(), each["outcome"].to_numpy())
        for each in (pumps(400, 0), pumps(3000, 1))
    )
    with warnings.catch_warnings(action="error", category=terazi.Notice):
        ours = AdaBoostClassifier(terazi.C45Classifier(max_depth=1)).fit(inputs, classes)
    assert ours.score(*test) > AdaBoostClassifier().fit(inputs, classes).score(*test) - 0.04


@pytest.mark.parametrize("spec", ["tan", "bayesnet"])
@pytest.mark.parametrize("heavy", [10_000, np.random.default_rng(0).uniform(1, 20_000, 400)])
def test_heavy_weights_do_not_make_a_network_link_noise(spec, heavy):
    def accuracy(weights):
        frame, test = pumps(400, 0).with_columns(w=weights), pumps(3000, 1)
        model = terazi.train(frame, target="outcome", weight="w", model=spec)
        return (model.predict(test) == test["outcome"].to_numpy()).mean()

    assert accuracy(heavy) > accuracy(1) - 0.08


def test_a_heavy_sample_weight_does_not_make_a_network_link_noise():
    train, test = (
        (each.drop("outcome"), each["outcome"]) for each in (pumps(400, 0), pumps(3000, 1))
    )
    heavy, plain = (
        terazi.BayesNetClassifier().fit(*train, sample_weight=np.full(400, weight)).score(*test)
        for weight in (10_000, 1)
    )
    assert heavy > plain - 0.08


@pytest.mark.parametrize("estimator", [terazi.C45Classifier, terazi.BayesNetClassifier])
def test_an_estimator_s_whole_weights_are_copies(estimator):
    frame, counts = pumps(200, 0), 1 + np.arange(200) % 7
    inputs, classes = frame.drop("outcome"), frame["outcome"].to_numpy()
    weighted = estimator().fit(inputs, classes, sample_weight=counts)
    copies = np.repeat(np.arange(200), counts)
    copied = estimator().fit(inputs[copies], classes[copies])
    assert_allclose(weighted.predict_proba(inputs), copied.predict_proba(inputs))


def test_a_repeated_row_is_one_observation():
    table = replace(table_of(pumps(100, 0)), weights=np.full(100, 500.0))
    assert_allclose(evidence_weights(table), 1)


def test_counts_of_patterns_that_come_with_several_classes_are_all_observations():
    counts = np.array([900.0, 100, 300, 700])
    table = replace(table_of({"x": list("aabb"), "y": ["yes", "no"] * 2}), weights=counts)
    assert evidence_weights(table).tolist() == counts.tolist()


def test_counts_among_which_many_rows_come_once_are_all_observations():
    counts = np.tile([1, 1, 5, 900], 25)
    table = replace(table_of(pumps(100, 0)), weights=1.0 * counts)
    assert evidence_weights(table).tolist() == counts.tolist()


def test_rows_of_small_whole_numbers_have_different_hashes():
    grid = np.indices([2] * 6 + [12] * 2).reshape(8, -1)
    table = table_of({f"x{i}": line for i, line in enumerate(grid)} | {"y": grid[0]})
    assert len(set(row_hashes(table))) == table.n_rows
