"""A row's effects are measured from the average training row."""

import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import terazi
from terazi import writers
from tests.helpers import mixed, table_of

LOPSIDED = {
    "plan": ["basic"] * 180 + ["premium"] * 20,
    "outcome": ["good"] * 150 + ["bad"] * 48 + ["good"] * 2,
}


def effects_by_column(explanation):
    return {each["column"]: each["effect"] for each in explanation["effects"]}


def effects_of(model, data, row):
    return effects_by_column(json.loads(model.explain(data, row=row, format="json")))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("spec", ["logistic", "perceptron"])
def test_an_effect_is_what_the_sum_loses_with_each_training_row_s_value_instead(spec, classes):
    weights = np.random.default_rng(1).integers(1, 6, 80)
    frame = mixed(80, classes=classes, blanks=0.2).with_columns(w=weights)
    model = terazi.train(frame, model=spec, target="kind", weight="w")._trained
    table = table_of(frame, target="kind", weight="w")
    for row in range(12):
        copies = np.full(table.n_rows, row, dtype=np.int32)
        sums = model.fitted.sums(table, copies[:1])[0]
        runner_up, decision = np.argsort(sums)[-2:]
        expected = {}
        for name, values in table.by_name().items():
            swapped = table.rebuilt(table.schema, table.take(copies).by_name() | {name: values})
            losses = sums - model.fitted.sums(swapped, swapped.all_rows)
            expected[name] = np.average(losses[:, decision] - losses[:, runner_up], weights=weights)
        facts = writers.explain_row(model, table.take(copies[:1]), steps=False).facts
        assert effects_by_column(facts) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("spec", ["logistic", "perceptron", "mlp"])
def test_the_common_level_has_a_ninth_of_the_rare_one_s_effect(spec):
    model = terazi.train(LOPSIDED, model=spec)
    common, rare = (effects_of(model, LOPSIDED, row)["plan"] for row in (1, 200))
    assert abs(rare) > 0.01
    assert abs(common) == pytest.approx(abs(rare) / 9, rel=1e-4)


@pytest.mark.parametrize("spec", ["nb", "tan", "forest:trees=20"])
def test_other_models_do_not_take_the_common_level_to_be_as_telling(spec):
    model = terazi.train(LOPSIDED, model=spec)
    common, rare = (effects_of(model, LOPSIDED, row)["plan"] for row in (1, 200))
    assert 0 < common < rare / 4


def test_effects_stay_when_weight_moves_from_a_column_s_levels_to_the_bias():
    model, table = terazi.train(LOPSIDED, model="logistic")._trained, table_of(LOPSIDED)
    shift = np.array([0, 2.5])
    fitted = replace(
        model.fitted, weights=model.fitted.weights + shift, biases=model.fitted.biases - shift
    )
    before, after = (
        effects_by_column(writers.explain_row(each, table.take(table.all_rows[:1]), False).facts)
        for each in (model, replace(model, fitted=fitted))
    )
    assert after == pytest.approx(before)


def test_a_model_without_the_means_counts_levels_from_0_and_says_so():
    model, table = terazi.train(LOPSIDED, model="logistic")._trained, table_of(LOPSIDED)
    older = replace(model, fitted=replace(model.fitted, flag_means=None))
    explanation = writers.explain_row(older, table.take(table.all_rows[:1]), steps=False)
    bad, good = model.fitted.weights[1]  # the flag of "basic", after the blank's
    assert effects_by_column(explanation.facts) == pytest.approx({"plan": good - bad})
    assert "not from the average training row" in explanation.blocks[0].caption


@pytest.mark.filterwarnings("ignore::terazi.messages.errors.Notice")  # copies of one row drift
@pytest.mark.parametrize("spec", ["mlp", "mlp:hidden=64"])
def test_a_network_s_effect_is_what_the_probability_loses_with_the_training_values_instead(spec):
    frame = mixed(150, blanks=0.2)
    model = terazi.train(frame, model=spec)
    centre = frame["size"].quantile(0.5, "lower") if spec == "mlp" else frame["size"].mean()
    for row in range(3):
        copies = frame[[row] * len(frame)]
        own = model.predict_proba(copies)[0]
        effects = effects_of(model, frame, row + 1)
        at_the_centre = frame["size"] * 0 + centre  # blanks stay blank
        for values in (frame["colour"], frame["shape"], at_the_centre):
            others = model.predict_proba(copies.with_columns(pl.Series(values))).mean(axis=0)
            assert effects[values.name] == pytest.approx((own - others)[own.argmax()], abs=1e-5)
