"""A reader who follows a model's description, from its printed figures, gets its decision."""

import math
import re

import numpy as np
import polars as pl
import pytest

import terazi
from terazi import writers
from terazi.messages.document import Grid

POLICIES = [
    {},
    {"costs": "bad as good=5"},
    {"threshold": 0.7, "positive": "good"},
    {"recall": 0.9},
    {"prior": {"bad": 0.6}},
    {"calibrate": "sigmoid", "costs": "bad as good=3"},
    {"calibrate": "isotonic", "prior": {"bad": 0.1}, "costs": "bad as good=4"},
]
ROUNDING = 0.02
"""A row whose sum is this near to the cut may fall on either side of it by hand."""


def loans(n_rows=300, n_branches=45):
    """With a column far from 0, a huge one with blanks, a tiny one, and over 40 weights."""
    random = np.random.default_rng(0)
    noise = random.normal(size=(4, n_rows))
    branch, owns = random.integers(n_branches, size=n_rows), random.integers(2, size=n_rows)
    risk = noise.sum(axis=0) + branch % 3 - owns
    return pl.DataFrame(
        {
            "year": 2000 + noise[0],
            "amount": np.where(random.random(n_rows) < 0.1, np.nan, 4e7 + 1e7 * noise[1]),
            "trace": 1e-7 * noise[2],
            "branch": [f"b{each}" for each in branch],
            "owns": np.array(["house", "flat"])[owns],
            "outcome": np.where(risk > 1.5, "bad", "good"),
        }
    ).fill_nan(None)


def trained(table, spec, policy):
    options = dict(policy)
    if method := options.pop("calibrate", None):
        spec = f"{spec}{',' if ':' in spec else ':'}calibrate={method}"
    return terazi.train(table, model=spec, **options)


def printed(model):
    blocks = writers.describe(model._trained).blocks
    grids = [each for each in blocks if isinstance(each, Grid)]
    return " ".join(each for each in blocks if isinstance(each, str)), grids


def read(text):
    return float(text.replace(",", ""))


def by_first_cell(grid):
    """A first cell that is empty repeats the one above."""
    name, found = "", {}
    for first, second, *figures in grid.rows:
        name = first or name
        found.setdefault(name, {})[second] = [read(each) for each in figures]
    return found


def weighted_sums(row, weights, numbers):
    limits = {name: [read(each) for each in rest] for name, *rest in numbers.rows}
    total = np.zeros(len(weights.header) - 2)
    for name, lines in by_first_cell(weights).items():
        if name in limits:
            mean, *bounds = limits[name]
            value = mean if row[name] is None else row[name]
            value = np.clip(value, *bounds) if bounds else value
            per = next(each for each in lines if each.startswith("per "))
            total += np.array(lines[per]) * value / read(per.removeprefix("per "))
            total += lines.get("blank" if row[name] is None else "known", 0)
        elif name != "threshold":
            total += lines.get(row[name], lines.get("blank", 0))
    return total


def assert_decided_by(margins, label, model, table):
    margins, is_called = np.array(margins), model.predict(table) == label
    clear = np.abs(margins) > ROUNDING
    assert clear.mean() > 0.9
    assert 0 < is_called.sum() < len(table)
    assert ((margins > 0) == is_called)[clear].all()


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("name", ["logistic", "perceptron"])
def test_the_weights_add_up_to_the_decision(name, policy):
    table = loans()
    model = trained(table, name, policy)
    words, grids = printed(model)
    label, threshold = re.search(r"called (\w+) when .* threshold, (\S+), and", words).groups()
    assert label == policy.get("positive", "bad") == grids[0].header[-1]
    margins = [weighted_sums(row, *grids)[0] - read(threshold) for row in table.to_dicts()]
    assert_decided_by(margins, label, model, table)


