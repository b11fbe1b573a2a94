import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as peer

from terazi import InputError, metrics


def rows_of(matrix):
    """Actual and predicted labels from [[TP, FN], [FP, TN]]."""
    counts = np.ravel(matrix)
    return np.repeat(list("ppnn"), counts), np.repeat(list("pnpn"), counts)


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ([[10, 2], [2, 8]], {"accuracy": 0.818, "error_rate": 0.182}),
        (
            [[0, 5], [7, 993]],
            {"accuracy": 0.988, "precision": 0, "recall": 0, "f_score": 0, "specificity": 0.993},
        ),
        (
            [[0, 5], [0, 1000]],
            {
                "accuracy": 0.995,
                "recall": 0,
                "f_score": 0,
                "specificity": 1,
                "precision": math.nan,
                "mcc": math.nan,
            },
        ),
        ([[0, 10], [0, 9990]], {"accuracy": 0.999}),
        ([[90, 210], [140, 9560]], {"precision": 0.3913, "recall": 0.3}),
        ([[10, 0], [0, 99]], {"f_score": 1}),
        ([[0, 10], [5, 99]], {"f_score": 0}),
        ([[5, 5], [5, 99]], {"f_score": 0.5}),
        ([[5, 0], [15, 99]], {"f_score": 0.4}),
        ([[0, 0], [0, 9]], {"kappa": math.nan}),
    ],
)
def test_the_textbook_s_scores(matrix, expected):
    found = {name: getattr(metrics, name)(*rows_of(matrix)) for name in expected}
    assert found == pytest.approx(expected, abs=5e-4, nan_ok=True)


@pytest.mark.parametrize(
    ("matrix", "accuracy", "cost"),
    [([[150, 40], [60, 250]], 0.8, 3910), ([[250, 45], [5, 200]], 0.9, 4255)],
)
def test_the_more_accurate_model_can_be_the_dearer(matrix, accuracy, cost):
    costs = {("p", "p"): -1, ("p", "n"): 100}
    assert metrics.accuracy(*rows_of(matrix)) == accuracy
    assert metrics.total_cost(*rows_of(matrix), costs) == cost
    assert metrics.mean_cost(*rows_of(matrix), costs) == cost / 500


def test_weighted_accuracy_follows_its_formula():
    weights = {("p", "p"): 2, ("p", "n"): 3, ("n", "p"): 5}
    found = metrics.weighted_accuracy(*rows_of([[10, 2], [4, 8]]), weights)
    assert found == pytest.approx((20 + 8) / (20 + 6 + 20 + 8))


@given(seed=st.integers(0, 999), classes=st.integers(2, 5), weighted=st.booleans())
def test_scores_equal_scikit_learn_s(seed, classes, weighted):
    random = np.random.default_rng(seed)
    pair = random.integers(classes, size=(2, 150))
    weights = random.random(150) if weighted else None
    plain = {
        metrics.accuracy: peer.accuracy_score,
        metrics.balanced_accuracy: peer.balanced_accuracy_score,
        metrics.kappa: peer.cohen_kappa_score,
        metrics.mcc: peer.matthews_corrcoef,
    }
    for ours, theirs in plain.items():
        assert ours(*pair, weights=weights) == pytest.approx(theirs(*pair, sample_weight=weights))
    for average in ("macro", "micro", "weighted"):
        options = {"average": average, "weights": weights}
        ours = [
            metrics.precision(*pair, **options),
            metrics.recall(*pair, **options),
            metrics.f_score(*pair, beta=2, **options),
        ]
        theirs = peer.precision_recall_fscore_support(
            *pair, beta=2, average=average, sample_weight=weights
        )
        assert ours == pytest.approx(theirs[:3])
    recalls = peer.recall_score(*pair, average=None, sample_weight=weights)
    assert metrics.recall(*pair, average="per_class", weights=weights) == pytest.approx(
        dict(enumerate(recalls))
    )
    assert metrics.g_mean(*pair, weights=weights) == pytest.approx(recalls.prod() ** (1 / classes))
    counts = metrics.confusion_matrix(*pair, weights=weights).counts
    assert counts == pytest.approx(peer.confusion_matrix(*pair, sample_weight=weights))


@pytest.mark.parametrize("weighted", [False, True])
def test_the_bootstrap_interval_is_that_of_resampling_the_rows(weighted):
    actual, predicted = rows_of([[60, 30], [20, 190]])
    random = np.random.default_rng(0)
    weights = random.integers(1, 4, 300) if weighted else np.ones(300)
    samples = random.integers(300, size=(2000, 300))
    hits, sizes = (actual == "p") & (predicted == "p"), (actual == "p") * 1 + (predicted == "p")
    slow = 2 * (weights * hits)[samples].sum(axis=1) / (weights * sizes)[samples].sum(axis=1)
    fast = metrics.bootstrap_interval(
        actual, predicted, "f1", weights=weights if weighted else None
    )
    assert fast == pytest.approx(np.quantile(slow, [0.025, 0.975]), abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["a"], ["a", "b"]), {}, "2 entries for 1 rows"),
        ((["a", None], ["a", "b"]), {}, "blanks"),
        ((["a", "b"], ["a", "b"]), {"positive": "c"}, "no class 'c'"),
        ((["a", "b"], ["a", "b"]), {"weights": [1, -1]}, "none negative"),
    ],
)
def test_wrong_input_is_named(arguments, options, message):
    with pytest.raises(InputError, match=message):
        metrics.recall(*arguments, **options)
