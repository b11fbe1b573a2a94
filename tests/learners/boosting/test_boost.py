"""The booster against a plain one that tries every split, and against scikit-learn's."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import log_loss

import terazi
from terazi.learners.boosting import booster, learner
from terazi.learners.boosting.binning import Binning
from terazi.learners.boosting.learner import Boost
from terazi.learners.inner_cv import bag_splits
from tests.helpers import context_for, fit, mixed, table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
UNSAMPLED = {"row_share": 1, "column_share": 1, "min_leaf": 0.5, "max_bins": 255}


def every_split(table):
    """Each way to send rows left: any cut with the blanks on either side."""
    for values in table.numbers:
        for cut in np.unique(values[~np.isnan(values)]):
            yield values <= cut
            yield (values <= cut) | np.isnan(values)
    for codes in table.codes:
        levels = np.unique(codes)
        for size in range(1, len(levels)):
            yield from (np.isin(codes, subset) for subset in combinations(levels, size))


def plain_tree(splits, gradients, hessians, leaves, l2):
    """Each row's Newton step, in a tree grown by always splitting the leaf that gains most."""

    def score(rows):
        return gradients[rows].sum() ** 2 / (hessians[rows].sum() + l2)

    parts = [np.ones(len(gradients), dtype=bool)]
    while len(parts) < leaves:
        _, place, left = max(
            (
                (score(rows & left) + score(rows & ~left) - score(rows), place, left)
                for place, rows in enumerate(parts)
                for left in splits
                if (rows & left).any() and (rows & ~left).any()
            ),
            key=lambda candidate: candidate[0],
        )
        rows = parts.pop(place)
        parts += [rows & left, rows & ~left]
    return sum(rows * -gradients[rows].sum() / (hessians[rows].sum() + l2) for rows in parts)


def plain_boosting(table, rounds, leaves, rate, l2):
    actual, weights = np.eye(table.n_classes)[table.labels], table.weights
    scores = np.tile(np.log(weights @ actual), (table.n_rows, 1))
    outputs = [1] if table.n_classes == 2 else range(table.n_classes)
    redundancy = 1 if table.n_classes == 2 else table.n_classes / (table.n_classes - 1)
    splits = list(every_split(table))
    for _ in range(rounds):
        p = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
        for k in outputs:
            gradients, hessians = weights * (p - actual)[:, k], weights * (p * (1 - p))[:, k]
            scores[:, k] += rate * plain_tree(splits, gradients, redundancy * hessians, leaves, l2)
    return np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)


@pytest.mark.kernel
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("classes", [2, 3])
def test_it_grows_the_trees_that_trying_every_split_does(classes, seed):
    table = table_of(mixed(90, seed, classes).drop("colour"))
    # Uneven weights leave no two splits tied.
    table = replace(table, weights=np.random.default_rng(seed).uniform(0.9, 1.1, table.n_rows))
    table = replace(table, codes=np.maximum(table.codes, 0))
    learner = Boost(trees=3, leaves=4, learning_rate=0.3, l2=2, **UNSAMPLED)
    model = learner.learn(table, table.all_rows, context_for(table))
    expected = plain_boosting(table, 3, 4, 0.3, 2)
    assert_allclose(model.probabilities(table, table.all_rows), expected, atol=1e-5)


@pytest.mark.kernel
def test_one_split_gathers_levels_that_are_not_neighbours_and_places_the_blanks():
    levels = ["a", "b", "c", "d", "e", None] * 20
    frame = {"x": levels, "y": ["p" if each in ("a", "d", None) else "q" for each in levels]}
    model = terazi.train(frame, model="boost:trees=1,leaves=2,learning_rate=1,row_share=1")
    assert model.predict(frame).tolist() == frame["y"]


@pytest.mark.kernel
@pytest.mark.parametrize("classes", [2, 3])
def test_each_bag_s_held_out_loss_is_that_of_its_own_trees(classes):
    """The kernel follows validation rows as it grows; prediction walks the finished trees."""
    table = table_of(mixed(100, classes=classes))
    splits = bag_splits(table, table.all_rows, context_for(table), 3)
    boost = Boost(learning_rate=0.5, leaves=4)
    model, held_out = boost.learn_and_validate(table, splits, context_for(table))
    loss = log_loss(table.labels[splits.test_rows], held_out)
    assert model.losses[model.rounds - 1] == pytest.approx(loss)
    assert model.bags == 3


def test_it_learns_how_a_table_s_only_two_columns_act_together():
    X = np.random.default_rng(0).integers(2, size=(300, 2))
    y = X[:, 0] ^ X[:, 1]
    assert terazi.BoostClassifier().fit(X, y).score(X, y) == 1


