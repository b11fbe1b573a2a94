"""The grower against a slow, obvious one."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import terazi
from terazi.learners.tree import ranked_columns
from tests.helpers import fit, mixed, table_of

pytestmark = pytest.mark.kernel


def entropy(weights):
    return -sum(w / sum(weights) * math.log2(w / sum(weights)) for w in weights if w > 1e-12)


def candidates(table, feature, weights):
    """Each possible split as one mask a branch, and the mask of rows that are not blank."""
    known = ~table.blanks(feature) & (weights > 0)
    if feature >= len(table.numbers):
        codes = table.codes[feature - len(table.numbers)]
        return [[codes == i for i in range(len(table.schema.features[feature].levels))]], known
    values = table.numbers[feature]
    return [[values <= cut, values > cut] for cut in np.unique(values[known])[:-1]], known


def slow_c45(table, weights):
    """Quinlan's rules as a nested list: the class weights, then the branches."""

    def counts(mask):
        return [weights[mask & (table.labels == c)].sum() for c in range(table.n_classes)]

    total, here, options = weights.sum(), counts(weights > 0), []
    for feature in range(len(table.schema.features) if np.count_nonzero(here) > 1 else 0):
        splits, known = candidates(table, feature, weights)
        numeric = feature < len(table.numbers)
        least = max(2, min(25, weights[known].sum() / 10 / table.n_classes)) if numeric else 2
        splits = [s for s in splits if sum(weights[m].sum() >= least - 1e-9 for m in s) >= 2]
        gains = [
            sum(weights[m].sum() * (entropy(counts(known)) - entropy(counts(m))) for m in split)
            for split in splits
        ]
        if splits:
            best = int(np.argmax(np.round(gains, 8)))
            gain = (gains[best] - (math.log2(len(splits)) if numeric else 0)) / total
            sizes = [weights[mask].sum() for mask in splits[best]]
            if gain > 1e-9 or not numeric:
                options.append(
                    (gain, gain / entropy([*sizes, total - sum(sizes)]), splits[best], known)
                )
    average = np.mean([option[0] for option in options]) if options else 0
    options = [option for option in options if option[0] >= max(average - 1e-3, 1e-9)]
    if not options:
        return [here]
    _, _, masks, known = max(options, key=lambda option: round(option[1], 9))
    shares = [weights[mask].sum() / weights[known].sum() for mask in masks]
    below = [
        slow_c45(table, weights * (mask + ~known * share))
        for mask, share in zip(masks, shares, strict=True)
    ]
    useful = sum(map(errors, below)) < errors([here]) - 1e-3
    return [here, *below] if useful else [here]


def errors(node):
    return sum(map(errors, node[1:])) if node[1:] else sum(node[0]) - max(node[0])


def assert_same(tree, node, expected):
    assert_allclose(tree.counts[node], expected[0], atol=1e-9)
    assert tree.branches.n_children[node] == len(expected) - 1
    for branch, child in enumerate(expected[1:]):
        assert_same(tree, tree.branches.first_child[node] + branch, child)


@given(
    seed=st.integers(0, 999),
    classes=st.integers(2, 4),
    blanks=st.sampled_from([0, 0.1, 0.4]),
    histogram_values=st.sampled_from([0, 255]),
)
def test_c45_grows_the_tree_that_the_plain_rules_give(
    seed, classes, blanks, histogram_values, monkeypatch
):
    monkeypatch.setattr(ranked_columns, "MOST_HISTOGRAM_VALUES", histogram_values)
    table = table_of(mixed(60, seed, classes, blanks))
    assert_same(fit("c45:pruning=none", table), 0, slow_c45(table, table.weights))


@given(seed=st.integers(0, 999))
def test_a_weight_counts_as_that_many_copies_of_the_row(seed):
    copies = np.random.default_rng(seed).integers(1, 4, 60)
    frame = mixed(60, seed)
    weighted = fit("c45", replace(table_of(frame), weights=1.0 * copies))
    copied = fit("c45", table_of(frame), np.repeat(np.arange(60), copies))
    assert_array_equal(weighted.branches.threshold, copied.branches.threshold)
    assert_allclose(weighted.counts, copied.counts, atol=1e-9)


@given(seed=st.integers(0, 999))
def test_pruning_keeps_every_row_s_weight_in_the_leaves(seed):
    table = table_of(mixed(80, seed, 3, 0.2))
    tree, unpruned = fit("c45", table), fit("c45:pruning=none", table)
    assert len(tree.counts) <= len(unpruned.counts)
    in_leaves = tree.counts[tree.branches.n_children == 0].sum(axis=0)
    assert_allclose(in_leaves, table.class_weights(table.all_rows))


def gini(counts):
    return sum(counts) - sum(np.square(counts)) / sum(counts)


@given(seed=st.integers(0, 999))
def test_with_two_classes_the_best_of_all_subsets_is_found(seed):
    random = np.random.default_rng(seed)
    table = table_of({"x": random.choice(list("pqrstu"), 80), "y": random.choice(list("ab"), 80)})
    sides = [
        np.isin(table.codes[0], subset) for n in (1, 2, 3) for subset in combinations(range(6), n)
    ]
    best = min(
        sum(gini(np.bincount(table.labels[part])) for part in (side, ~side)) for side in sides
    )
    stump = fit("cart:pruning=none,max_depth=1", table)
    assert gini(stump.counts[1]) + gini(stump.counts[2]) == pytest.approx(best)


@pytest.mark.parametrize(
    "spec", ["forest:trees=2", "cart", "id3:pruning=reduced_error,chi_square=0.2"]
)
def test_every_kind_of_tree_is_well_formed(spec, tmp_path):
    frame = mixed(300, classes=3, blanks=0.2)
    terazi.train(frame, model=spec).save(tmp_path / "tree.terazi")
    model = terazi.load(tmp_path / "tree.terazi")  # which checks every node
    assert np.mean(model.predict(frame) == frame["kind"].to_numpy()) > 0.55
