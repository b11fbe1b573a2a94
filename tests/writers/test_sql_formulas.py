"""Queries of the models that are formulas, and of their wrappers, on real engines."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View
from tests.helpers import fit, mixed, table_of
from tests.writers.real_tables import with_surprises

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SMALL_MLP = "mlp:hidden=6,epochs=20"
FORMULAS = ["nb", "tan", "logistic", "perceptron", SMALL_MLP, "additive:pairs=2"]
VARIANTS = [
    "bayesnet:criterion=bdeu,discretize=frequency,bins=3",
    "nb:numeric=binned,smoothing=0",
    "nb:smoothing=0,calibrate=isotonic",
    "nb:smoothing=0.1/10",
    "nb:select=genetic,select_population=6,select_generations=2",
    "logistic:calibrate=sigmoid",
    "logistic:discretize=width,bins=30",
    "additive:pairs=0,calibrate=isotonic",
    "mlp:hidden=8x5,activation=tanh,loss=squared_error,optimizer=sgd,epochs=20",
    "mlp:hidden=5,activation=sigmoid,epochs=20,calibrate=sigmoid",
]


@cache
def trained(spec, make, *arguments):
    return terazi.train(make(*arguments), model=spec)


def inside(model):
    return unwrap(model._trained.fitted, View.of(model._trained))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("spec", [*FORMULAS, *VARIANTS])
def test_blanks_and_unseen_levels(database, spec, classes):
    model = trained(spec, mixed, 300, 0, classes)
    database.assert_agrees(model, with_surprises(mixed(150, 1, classes), 0.3))


@pytest.mark.parametrize("spec", FORMULAS)
def test_blanks_that_training_never_had(database, spec):
    model = trained(spec, mixed, 300, 0, 3, 0)
    database.assert_agrees(model, with_surprises(mixed(150, 1, 3, 0), 0.6))


def centred_on_zero():
    return (
        mixed(300, 0, 3)
        .with_columns(pl.col("noise").round(0), constant=1.0)
        .select(pl.exclude("kind"), "kind")
    )


@pytest.mark.parametrize("spec", [*FORMULAS, "mlp", "nb:calibrate=sigmoid"])
def test_huge_and_tiny_numbers_neither_overflow_nor_underflow(database, spec):
    extremes = [1e100, -1e100, 1e9, -4e4, 700.0, -40.0, 1e-200, -1e-300, 0.0]
    rows = centred_on_zero().head(len(extremes))
    changed = [
        rows.with_columns(pl.Series(name, extremes)) for name in ("size", "noise", "constant")
    ]
    database.assert_agrees(trained(spec, centred_on_zero), pl.concat(changed))


def whole_numbers_and_booleans():
    random = np.random.default_rng(0)
    small, large = random.integers(-3, 4, 200), random.integers(-(2**31), 2**31, 200)
    paid = random.random(200) < 0.5
    columns = {"small": small, "large": large, "paid": paid}
    frame = pl.DataFrame(columns).cast({"small": pl.Int16, "large": pl.Int32})
    return frame.with_columns(late=small + large / 1e9 + 3 * paid > random.normal(size=200))


@pytest.mark.parametrize("spec", FORMULAS)
def test_whole_numbers_and_booleans(database, spec):
    model = trained(spec, whole_numbers_and_booleans)
    database.assert_agrees(model, with_surprises(whole_numbers_and_booleans()))


@pytest.mark.parametrize("spec", [*FORMULAS, f"{SMALL_MLP},loss=squared_error,calibrate=sigmoid"])
def test_a_class_that_training_lacked_has_no_probability(database, spec):
    rows = mixed(100, 0, 3)
    table = table_of(rows)
    fitted = fit(spec, table, np.flatnonzero(table.labels != 1))
    model = terazi.Model(replace(trained("baseline", mixed, 100, 0, 3)._trained, fitted=fitted))
    assert set(database.assert_agrees(model, rows)["p(b)"]) == {0}


def bookings(seed):
    """From before 1970 to after 2038, with the moments at which a part turns over."""
    random = np.random.default_rng(seed)
    edges = ["1969-12-31 23:59:59", "1970-01-01", "2024-02-29 23:59:59", "2000-03-01", "1900-02-28"]
    start = datetime(1960, 1, 1)
    moments = [datetime.fromisoformat(each) for each in edges]
    moments += [start + timedelta(seconds=int(s)) for s in random.integers(0, 26 * 10**8, 300)]
    made = pl.Series(moments)
    wait = pl.Series(random.integers(0, 30, len(made)))
    due = (made + pl.Series([timedelta(days) for days in wait])).dt.date()
    signal = made.dt.weekday() + made.dt.hour() / 3 + due.dt.month() / 2 + due.dt.day() / 4
    return pl.DataFrame({"made": made, "due": due, "kept": signal + wait / 4 > 19})


@pytest.mark.parametrize("spec", ["logistic", "additive:pairs=1", "nb", "tan:discretize=frequency"])
def test_dates_with_their_parts_and_gaps(database, spec):
    model = trained(spec, bookings, 0)
    if spec == "logistic":
        (step,) = inside(model).steps
        assert (step.parts["made"], len(step.gaps)) == (["weekday", "month", "day", "hour"], 1)
    database.assert_agrees(model, pl.concat([bookings(0), with_surprises(bookings(1))]))


def shops(seed, n_shops=60):
    """Many levels, and whole numbers that are codes."""
    random = np.random.default_rng(seed)
    shop, area = random.integers(0, n_shops, (2, 1200))
    signal = shop % 3 + area % 2 * 2 + random.normal(scale=0.3, size=1200)
    kind = np.where(signal > 1.5, "a", "b")
    return pl.DataFrame({"shop": [f"s{each}" for each in shop], "area": area * 7, "kind": kind})


def test_statistics_of_levels_and_codes(database):
    model = trained("mlp", shops, 0)
    (step,) = inside(model).steps
    assert [lookup.column for lookup in step.lookups] == ["shop", "area"]
    between = shops(1).head(20).with_columns(pl.col("area") - 3)
    database.assert_agrees(model, with_surprises(pl.concat([shops(1, 70).head(300), between])))


@pytest.mark.parametrize("spec", ["logistic", SMALL_MLP, "additive:pairs=1"])
def test_many_levels(database, spec):
    database.assert_agrees(trained(spec, shops, 0), with_surprises(shops(1, 70).head(300)))


@pytest.mark.parametrize(
    "arcs",
    [
        "colour->kind+size->kind+shape->colour",
        "kind->size+colour->size+shape->colour+count->shape+count->size+noise->count",
        "kind->size+noise->shape",
    ],
    ids=["the class has parents", "a loop", "a part apart from the class"],
)
def test_a_network_of_any_shape_sums_out_its_blanks(database, arcs):
    model = trained(f"bayesnet:discretize=frequency,bins=3,arcs={arcs}", mixed, 300, 0, 3)
    database.assert_agrees(model, mixed(200, 1, 3, 0.4))


def test_a_network_with_too_much_to_sum_out_is_refused():
    levels = [f"v{each % 200}" for each in range(600)]
    rows = {"a": levels, "b": levels[::-1], "y": ["p", "q", "q"] * 200}
    model = terazi.train(rows, model="bayesnet:arcs=y->a+y->b+a->b")
    with pytest.raises(terazi.InputError, match=r"sum out any blanks.*nb"):
        model.to_sql(dialect="duckdb")


def test_a_network_whose_products_would_underflow_is_refused():
    rows = {name: ["u", "v"] * 20 for name in "abcdy"}
    model = terazi.train(rows, model="bayesnet:smoothing=1e-90,arcs=y->a+a->b+b->c+c->d")
    with pytest.raises(terazi.InputError, match="sum out any blanks"):
        model.to_sql(dialect="postgres")