def test_a_whole_weight_counts_as_copies():
    frame = mixed(80).with_columns(w=pl.Series([1, 2, 3, 1] * 20))
    copies = frame[np.repeat(np.arange(80), frame["w"])].drop("w")
    spec = "boost:trees=10,leaves=3,row_share=1,column_share=1,min_leaf=0.5,max_bins=255"
    table = replace(table_of(frame.drop("w")), weights=1.0 * frame["w"].to_numpy())
    weighted = fit(spec, table).probabilities(table, table.all_rows)
    assert_allclose(weighted, terazi.train(copies, model=spec).predict_proba(frame), atol=1e-5)


def test_it_is_as_good_as_scikit_learn_s_at_the_same_settings():
    frame = mixed(4000, classes=3).select("size", "noise", "count", "kind")
    X, y = frame.drop("kind").to_numpy(), frame["kind"].to_numpy()
    ours = terazi.BoostClassifier(
        trees=30, leaves=8, learning_rate=0.1, min_leaf=20, l2=0, row_share=1, column_share=1
    )
    theirs = HistGradientBoostingClassifier(max_iter=30, max_leaf_nodes=8)
    losses = [
        log_loss(y[3000:], m.fit(X[:3000], y[:3000]).predict_proba(X[3000:]))
        for m in (ours, theirs)
    ]
    assert losses[0] < 1.02 * losses[1]


def explained(frame, spec):
    return json.loads(terazi.train(frame, model=spec).explain(format="json"))


@pytest.mark.parametrize(("spec", "bags"), [("boost:trees=45", 1), ("boost:trees=45,bags=2", 2)])
def test_trees_gives_exactly_so_many_rounds(spec, bags):
    facts = explained(mixed(classes=3), spec)
    assert (facts["rounds"], facts["bags"], facts["trees"]) == (45, bags, 45 * 3 * bags)


def test_it_stops_sooner_on_noise_than_on_signal():
    frame = mixed(600)
    noise = frame.with_columns(frame["kind"].shuffle(0))
    assert explained(noise, "boost")["rounds"] < 25 < explained(frame, "boost")["rounds"]


@pytest.mark.parametrize("row_share", [1, 0.7])
def test_a_kernel_call_for_each_tree_changes_nothing(row_share, monkeypatch):
    table, spec = table_of(mixed(classes=3)), f"boost:trees=4,bags=2,row_share={row_share}"
    whole = fit(spec, table)
    monkeypatch.setattr(booster, "CELLS_AT_ONCE", 0)
    pieces = fit(spec, table)
    assert pieces.trees.nodes.value.tolist() == whole.trees.nodes.value.tolist()
    assert pieces.losses.tolist() == whole.losses.tolist()


def test_it_stops_before_its_trees_fill_the_memory(monkeypatch):
    monkeypatch.setattr(booster, "MOST_NODES", 3000)
    assert explained(mixed(600, classes=3), "boost")["rounds"] == 1 + 3000 // (5 * 3 * 31)


def test_the_default_rate_grows_with_the_rows_up_to_a_limit(monkeypatch):
    table = table_of(mixed(200))
    for most_rows, rate in ((200, 0.05), (50, 0.1), (1, 0.2)):
        monkeypatch.setattr(learner, "MOST_ROWS_AT_USUAL_RATE", most_rows)
        usual, given = fit("boost", table), fit(f"boost:learning_rate={rate}", table)
        assert usual.losses.tolist() == given.losses.tolist()


@pytest.mark.kernel
@pytest.mark.parametrize("most_bins", [2, 7, 255])
def test_a_number_s_bin_counts_the_cuts_below_it(most_bins):
    values = np.random.default_rng(0).normal(size=(3, 300))
    values[1], values[2, ::3] = values[1].round(), np.nan
    table = table_of(dict(zip("abc", values, strict=True)) | {"y": ["a", "b"] * 150})
    binning = Binning.fit(table, table.all_rows, most_bins)
    bins = binning.apply(table, table.all_rows)
    for numbers, cuts, own in zip(table.numbers, binning.cuts, bins, strict=True):
        assert 0 < len(cuts) < most_bins
        assert own.tolist() == [0 if np.isnan(x) else 1 + sum(cuts < x) for x in numbers]


def test_bins_are_even_but_a_very_common_value_takes_only_one():
    values = np.append(np.zeros(9000), np.arange(1, 1001) + 0.5)
    table = table_of({"x": values, "y": ["a", "b"] * 5000})
    counts = np.bincount(Binning.fit(table, table.all_rows, 21).apply(table, table.all_rows)[0])
    assert counts[0] == 0
    assert len(counts) >= 20
    assert counts[2:].max() < 70


def test_a_column_of_more_levels_than_bins_keeps_its_commonest():
    levels = [f"v{i}" for i in range(300)] * 2 + ["v299"] * 10
    table = table_of({"x": levels, "y": ["a", "b"] * 305})
    bins = Binning.fit(table, table.all_rows).apply(table, table.all_rows)[0]
    assert (bins.max(), np.count_nonzero(bins == 0)) == (255, 2 * 45)
    assert bins[-1] > 0
