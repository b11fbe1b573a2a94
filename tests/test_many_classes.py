"""With many classes, shortcuts give the plain answer, and memory and output stay small."""

import json

import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import terazi
from terazi.data.output import tables
from terazi.learners.relevance import best_cut, entropy
from terazi.learners.tree import forest
from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy, times_costs
from terazi.report import confusion_chart
from tests.helpers import fit, table_of
from tests.memory import with_peak_memory

N_CLASSES = 100


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    labels = np.repeat(np.arange(N_CLASSES), 2 + 120 // np.arange(1, N_CLASSES + 1))
    numbers = random.normal(size=(N_CLASSES, 4))[labels] + random.normal(size=(len(labels), 4))
    return pl.DataFrame(numbers).with_columns(y=pl.Series([f"c{each}" for each in labels]))


@pytest.mark.parametrize("usual", [0, 1, 2.5])
def test_expected_costs_equal_the_plain_product(usual):
    random = np.random.default_rng(0)
    costs = usual * (1 - np.eye(N_CLASSES))
    costs[3, 7], costs[9, 9], costs[0, 1] = 20, -1, 0
    weights = random.random((2, 5, N_CLASSES))
    np.testing.assert_allclose(times_costs(weights, costs), weights @ costs)


@pytest.mark.parametrize("seed", range(5))
def test_the_best_cut_leaves_the_least_entropy(seed):
    random = np.random.default_rng(seed)
    counts = random.random((60, N_CLASSES)) * (random.random((60, N_CLASSES)) < 0.05)
    sides = [np.array([counts[:n].sum(axis=0), counts[n:].sum(axis=0)]) for n in range(1, 60)]
    best = np.argmin([entropy(each) @ each.sum(axis=1) for each in sides])
    size, found = best_cut(counts)
    assert size == best + 1
    np.testing.assert_allclose(found, sides[best])


def test_influences_take_less_memory_than_a_confusion_matrix():
    actual = np.arange(2000, dtype=np.int32) % 1000
    decided = np.where(np.arange(2000) % 3, actual, 0)
    outcomes = Outcomes(actual, decided, np.empty((0, 1000)), np.ones(2000), actual * 0)
    policy, matrix = DecisionPolicy.zero_one(1000), outcomes.confusion
    influence, peak = with_peak_memory(lambda: METRICS["kappa"].influence(outcomes, policy))
    assert peak < matrix.nbytes
    assert (np.sign(influence) == np.where(actual == decided, 1, -1)).all()


def test_logistic_on_unequal_classes_agrees_with_scikit_learn(frame):
    table = table_of(frame)
    inputs = ((table.numbers.T - table.numbers.mean(axis=1)) / table.numbers.std(axis=1)).copy()
    peer = LogisticRegression(tol=1e-8, max_iter=2000).fit(inputs, table.labels)
    ours = fit("logistic", table).probabilities(table, table.all_rows)
    expected = log_loss(table.labels, peer.predict_proba(inputs))
    assert log_loss(table.labels, ours) == pytest.approx(expected, abs=0.01)


def test_a_forest_that_would_exhaust_memory_is_refused(frame, monkeypatch):
    monkeypatch.setattr(forest, "MOST_BYTES_FOR_MANY_CLASSES", 1e7)
    with pytest.raises(terazi.InputError, match="Raise min_leaf"):
        fit("forest", table_of(frame))
    assert len(fit("forest:min_leaf=20,trees=50", table_of(frame)).trees) == 50


@pytest.mark.parametrize("name", ["baseline", "nb", "logistic"])
def test_an_explanation_shows_the_commonest_classes_and_its_json_all(frame, name):
    model = terazi.train(frame, model=name)
    text = model.explain()
    assert "8 likeliest of 100 classes" in text
    assert "c7" in text
    assert "c99" not in text
    assert "c99" in json.dumps(json.loads(model.explain(format="json")))


def test_the_report_lists_the_worst_classes_only(frame, tmp_path):
    result = terazi.compare(frame, models=["nb"], resampling="cv:2", jobs=1)
    result.save_report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "The 20 classes with the most mistakes, of 100" in page
    assert page.count("<tr") < 150


def test_the_confusion_chart_keeps_the_most_confused_classes():
    matrix = np.eye(N_CLASSES) * 50
    matrix[90, 70] = 9
    shown = confusion_chart.most_confused(matrix)
    assert len(shown) == confusion_chart.CONFUSED_CLASSES_DRAWN
    assert {70, 90} <= set(shown)


def test_columns_written_in_blocks_come_out_whole(frame, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "CELLS_A_BLOCK", 500)
    tables.save_columns(frame.to_dict().items(), tmp_path / "columns.csv")
    assert pl.read_csv(tmp_path / "columns.csv").equals(frame)
