import numpy as np
import pytest

from tests.helpers import fit, table_of


@pytest.mark.parametrize("classes", [2, 3])
def test_no_class_gets_a_probability_of_0_though_every_leaf_is_pure(classes):
    labels = np.arange(classes).repeat(30)
    table = table_of({"x": labels + np.linspace(0, 0.1, len(labels)), "y": labels})
    probabilities = fit("forest:trees=5", table).probabilities(table, table.all_rows)
    assert probabilities.min() > 0
    assert probabilities[table.all_rows, labels].min() > 0.9
