"""What the additive learner finds in tables whose truth is known."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose

from terazi import metrics
from terazi.compute.arrays import softmax
from terazi.learners.additive.learner import Additive
from terazi.learners.inner_cv import bag_splits
from tests.helpers import context_for, mixed, table_of


def drawn(columns, scores, random):
    """A table whose classes follow these scores, or these log odds of the second of two."""
    scores = np.column_stack([0 * scores, scores]) if scores.ndim == 1 else scores
    labels = (softmax(scores).cumsum(axis=1) < random.random((len(scores), 1))).sum(axis=1)
    return table_of(pl.DataFrame(columns | {"kind": np.array(list("abcd"))[labels]}).fill_nan(None))


def learned(table, rows=None, **settings):
    rows = table.all_rows if rows is None else rows
    return Additive(**settings).learn(table, rows, context_for(table))


def effects_of(model, table):
    """Each term's effect on each row, by the term's columns."""
    return {
        tuple(table.schema.features[axis.feature].name for axis in term.axes): term.effects[
            term.cells(table, table.all_rows)
        ].squeeze()
        for term in model.terms
    }


def error(found, truth):
    return np.sqrt(np.mean((found - truth + truth.mean(axis=0)) ** 2))


def test_it_recovers_a_wave_a_jump_levels_and_the_effect_of_a_blank():
    random = np.random.default_rng(0)
    wave, jump, holed, noise = random.uniform(-1, 1, (4, 12_000))
    level = random.integers(4, size=12_000)
    holed[random.random(12_000) < 0.2] = np.nan
    truth = {
        "wave": np.sin(4 * wave),
        "jump": 1.5 * (jump > 0.3),
        "holed": np.where(np.isnan(holed), -1.2, holed),
        "level": np.array([0.8, -1, 0, 0.3])[level],
        "noise": 0 * noise,
    }
    columns = {"wave": wave, "jump": jump, "holed": holed, "noise": noise}
    table = drawn(columns | {"level": np.array(list("pqrs"))[level]}, sum(truth.values()), random)
    found = effects_of(learned(table), table)
    assert found.keys() == {(name,) for name in truth}  # and so no pair
    assert all(error(found[name,], truth[name]) < 0.12 for name in truth)


def test_it_recovers_each_class_s_curve():
    random = np.random.default_rng(1)
    x, noise = random.uniform(-1, 1, (2, 6000))
    truth = np.column_stack([2 * x, 2 * np.abs(x), -2 * x - 2 * np.abs(x)])
    table = drawn({"x": x, "noise": noise}, truth, random)
    assert error(effects_of(learned(table), table)["x",], truth) < error(0, truth) / 4


@pytest.mark.parametrize("nominal", [False, True])
def test_it_recovers_a_pair_whose_columns_say_nothing_alone(nominal):
    random = np.random.default_rng(2)
    columns = dict(zip("uvwxyz", random.uniform(-1, 1, (6, 5000)), strict=True))
    truth = 1.5 * np.sign(columns["v"] * columns["y"])
    if nominal:
        columns["y"] = np.where(columns["y"] > 0, "high", "low")
    table = drawn(columns, truth, random)
    found = effects_of(learned(table, pairs=1), table)
    assert [names for names in found if len(names) == 2] == [("v", "y")]
    assert error(found["v", "y"], truth) < error(0, truth) / 3  # a grid blurs the jumps
    assert all(len(term.axes) == 1 for term in learned(table, pairs=0).terms)


def test_it_finds_the_one_column_that_matters_at_the_end_of_hundreds():
    random = np.random.default_rng(3)
    values = random.normal(size=(300, 800))
    table = drawn({f"x{i:03}": each for i, each in enumerate(values)}, 2 * values[-1], random)
    first, second, *_ = learned(table).terms
    assert first.axes[0].feature == 299
    assert first.strength > 10 * second.strength


@pytest.mark.parametrize("classes", [2, 3])
def test_terms_average_0_over_the_weighted_and_repeated_training_rows(classes):
    table = table_of(mixed(300, classes=classes))
    table = replace(table, weights=np.random.default_rng(4).uniform(0, 5, 300))
    rows = np.append(table.all_rows[:200], table.all_rows[:50])
    model = learned(table, rows)
    assert len(model.terms) >= 5
    for term in model.terms:
        effects = term.effects[term.cells(table, rows)]
        assert_allclose(table.weights[rows] @ effects, 0, atol=1e-9)
        assert term.counts.sum() == pytest.approx(table.weights[rows].sum())


def test_a_blank_that_training_never_saw_counts_as_the_average_row():
    table = table_of(mixed(300, blanks=0))
    model = learned(table)
    blank = replace(table, numbers=table.numbers * np.nan, codes=np.full_like(table.codes, -1))
    assert model.terms
    assert_allclose(model.scores(blank, table.all_rows[:1])[0], model.intercept)


def test_the_unit_of_the_weights_changes_nothing():
    table = table_of(mixed())
    heavy, rows = replace(table, weights=table.weights * 2**30), table.all_rows
    assert_allclose(learned(heavy).scores(table, rows), learned(table).scores(table, rows))


def held_out_auc(table):
    context = context_for(table)
    splits = bag_splits(table, table.all_rows, context)
    _, held_out = Additive().learn_and_validate(table, splits, context)
    return metrics.roc_auc(table.labels[splits.test_rows], held_out[:, 1], positive=1)


def test_held_out_probabilities_rank_real_classes_and_not_shuffled_ones():
    table, random = table_of(mixed(600)), np.random.default_rng(5)
    assert held_out_auc(table) > 0.85
    shuffled = [replace(table, labels=random.permutation(table.labels)) for _ in range(30)]
    assert np.mean([held_out_auc(each) for each in shuffled]) == pytest.approx(0.5, abs=0.02)
