"""What the report says of the columns that matter."""

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.reasons.contributions import Explainer
from terazi.reasons.overview import Overview
from tests.helpers import mixed, table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")


def overview_of(rows, spec="logistic"):
    return Overview.of(Explainer.of(terazi.train(rows, model=spec)._trained), table_of(rows), 1)


def test_it_finds_the_columns_and_directions_that_made_the_classes():
    overview = overview_of(mixed(600, blanks=0))
    size, colour, *_ = overview.influences
    assert (size.column, colour.column, size.label) == ("size", "colour", "b")
    assert (size.raising.high, size.lowering.low, colour.raising.level) == (None, None, "red")
    high, low = overview.examples
    assert high.total > 0.9 > 0.1 > low.total


def test_the_typical_row_of_a_rare_class_is_not_outvoted_by_other_classes():
    kinds = ["a"] * 280 + ["b"] * 20
    rows = pl.DataFrame({"sign": [kind.upper() for kind in kinds], "kind": kinds})
    high, low = overview_of(rows, "c45").examples
    assert (high.parts[0].value, low.parts[0].value) == ("B", "A")


def test_a_number_that_is_mostly_at_its_greatest_still_has_two_ends():
    owner = (np.arange(200) % 10 > 0).astype(float) + 0.5
    (found,) = overview_of(pl.DataFrame({"owner": owner, "kind": owner > 1})).influences
    assert (found.lowering.high, found.raising.low) == ("0.5", "0.5")


def test_a_few_rows_give_no_example_since_it_could_be_one_of_them():
    overview = overview_of(mixed(19))
    assert overview.influences
    assert not overview.examples


def test_the_report_ranks_the_columns_once(tmp_path):
    result = terazi.compare(mixed(150), models=["boost:trees=20"], pick="boost:trees=20")
    result.save_report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert all(words in page for words in ("What moves", "most toward", "A typical row where"))
    assert "when shuffled" not in page
    assert result.chart("importance").axes
