"""Contributions against Shapley's definition, summed over every coalition of columns."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import polars as pl
import pytest

from terazi.learners.specs import learner_for
from terazi.learners.tree.workspace import LEAF, MANY_WAY, THRESHOLD
from terazi.models.training import train_model
from terazi.reasons import sampling, structures
from terazi.reasons.background import Background
from terazi.reasons.structures import additive, boosted_trees, linear, naive_bayes
from tests.helpers import context_for, mixed, table_of

ROWS = np.arange(5, dtype=np.int32)


def trained_on(spec, frame):
    table = table_of(frame)
    return train_model(table, spec, learner_for(spec), context_for(table)), table


def shapley(worth, players):
    values = []
    for player in players:
        others = [each for each in players if each != player]
        values.append(
            sum(
                (worth({*known, player}) - worth(set(known))) / comb(len(others), size)
                for size in range(len(players))
                for known in combinations(others, size)
            )
            / len(players)
        )
    return np.array(values)


def assert_is_shapley(attribution, table, worth, rows=ROWS):
    """`worth(row, known)` is the model's output when only the `known` columns are given."""
    names, found = [each.name for each in table.schema.used], attribution.of(table.take(rows))
    assert np.abs(found).max() > 0.01
    for row, parts in zip(rows, found, strict=True):
        expected = shapley(lambda known, row=row: worth(row, frozenset(known)), names)
        assert parts == pytest.approx(expected, abs=1e-9)
    assert attribution.base == pytest.approx(worth(0, frozenset()), abs=1e-9)


def tree_worth(tree, table, row, known, node=0):
    branches = tree.branches
    if branches.test[node] == LEAF:
        return tree.node_probabilities()[node]
    feature, first = branches.feature[node], branches.first_child[node]
    column = table.schema.features[feature]
    if column.name not in known or table.blanks(feature)[row]:
        children = range(first, first + branches.n_children[node])
        return sum(
            tree.sizes[child] / tree.sizes[node] * tree_worth(tree, table, row, known, child)
            for child in children
            if tree.sizes[child]
        )
    value = table.by_name()[column.name][row]
    if branches.test[node] == THRESHOLD:
        branch = value > branches.threshold[node]
    elif branches.test[node] == MANY_WAY:
        branch = value
    else:
        branch = value not in branches.members[slice(*branches.subset[node])]
    return tree_worth(tree, table, row, known, first + branch)


@pytest.mark.kernel
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("spec", ["id3", "c45", "cart", "forest:trees=2"])
def test_trees_give_shapley_values_of_their_probabilities(spec, classes):
    model, table = trained_on(spec, mixed(50, classes=classes, blanks=0.15))
    trees = getattr(model.fitted, "trees", [model.fitted])

    @cache
    def worth(row, known):
        return np.mean([tree_worth(tree, table, row, known) for tree in trees], axis=0)

    assert_is_shapley(structures.attribution(model.fitted, Background.of(model)), table, worth)


def boosted_worth(model, schema, bins, known):
    """Each feature follows the user's column that it comes from."""
    nodes, scores = model.trees.nodes, model.intercepts.copy()

    def walk(root, node):
        if not nodes.first_child[node]:
            return nodes.value[node]
        left, column = root + nodes.first_child[node], schema.features[nodes.feature[node]]
        if (column.sources or [column.name])[0] in known:
            goes_left = np.unpackbits(nodes.left[node], bitorder="little")[
                bins[nodes.feature[node]]
            ]
            return walk(root, left if goes_left else left + 1)
        sides = [nodes.weight[side] * walk(root, side) for side in (left, left + 1)]
        return sum(sides) / nodes.weight[node]

    for tree, root in enumerate(model.trees.starts[:-1]):
        scores[tree % len(scores)] += walk(root, root)
    return np.append(0, scores) if len(scores) == 1 else scores


@pytest.mark.kernel
@pytest.mark.parametrize("classes", [2, 3])
def test_boost_gives_shapley_values_of_its_scores(classes):
    model, table = trained_on("boost:trees=4,min_leaf=2,learning_rate=0.3", mixed(80, 1, classes))
    bins = model.fitted.binning.apply(table, ROWS)

    @cache
    def worth(row, known):
        return boosted_worth(model.fitted, table.schema, bins[:, row], known)

    assert_is_shapley(boosted_trees.scores(model.fitted, Background.of(model)), table, worth)


