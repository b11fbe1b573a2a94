import math
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration
from sklearn import metrics as peer

from terazi import metrics


def test_a_tie_counts_half_in_any_row_order():
    for rows in permutations([("p", 0.9), ("p", 0.5), ("n", 0.5), ("n", 0.1)]):
        assert metrics.roc_auc(*zip(*rows, strict=True), positive="p") == 0.875


def test_a_class_without_test_rows_has_no_auc():
    scores = [[0.8, 0.1, 0.1], [0.1, 0.8, 0.1]]
    found = metrics.roc_auc(["a", "b"], scores, classes=list("abc"), average="per_class")
    assert found == pytest.approx({"a": 1, "b": 1, "c": math.nan}, nan_ok=True)


def test_log_loss_is_finite_at_a_probability_of_0():
    assert metrics.log_loss(["a", "b"], [[1, 0], [1, 0]]) == pytest.approx(-math.log(1e-15) / 2)


@given(seed=st.integers(0, 999), weighted=st.booleans())
def test_two_class_scores_and_curves_equal_scikit_learn_s(seed, weighted):
    random = np.random.default_rng(seed)
    actual, scores = random.integers(2, size=80), random.integers(1, 20, 80) / 20.3
    weights = random.random(80) if weighted else None
    ours, theirs = {"positive": 1, "weights": weights}, {"sample_weight": weights}
    pairs = {
        metrics.roc_auc: peer.roc_auc_score,
        metrics.log_loss: peer.log_loss,
        metrics.brier: peer.brier_score_loss,
    }
    for own, other in pairs.items():
        assert own(actual, scores, **ours) == pytest.approx(other(actual, scores, **theirs))
    curve = metrics.threshold_curve(actual, scores, **ours)
    roc = peer.roc_curve(actual, scores, drop_intermediate=False, **theirs)
    assert np.array([curve.false_positive_rate, curve.recall, curve.thresholds]) == pytest.approx(
        np.array(roc)
    )
    precision = peer.precision_recall_curve(actual, scores, **theirs)[0][-2::-1]
    assert curve.precision[1:] == pytest.approx(precision)
    assert curve.lift[1:] == pytest.approx(precision / np.average(actual, weights=weights))
    cost = metrics.mean_cost(
        actual, 1 * (scores >= curve.thresholds[5]), {(1, 0): 4}, weights=weights
    )
    assert curve.mean_cost(miss=4)[5] == pytest.approx(cost)
    observed, predicted = calibration.calibration_curve(actual, scores, n_bins=10)
    bands = metrics.calibration_curve(actual, scores, positive=1)
    assert np.array([bands.observed, bands.predicted]) == pytest.approx(
        np.array([observed, predicted])
    )


@given(seed=st.integers(0, 999))
def test_many_class_scores_equal_scikit_learn_s(seed):
    random = np.random.default_rng(seed)
    pair = random.integers(4, size=90), random.dirichlet(np.ones(4), 90)
    assert metrics.roc_auc(*pair) == pytest.approx(peer.roc_auc_score(*pair, multi_class="ovr"))
    assert metrics.roc_auc(*pair, average="pairs") == pytest.approx(
        peer.roc_auc_score(*pair, multi_class="ovo")
    )
    weighted = peer.roc_auc_score(*pair, multi_class="ovr", average="weighted")
    assert metrics.roc_auc(*pair, average="weighted") == pytest.approx(weighted)
    assert metrics.log_loss(*pair) == pytest.approx(peer.log_loss(*pair))
    assert metrics.brier(*pair) == pytest.approx(peer.brier_score_loss(*pair))


def test_areas_intervals_and_tests_equal_proc_s(tables, reference):
    frame, expected = pl.read_csv(tables / "aSAH.csv"), reference("roc")
    for name, marker in expected["markers"].items():
        pair = frame["outcome"], frame[name]
        assert metrics.roc_auc(*pair, positive="Poor") == pytest.approx(marker["auc"], abs=1e-6)
        assert metrics.roc_auc_interval(*pair) == pytest.approx(marker["delong_ci95"], abs=1e-6)
        curve = metrics.threshold_curve(*pair)
        best = np.argmax(curve.recall - curve.false_positive_rate)
        assert curve.true_positives[best] == marker["youden"]["tp"]
        assert curve.thresholds[best : best + 2].mean() == pytest.approx(
            marker["youden"]["threshold"]
        )
    for case in expected["paired_delong"]:
        test = metrics.delong_test(frame["outcome"], frame[case["a"]], frame[case["b"]])
        assert (test.difference / test.error, test.p) == pytest.approx(
            (case["z"], case["p"]), abs=1e-6
        )
