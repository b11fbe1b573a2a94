import contextlib
import re

from hypothesis import given
from hypothesis import strategies as st

import terazi
from tests.helpers import damaged, mixed, table_of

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
    assert (table.labels.tolist(), table.weights.tolist()) == ([0, 1, 1, 0], [2.5, 1, 1, 3])


@given(text=damaged(ARFF))
def test_damaged_arff_gives_a_result_or_an_input_error(text, write):
    with contextlib.suppress(terazi.InputError):
        assert terazi.describe(write("t.arff", text)).to_dict()


@given(text=damaged('a,b,when,y\n1.5,"x, y",2024-01-02,p\n2,z,2024-02-03,q\n3,z,,q\n'))
def test_damaged_csv_gives_a_result_or_an_input_error(text, write):
    with contextlib.suppress(terazi.InputError):
        assert terazi.describe(write("t.csv", text)).to_dict()


@given(data=st.data())
def test_damaged_rules_give_a_model_or_an_input_error(data, write):
    text = data.draw(
        damaged('IF 0 < size <= 2 AND colour not in {red, "blue"} THEN kind = a\nELSE b')
    )
    with contextlib.suppress(terazi.InputError):
        assert terazi.train(mixed(), model=f"rules:file={write('r.txt', text)}").explain()


def test_every_real_table_has_the_rows_and_columns_that_its_readme_gives(tables):
    listed = re.findall(
        r"^\| (\S+) \| ([\d,]+) \| (\d+) \| \W*([\w-]+)",
        (tables.parent / "README.md").read_text().partition("## networks")[0],
        re.MULTILINE,
    )
    assert len(listed) == len(list(tables.iterdir()))
    for name, rows, columns, target in listed:
        table = table_of(tables / name, target=target, nominal=target)
        assert (table.n_rows, len(table.schema.columns) + 1) == (
            int(rows.replace(",", "")),
            int(columns),
        )
