"""Kernels take their work in batches, whose size must change no result."""

import numpy as np
import pytest

from terazi.learners.bayes import links
from terazi.learners.neighbors import index
from terazi.learners.neural import ramps, workspace
from terazi.learners.rules import model as rule_list
from terazi.learners.tree import forest, grower, ranked_columns
from tests.helpers import fit, mixed, table_of


@pytest.mark.parametrize(
    ("spec", "module", "limit"),
    [
        ("forest:trees=7", forest, "CELLS_AT_ONCE"),
        ("forest:trees=7", grower, "CELLS_AT_ONCE"),
        ("c45", grower, "CELLS_AT_ONCE"),
        ("knn", index, "GAPS_AT_ONCE"),
        ("mlp", workspace, "PRODUCTS_AT_ONCE"),
        ("mlp", ramps, "CELLS_AT_ONCE"),
        ("tan", links, "CELLS_AT_ONCE"),
        ("rules", rule_list, "FEW_ROWS"),
    ],
)
def test_the_smallest_batches_give_the_same_probabilities(spec, module, limit, monkeypatch):
    table = table_of(mixed(150, 0, 3, 0.1))
    usual = fit(spec, table).probabilities(table, table.all_rows)
    monkeypatch.setattr(module, limit, 1)
    assert fit(spec, table).probabilities(table, table.all_rows) == pytest.approx(usual, abs=1e-12)


def test_a_forest_gives_the_mean_of_its_trees():
    table = table_of(mixed(150, 1, 3, 0.1))
    model = forest.ForestModel([fit(spec, table) for spec in ("id3", "cart", "c45", "cart")])
    each = [tree.probabilities(table, table.all_rows) for tree in model.trees]
    assert model.probabilities(table, table.all_rows) == pytest.approx(np.mean(each, axis=0))


def test_hundreds_of_values_give_the_same_tree_by_histogram_as_in_sorted_order(monkeypatch):
    random = np.random.default_rng(0)
    values = random.integers(300, size=10_000)
    frame = {"x": values / 2, "y": random.random(len(values)) < values / 300}
    trees, n_sorted = [], []
    for most in (1023, 0):
        monkeypatch.setattr(ranked_columns, "MOST_IF_ROWS_ABOUND", most)
        table = table_of(frame)
        trees.append(fit("id3:max_depth=4", table).branches.threshold.tolist())
        n_sorted.append(len(ranked_columns.rank_columns(table).keys))
    assert n_sorted == [0, 1]
    assert trees[0] == trees[1]