def test_the_formula_gives_the_probabilities_of_many_classes():
    table = loans().with_columns(outcome=pl.col("outcome") + pl.col("owns")).drop("owns")
    model = terazi.train(table, model="logistic", prior={"badflat": 0.5})
    words, grids = printed(model)
    factors = [read(re.search(rf"{name} ([\d.]*\d)", words)[1]) for name in model.classes]
    thresholds = by_first_cell(grids[0])["threshold"][""]
    scores = np.array([weighted_sums(row, *grids) - thresholds for row in table.to_dicts()])
    products = np.exp(scores) * factors
    by_hand = products / products.sum(axis=1, keepdims=True)
    assert by_hand == pytest.approx(model.predict_proba(table), abs=0.003)


def test_too_many_weights_are_not_said_to_add_up():
    model = terazi.train(loans(1500, 260), model="logistic")
    _, (weights, _) = printed(model)
    assert re.match(r"These are only 40 of its 2\d\d weights, so they do not add", weights.caption)


@pytest.mark.parametrize("policy", POLICIES)
def test_the_products_of_naive_bayes_give_the_decision(policy):
    table = loans()
    model = trained(table, "nb", policy)
    words, (grid,) = printed(model)
    label, cut = re.search(r"decision is (\w+) where .* is over (\S+)%", words).groups()
    figures, margins = by_first_cell(grid), []
    for row in table.drop("outcome").to_dicts():
        products = np.array(figures["prior"][""])
        for name, value in row.items():
            if isinstance(value, float):
                mean, deviation = (np.array(figures[name][each]) for each in ("mean", "deviation"))
                products *= np.exp(-(((value - mean) / deviation) ** 2) / 2) / deviation
            elif value is not None:
                products *= figures[name][value]
        own = model.classes.index(label)
        odds = products[own] / products[1 - own]
        margins.append(math.log(odds * (100 - read(cut)) / read(cut)))
    assert_decided_by(margins, label, model, table)


@pytest.mark.parametrize("policy", POLICIES)
def test_the_effects_of_an_additive_model_add_up_to_the_decision(policy):
    halves = {"year": pl.col("year") > 2000, "trace": pl.col("trace") > 0}
    table = loans(n_branches=9).with_columns(**halves).drop("amount").cast(pl.String)
    model = trained(table, "additive:pairs=0", policy)
    words, (grid,) = printed(model)
    start = read(re.search(r"starts at (\S+),", words)[1])
    label, cut = re.search(r"called (\w+) when its score is over (\S+\d)", words).groups()
    assert f"Positive effects speak for {policy.get('positive', 'bad')}," in words
    effects = by_first_cell(grid)
    scores = [
        start + sum(lines[row[name]][0] for name, lines in effects.items())
        for row in table.to_dicts()
    ]
    assert_decided_by(np.array(scores) - read(cut), label, model, table)


def two_groups():
    """Of 100 rows each, 70 and 20 are bad. In a third group none is."""
    outcomes = ["bad"] * 70 + ["good"] * 30 + ["bad"] * 20 + ["good"] * 180
    return {"group": np.repeat(list("abc"), 100), "outcome": outcomes}


@pytest.mark.parametrize("form", ["text", "rules", "dot"])
def test_a_mostly_good_leaf_says_why_it_is_called_bad(form):
    model = terazi.train(two_groups(), model="id3", costs="bad as good=5")
    (own,) = re.findall(r"probability (\S+)%, and 16\.7% is enough", model.explain(format=form))
    assert read(own) == pytest.approx(100 * model.predict_proba({"group": ["b"]})[0, 0], abs=0.05)


def test_rules_that_all_decide_alike_say_so():
    table = pl.DataFrame(two_groups()).head(200)
    words, _ = printed(terazi.train(table, model="rules", recall=0.95, positive="bad"))
    assert "It calls every row bad" in words
    assert "no higher threshold reached that recall" in words


@pytest.mark.parametrize("name", ["forest", "boost", "mlp", "knn"])
def test_an_opaque_model_has_one_ranking_with_directions(name):
    model = terazi.train(pl.DataFrame(two_groups()), model=name)
    text = model.explain()
    assert re.search(r"most toward bad +most away from bad +points\n +group +a +c ", text)
    assert "share of the fall" not in text
    assert "share of the fall" not in model._html(introduced=False)
    assert "made-up rows" not in model._html(introduced=False)
