import numpy as np
import pytest
from numpy.testing import assert_allclose

from terazi.learners.additive import learner
from tests.helpers import fit, table_of


def interacting(classes):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, 1500))
    town = random.zipf(1.3, 1500) % 50
    signal = 2 * x * y + x + 3 * y * (town == 1) + random.logistic(size=1500)
    x[::11] = np.nan
    kind = np.quantile(signal, np.arange(1, classes) / classes).searchsorted(signal)
    return table_of({"x": x, "y": y, "town": [f"t{each}" for each in town], "kind": kind})


@pytest.mark.parametrize("classes", [2, 3])
def test_pairs_say_nothing_of_one_column_alone_and_no_probability_changes(classes, monkeypatch):
    table = interacting(classes)
    pure = fit("additive", table)
    monkeypatch.setattr(learner, "purified", lambda singles, pairs: [*singles, *pairs])
    impure = fit("additive", table)

    def largest_margin(model):
        margins = []
        for term in (each for each in model.terms if len(each.axes) == 2):
            by_row = term.effects[term.cells(table, table.all_rows)]
            for bins in (axis.bins(table, table.all_rows) for axis in term.axes):
                margins += [np.abs(by_row[bins == b].mean(axis=0)).max() for b in np.unique(bins)]
        return max(margins)

    assert largest_margin(pure) < 0.01 < 0.1 < largest_margin(impure)
    rows = table.all_rows
    assert_allclose(pure.probabilities(table, rows), impure.probabilities(table, rows), atol=1e-9)
