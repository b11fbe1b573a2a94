"""What every learner promises."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import terazi
from terazi.learners.contract import Subtracting
from terazi.learners.specs import learner_for
from tests.helpers import SPECS, context_for, fit, mixed, table_of

TRAIN, TEST = np.arange(90, dtype=np.int32), np.arange(90, 120, dtype=np.int32)


@pytest.fixture(params=SPECS)
def spec(request):
    return request.param


def answers(spec, table, train=TRAIN, test=TEST):
    probabilities = fit(spec, table, train).probabilities(table, test)
    assert probabilities.shape == (len(test), table.n_classes)
    assert (probabilities >= 0).all()
    assert_allclose(probabilities.sum(axis=1), 1)
    return probabilities


@pytest.mark.parametrize("classes", [2, 4])
def test_it_learns_a_mixed_table_with_blanks(spec, classes):
    table = table_of(mixed(400, classes=classes, blanks=0.03))
    train, test = table.all_rows[:300], table.all_rows[300:]
    accuracy = np.mean(answers(spec, table, train, test).argmax(axis=1) == table.labels[test])
    assert spec == "baseline" or accuracy > 1 / classes + 0.15


def test_scrambling_the_held_out_rows_leaves_the_model_unchanged(spec):
    table = table_of(mixed())
    scrambled = table.take(np.append(TRAIN, TEST[::-1]))
    scrambled.numbers[:, TEST] = scrambled.numbers[:, TEST] * 50 + 0.123
    scrambled.labels[TEST] = 0
    model = fit(spec, scrambled, TRAIN)
    assert_array_equal(model.probabilities(table, TEST), answers(spec, table))


def test_the_order_of_columns_changes_nothing(spec):
    frame = mixed()
    backwards = table_of(frame.select(frame.columns[::-1]), target="kind")
    assert_array_equal(answers(spec, backwards), answers(spec, table_of(frame)))


def test_a_row_gets_the_same_answer_alone_as_in_company(spec):
    table = table_of(mixed())
    model = fit(spec, table, TRAIN)
    alone = [model.probabilities(table, TEST[i : i + 1])[0] for i in range(5)]
    assert_allclose(alone, model.probabilities(table, TEST)[:5], atol=1e-6)


def test_it_takes_constant_and_blank_columns_and_values_it_never_saw(spec):
    frame = mixed().with_columns(
        same=pl.lit(7.1),
        same_word=pl.lit("x"),
        late=pl.Series([None] * 90 + [1.0, 2.0] * 15),
        late_word=pl.Series([None] * 90 + ["p", "q"] * 15),
        novel=pl.Series(["u", "v"] * 45 + ["w"] * 30),
    )
    assert np.isfinite(answers(spec, table_of(frame, target="kind"))).all()


@pytest.mark.parametrize("column", ["size", "colour"])
def test_it_takes_a_table_of_one_column(spec, column):
    assert np.isfinite(answers(spec, table_of(mixed().select(column, "kind")))).all()


def test_one_training_row_gives_its_class(spec):
    table = table_of(mixed(classes=3))
    assert_allclose(answers(spec, table, TRAIN[:1])[:, table.labels[0]], 1)


@pytest.mark.parametrize("absent", [[1], [0, 2]])
def test_a_class_absent_from_training_gets_0_and_the_others_keep_their_places(spec, absent):
    table = table_of(mixed(classes=3))
    probabilities = answers(spec, table, TRAIN[~np.isin(table.labels[TRAIN], absent)])
    assert_array_equal(np.flatnonzero(probabilities.sum(axis=0) == 0), absent)


def test_heavier_rows_pull_the_answers_their_way(spec):
    table = table_of(mixed(blanks=0.3))
    heavy = replace(table, weights=np.where(table.labels == 0, 20.0, 1.0))
    assert answers(spec, heavy)[:, 0].mean() >= answers(spec, table)[:, 0].mean() + 0.02


def test_saved_and_loaded_it_predicts_and_explains_the_same(spec, tmp_path):
    frame = mixed(classes=3)
    model = terazi.train(frame, model=spec, costs={("a", "b"): 4})
    model.save(tmp_path / "m.terazi")
    loaded = terazi.load(tmp_path / "m.terazi")
    assert_array_equal(loaded.predict_proba(frame), model.predict_proba(frame))
    assert_array_equal(loaded.predict(frame), model.predict(frame))
    assert loaded.explain() == model.explain()
    assert json.loads(loaded.explain(format="json"))["kind"] == spec.partition(":")[0]
    for row in (1, 2, 3):
        found = json.loads(loaded.explain(frame, row=row, format="json", steps=True))
        assert found["prediction"] == model.predict(frame)[row - 1]
        assert loaded.explain(frame, row=row, steps=True).startswith(
            f"Row {row}: {found['prediction']}"
        )


def test_two_threads_give_the_same_bits_as_one(spec):
    expected, table = answers(spec, table_of(mixed())), table_of(mixed())
    with ThreadPoolExecutor(2) as pool:
        for result in pool.map(lambda _: answers(spec, table), range(4)):
            assert_array_equal(result, expected)


@pytest.mark.parametrize("spec", ["baseline", "nb", "nb:smoothing=0"])
def test_leaving_out_by_subtraction_equals_the_plain_loop(spec):
    frame = mixed(40, classes=3).with_columns(
        lone=pl.Series([1e12] + [0.1] * 39),
        rare=pl.Series(["z"] + ["x", "y", "x"] * 13),
        w=pl.Series([1, 0.3, 2, 1.5] * 10, dtype=pl.Float64),
    )
    table, learner = table_of(frame, target="kind", weight="w"), learner_for(spec)
    rows = table.all_rows
    plain = [answers(spec, table, np.delete(rows, i), rows[i : i + 1])[0] for i in rows]
    assert isinstance(learner, Subtracting)
    assert_allclose(learner.leave_one_out(table, context_for(table)), plain, atol=1e-9)
