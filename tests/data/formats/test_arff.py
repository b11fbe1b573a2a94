import contextlib

from hypothesis import given

import terazi
from tests.helpers import damaged, table_of

ARFF = r"""@relation 'all of it'
@attribute 'a name' integer % a comment
@attribute when date "yyyy-MM-dd HH:mm"
@attribute mark {'?', 'it\'s', NA}
@attribute y {p, q}
@data
1.7, '1970-01-02 12:00', '?', p, {2.5}
{1 '1970-01-01 00:00', 2 NA, 3 q}
?, ?, 'it\'s', q
{1 ?, 2 ?} {3}
"""


def test_sparse_rows_weights_dates_and_quoting(write):
    table = table_of(write("t.arff", ARFF))
    cells = [[table.cell(feature, row) for row in range(4)] for feature in range(3)]
    assert cells == [
        ["1.7", "0", "blank", "0"],
        ["1970-01-02 12:00:00", "1970-01-01", "blank", "blank"],
        ["?", "NA", "it's", "blank"],
    ]
    assert table.labels.tolist() == [0, 1, 1, 0]
    assert (table.weights / table.weights[1]).round(9).tolist() == [2.5, 1, 1, 3]


@given(text=damaged(ARFF))
def test_damaged_arff_gives_a_result_or_an_input_error(text, write):
    with contextlib.suppress(terazi.InputError):
        assert terazi.describe(write("t.arff", text)).to_dict()
