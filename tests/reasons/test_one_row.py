"""A row's values, as its reasons spell them."""

import pytest

from terazi.data.schema import Column
from terazi.reasons.one_row import spelled_number


@pytest.mark.parametrize(("value", "spelled"), [(0.07, "7%"), (0.123, "12.3%"), (1.5, "150%")])
def test_a_percentage_is_spelled_as_it_was_written(value, spelled):
    assert spelled_number(Column("rate", "numeric", percent=True), value) == spelled
