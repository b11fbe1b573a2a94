"""The small pictures' numbers, against counting by hand."""

from collections import Counter

import numpy as np

from terazi.data.distributions import distribution
from terazi.data.reading.dataset import read_dataset
from terazi.options.reading import TableOptions


def spread(values, classes, **options):
    table = read_dataset({"x": values, "y": classes}, TableOptions(**options)).table
    return distribution(table, table.schema.columns[0], table.by_name()["x"])


def test_fractions_fall_in_numpys_bins_class_by_class():
    random = np.random.default_rng(0)
    values, classes = random.normal(size=300), random.choice(["a", "b"], 300)

    found = spread([*values, None], [*classes, "a"])

    assert found.ends == (values.min(), values.max())
    for label, weights in zip("ab", found.weights.T, strict=True):
        assert (
            weights.tolist() == np.histogram(values[classes == label], 24, found.ends)[0].tolist()
        )


def test_whole_numbers_get_bins_of_one_whole_width():
    found = spread([n % 50 for n in range(100)], ["a", "b"] * 50)

    assert found.weights.sum(axis=1).tolist() == [6] * 16 + [4]


def test_categories_come_commonest_first_and_ordered_levels_in_order():
    values = [level for count, level in enumerate("pqrstuv", 2) for _ in range(count)]
    classes = ["a", "b", "b", "a", "b"] * 7
    counts = Counter(zip(values, classes, strict=True))

    nominal, ordinal = (
        spread(values, classes),
        spread(values, classes, ordinal={"x": list("qprstuv")}),
    )

    assert (nominal.labels, nominal.n_others) == (tuple("vutsr"), 2)
    assert nominal.weights.tolist() == [[counts[x, y] for y in "ab"] for x in "vutsr"]
    assert ordinal.weights.sum(axis=1).tolist() == [3, 2, 4, 5, 6, 7, 8]


def test_a_word_counts_once_in_a_row():
    found = spread(["win win now", "win later", "later on", "win"], list("abab"), text=["x"])

    assert found.labels[:2] == ("win", "later")
    assert found.weights[:2].tolist() == [[1, 2], [1, 1]]
