import polars as pl
import pytest
from polars.testing import assert_series_equal

from terazi.data import cells

AROUND = [f"{space}a {space}b{space}" for space in map(chr, range(128))]


@pytest.mark.parametrize("marks", [(), cells.BLANK_MARKS])
@pytest.mark.parametrize(
    "values",
    [[], [None], ["", " ", None, " NA\t", "na", "?"], AROUND, ["e\u0301 ", "\u00a0NA"], [1.0, 2.5]],
)
def test_few_cells_are_tidied_as_many_are(values, marks, monkeypatch):
    column = pl.Series("name", values)
    as_few = cells.tidy(column, marks)
    monkeypatch.setattr(cells, "FEW_CELLS", -1)
    assert_series_equal(as_few, cells.tidy(column, marks))
