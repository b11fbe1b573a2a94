import math
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import terazi
from terazi.learners.tree.many_levels import predictive_gain

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


def loans(rows, seed, clerks, clerk_effect=0):
    random = np.random.default_rng(seed)
    debt, delay = random.normal(size=(2, rows)).round(2)
    clerk = random.integers(clerks, size=rows)
    risk = debt + delay + clerk_effect * (clerk % 2 - 0.5) + random.normal(scale=1.3, size=rows)
    return pl.DataFrame(
        {
            "debt": debt,
            "delay": delay,
            "clerk": [f"c{number}" for number in clerk],
            "outcome": np.where(risk > 0, "bad", "good"),
        }
    )


def accuracy(spec, ignore=(), **making):
    model = terazi.train(loans(1000, 0, **making), model=spec, ignore=ignore)
    test = loans(4000, 1, **making)
    return (model.predict(test) == test["outcome"].to_numpy()).mean()


@pytest.mark.parametrize(("spec", "allowed"), [("c45", 0.02), ("rules", 0.02), ("cart", 0.03)])
@pytest.mark.parametrize("clerks", [40, 120, 280])
def test_a_noise_column_of_many_levels_costs_little(spec, allowed, clerks):
    assert accuracy(spec, clerks=clerks) > accuracy(spec, "clerk", clerks=clerks) - allowed


@pytest.mark.parametrize("spec", ["c45", "cart"])
def test_a_column_of_many_levels_that_matters_is_still_used(spec):
    making = {"clerks": 60, "clerk_effect": 5}
    assert accuracy(spec, **making) > accuracy(spec, "clerk", **making) + 0.15


def test_id3_keeps_its_textbook_liking_for_many_levels():
    model = terazi.train(loans(1000, 0, clerks=280), model="id3:max_depth=1")
    assert "clerk = c0" in model.explain()


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2)), min_size=1))
def test_the_gain_is_what_predicting_each_row_from_the_earlier_ones_saves(rows):
    shares = np.bincount([label for _, label in rows], minlength=3) / len(rows)
    seen, saved = np.zeros((5, 3)), 0.0
    for level, label in rows:
        predicted = (seen[level, label] + 3 * shares[label]) / (seen[level].sum() + 3)
        saved += math.log2(predicted / shares[label])
        seen[level, label] += 1

    work = SimpleNamespace(levels=np.arange(5), histogram=seen.ravel(), known=seen.sum(axis=0))
    uncompiled = getattr(predictive_gain, "py_func", predictive_gain)
    assert uncompiled(5, 3, len(rows), work) == pytest.approx(saved, abs=1e-9)
