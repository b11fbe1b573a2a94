import contextlib

from hypothesis import given

import terazi
from tests.helpers import damaged


@given(text=damaged('a,b,when,y\n1.5,"x, y",2024-01-02,p\n2,z,2024-02-03,q\n3,z,,q\n'))
def test_damaged_csv_gives_a_result_or_an_input_error(text, write):
    with contextlib.suppress(terazi.InputError):
        assert terazi.describe(write("t.csv", text)).to_dict()