def test_the_parts_of_a_date_play_as_one_column():
    days = np.random.default_rng(0).integers(0, 700, 300)
    frame = mixed(300).with_columns(day=pl.Series(np.datetime64("2020-01-06") + days))
    weekend = pl.Series(days % 7 > 4)
    frame = frame.drop("kind").with_columns(kind=weekend ^ (frame["kind"] == "a"))
    model, table = trained_on("boost:trees=6,min_leaf=2,column_share=1", frame)
    step, boosted = model.fitted.step, model.fitted.model
    prepared = step.apply(table)
    assert len(prepared.schema.features) > len(table.schema.features)
    scores = boosted_trees.scores(boosted, Background.of(model).after(step))
    bins = boosted.binning.apply(prepared, ROWS)

    @cache
    def worth(row, known):
        return boosted_worth(boosted, prepared.schema, bins[:, row], known)

    assert_is_shapley(replace(scores, of=lambda rows: scores.of(step.apply(rows))), table, worth)


def over_rows(output, table, others):
    """The mean output over the `others`, with the known columns set to the row's."""

    @cache
    def worth(row, known):
        own = {name: table.by_name()[name][[row] * others.n_rows] for name in known}
        return output(others.rebuilt(table.schema, others.by_name() | own)).mean(axis=0)

    return worth


@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_gives_shapley_values_of_its_sums(classes):
    model, table = trained_on("logistic", mixed(classes=classes))
    worth = over_rows(lambda rows: model.fitted.sums(rows, rows.all_rows), table, table)
    assert_is_shapley(linear.scores(model.fitted, Background.of(model)), table, worth)


@pytest.mark.parametrize("classes", [2, 3])
def test_naive_bayes_gives_shapley_values_of_its_log_likelihoods(classes):
    whole, holed = mixed(classes=classes, blanks=0), mixed(classes=classes)
    model, table = trained_on("nb", whole.with_columns(holed["colour"], holed["shape"]))

    def logs(rows):
        return np.log(model.fitted.prior) + sum(model.fitted.evidence(rows, rows.all_rows))

    scores = naive_bayes.scores(model.fitted, Background.of(model))
    assert_is_shapley(scores, table, over_rows(logs, table, table))


def test_the_additive_model_gives_shapley_values_of_its_scores():
    frame = mixed(400).with_columns(
        kind=(pl.col("size").fill_null(0) > 0) ^ (pl.col("shape").fill_null("") == "flat")
    )
    model, table = trained_on("additive", frame)
    fitted = model.fitted
    assert any(len(term.axes) == 2 for term in fitted.terms)
    worth = over_rows(
        lambda rows: fitted.by_class(fitted.scores(rows, rows.all_rows)), table, table
    )
    assert_is_shapley(additive.scores(fitted, Background.of(model)), table, worth)


def test_two_classes_rescale_the_log_odds_in_proportion():
    model, table = trained_on("logistic", mixed())
    scores = linear.scores(model.fitted, Background.of(model)).of(table)
    odds = scores[:, :, 1] - scores[:, :, 0]
    found = linear.attribution(model.fitted, Background.of(model))
    change = model.probabilities(table)[:, 1] - found.base[1]
    assert found.of(table)[:, :, 1] == pytest.approx(odds * (change / odds.sum(axis=1))[:, None])


@pytest.mark.parametrize("spec", ["knn:k=15", "tan"])
def test_sampled_values_are_near_the_exhaustive_ones_and_tend_to_them(spec, monkeypatch):
    model, table = trained_on(spec, mixed(200))
    background = Background.of(model)
    worth = over_rows(model.probabilities, table, background.rows(2000))
    names = [each.name for each in table.schema.used]
    expected = [shapley(lambda known, row=row: worth(row, frozenset(known)), names) for row in ROWS]

    def mean_error():
        found = sampling.sampled(model.fitted, background).of(table.take(ROWS))
        return np.abs(found - expected).mean()

    usual = mean_error()
    monkeypatch.setattr(sampling, "MOST_WALKS", 1000)
    monkeypatch.setattr(sampling, "MOST_STEPS", 10_000)
    assert mean_error() < usual / 2 < 0.01


def test_background_rows_are_spread_as_the_training_rows():
    model, table = trained_on("baseline", mixed(2000))
    real, made_up = table.by_name(), Background.of(model).rows(2000).by_name()
    assert np.bincount(made_up["colour"] + 1).tolist() == np.bincount(real["colour"] + 1).tolist()
    assert np.isnan(made_up["size"]).sum() == np.isnan(real["size"]).sum()
    quartiles = [np.nanquantile(each["size"], [0.25, 0.5, 0.75]) for each in (real, made_up)]
    assert quartiles[0] == pytest.approx(quartiles[1], abs=0.01)
    assert set(made_up["count"][~np.isnan(made_up["count"])]) == set(range(6))
