"""A function or a scikit-learn scorer as the metric. The built-in metrics are the oracle."""

import pickle
from functools import partial

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

import terazi

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(300, 3))
SIGNAL = X[:, 0] + X[:, 1] * X[:, 2] + RANDOM.normal(size=300) / 2
Y = (SIGNAL > 0.5).astype(int)
WORDS = np.where(Y, "Yes", "no")  # scikit-learn sorts these one way, and terazi the other
WEIGHTS = RANDOM.uniform(0.5, 2, 300)


def compared(metric, y=Y, **options):
    options = {"models": ["nb", "c45"], "resampling": "cv:3"} | options
    return terazi.compare(X, y, metric=metric, **options)


def right(actual, predicted):
    return np.mean(actual == predicted)


def codes(result):
    return [each.code for each in result.warnings]


@pytest.mark.parametrize(
    ("own", "name", "options"),
    [
        (metrics.accuracy_score, "accuracy", {}),
        (right, "accuracy", {"resampling": "cv:3x2", "group": np.arange(300) // 3}),
        (right, "accuracy", {"resampling": "bootstrap:5", "y": np.digitize(SIGNAL, [-1, 1])}),
        (metrics.f1_score, "f1", {}),
        (metrics.f1_score, "f1", {"weight": WEIGHTS}),
        (metrics.make_scorer(metrics.recall_score, pos_label="Yes"), "recall", {"y": WORDS}),
        (terazi.metrics.kappa, "kappa", {"prior": {1: 0.2}}),
    ],
)
def test_a_metric_of_classes_gives_the_built_in_figures(own, name, options):
    theirs, ours = compared(own, **options), compared(name, **options)
    assert theirs.scores["name"].to_list() == ours.scores["name"].to_list()
    assert theirs.scores["score"].to_list() == pytest.approx(ours.scores["score"].to_list())
    for end in "low", "high":
        assert theirs.scores[end].to_list() == pytest.approx(ours.scores[end].to_list(), abs=0.006)
    assert theirs.verdict.recommended == ours.verdict.recommended


def test_the_632_rule_finds_the_score_by_chance():
    theirs, ours = (compared(each, resampling="bootstrap632:3") for each in (right, "accuracy"))
    assert theirs.scores["score"].to_list() == pytest.approx(
        ours.scores["score"].to_list(), abs=0.002
    )


@pytest.mark.parametrize(
    ("own", "name", "y"),
    [
        (metrics.get_scorer("neg_brier_score"), "brier", Y),
        (metrics.get_scorer("roc_auc"), "auc", Y),
        (right, "accuracy", np.digitize(SIGNAL, np.linspace(-1.5, 1.5, 8))),
    ],
)
def test_the_jackknife_gives_nearly_the_built_in_errors(own, name, y):
    def errors(metric):
        result = compared(metric, y, models=["nb", "logistic"])._evaluation
        nb, logistic = result.score_of("nb"), result.score_of("logistic")
        design, rows_a_term = result.scorer.design, result.scorer.metric.rows_a_term
        of_difference = design.error(design.sums(nb.influence - logistic.influence), rows_a_term)
        return nb.error.size, logistic.error.size, of_difference.size

    assert errors(own) == pytest.approx(errors(name), rel=0.35)


@pytest.mark.parametrize(
    "scorer",
    [
        metrics.get_scorer("neg_log_loss"),
        metrics.make_scorer(
            metrics.average_precision_score, response_method="predict_proba", pos_label="Yes"
        ),
        metrics.make_scorer(
            metrics.hinge_loss, greater_is_better=False, response_method="decision_function"
        ),
        lambda estimator, X, y: np.mean(estimator.predict_proba(X)[y == "no", 1]),
    ],
)
def test_a_scorer_gives_each_round_what_scikit_learn_does(scorer):
    model, splitter = LogisticRegression(), StratifiedKFold(3)
    result = compared(scorer, WORDS, models={"own": model}, resampling=splitter)
    line = result.scores.filter(name="own").row(0, named=True)
    expected = cross_val_score(model, X, WORDS, cv=splitter, scoring=scorer)
    assert line["rounds"] == pytest.approx(expected)
    assert line["low"] < line["score"] == pytest.approx(expected.mean())


@pytest.mark.parametrize("y", [Y + 5, Y == 1, WORDS])
def test_the_function_gets_the_classes_as_they_were_given(y):
    seen = set()

    def noting(actual, predicted):
        seen.update(map(repr, [*actual.tolist(), *predicted.tolist()]))
        return right(actual, predicted)

    compared(noting, y, models=["nb"])
    assert seen == set(map(repr, y.tolist()))


def test_tuning_an_ensemble_and_groups_follow_the_function():
    models = ["knn:k=1/15", "nb", "logistic", "ensemble"]
    theirs, ours = (
        compared(metric, models=models, by=X[:, 0] > 0, importance=True).to_dict()
        for metric in (partial(terazi.metrics.recall, positive=1), "recall")
    )
    assert theirs["metric"] == "own_recall"
    for own, built_in in zip(theirs["models"], ours["models"], strict=True):
        assert own["tuning"] == pytest.approx(built_in["tuning"])
        assert own["metrics"]["own_recall"] == pytest.approx(built_in["score"])
    for key, figure in ("groups", "score"), ("importance", "loss"):
        assert [each[figure] for each in theirs[key]] == pytest.approx(
            [each[figure] for each in ours[key]]
        )


def test_a_result_with_a_lambda_pickles_and_reports():
    result = compared(lambda a, p: np.mean(a == p), models=["nb"], steps=True)
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_dict() == result.to_dict()
    assert "metric=own_metric" in copy._page()


def test_a_saved_model_is_checked_by_the_function_only_if_it_is_given_again(tmp_path):
    def accuracy(actual, predicted):  # a built-in metric's name, and another meaning
        return right(actual, predicted) - 0.5

    compared(accuracy).pick("nb").save(tmp_path / "m")
    model = terazi.load(tmp_path / "m")
    without = model.check(X, Y)
    assert (without.score, codes(without)) == (None, ["unknown-metric"])
    again = model.check(X, Y, metric=accuracy)
    assert again.holds
    assert again.score == pytest.approx(accuracy(Y, model.predict(X)))
    assert model.check(X, 1 - Y, metric=accuracy).to_dict()["measures"][0]["holds"] is False
    with pytest.raises(terazi.InputError, match="that the model was chosen by"):
        model.check(X, Y, metric=right)


def test_score_takes_a_function():
    predicted = (X[:, 0] > 0.5).astype(int)
    theirs = terazi.score(target=Y, predicted=predicted, metric=metrics.f1_score)
    ours = terazi.score(target=Y, predicted=predicted, metric="f1")
    assert theirs.verdict.interval == pytest.approx(ours.verdict.interval, abs=0.003)
    assert theirs.chart("scores").axes[0].get_xlabel() == "f1_score"


def test_a_flawless_score_without_a_range_keeps_some_doubt():
    result = compared(lambda a, p: 50 * right(a, p) + 7, models=["nb"])
    flawless = terazi.score(target=Y, predicted=Y, metric=lambda a, p: 50 * right(a, p) + 7)
    assert 56 < flawless.verdict.interval[0] < 56.5  # Wilson's would start at 56.37
    assert result.to_dict()["margin"] == pytest.approx(0.5)


def test_a_loss_and_a_total_are_warned_of():
    assert "metric-reversed" in codes(compared(metrics.zero_one_loss, models=["nb"]))
    total = compared(lambda a, p: (a == p).sum())
    assert "metric-is-total" in codes(total)
    assert total.scores["fit"].null_count() == 3
    assert not {"metric-reversed", "metric-is-total"} & {*codes(compared(right))}


@pytest.mark.parametrize(
    ("metric", "options", "problem"),
    [
        (lambda a, p: 1 / 0, {}, "raised ZeroDivisionError"),
        (lambda a: 1, {}, "raised TypeError"),
        (lambda a, p: np.nan, {}, "one finite number, but gave nan"),
        (lambda a, p: a == p, {}, "but gave ndarray"),
        (lambda a, p: "0.5", {}, "but gave str"),
        (lambda a, p: a[p == 1].sum() / p.sum(), {}, "of baseline could not be scored"),
        (metrics.f1_score, {"y": WORDS}, "pos_label"),
        (metrics.get_scorer("roc_auc"), {"resampling": "loo", "models": ["nb"]}, "roc_auc_score"),
        (right, {"weight": WEIGHTS}, "must take the keyword sample_weight"),
    ],
)
def test_a_metric_that_gives_no_number_is_refused(metric, options, problem):
    with pytest.raises(terazi.InputError, match=problem):
        compared(metric, **options)


def test_a_long_table_is_jackknifed_in_parts_to_the_same_error():
    random = np.random.default_rng(1)
    actual = random.integers(8, size=20_000)
    predicted = np.where(random.random(20_000) < 0.6, actual, 0)
    own, built_in = (
        np.ptp(terazi.score(target=actual, predicted=predicted, metric=each).verdict.interval)
        for each in (right, "accuracy")
    )
    assert own == pytest.approx(built_in, rel=0.3)


def test_a_typed_matrix_of_many_classes_gets_the_built_in_s_interval():
    matrix = np.random.default_rng(2).integers(1, 9, size=(9, 9)) + np.diag(range(40, 130, 10))
    own, built_in = (
        terazi.score(matrix=matrix, metric=each).verdict.interval for each in (right, "accuracy")
    )
    assert own == pytest.approx(built_in)


def test_rows_of_one_class_are_refused():
    with pytest.raises(terazi.InputError, match="at least two classes"):
        terazi.score(target=[1, 1, 1], predicted=[1, 1, 1], metric=right)
