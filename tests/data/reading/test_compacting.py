"""A file read in many blocks, some columns as numbers, against the same file read whole."""

import numpy as np
import pytest

import terazi
from terazi.data.formats import delimited


def lines_of(separator):
    random = np.random.default_rng(0)
    rows = [["size", "grade", "doubtful", "note", "kind"]]
    for row in range(300):
        size = "NA" if row % 50 == 49 else f"{random.normal():.2f}"
        note = '"two\nlines"' if row == 200 else "plain"
        rows.append([size, ["1.10", "1.1"][row % 2], f"1.{row:03}", note, "ab"[row % 3 > 0]])
    return [separator.join(row) for row in rows]


def outcome(path, **options):
    try:
        return terazi.describe(path, **options).to_dict()
    except terazi.InputError as error:
        return str(error)


@pytest.mark.parametrize("options", [{}, {"nominal": "GRADE"}, {"target": "grade"}])
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("last", "refused"),
    [("", False), ("tall|1.1|1.000|plain|a", True), ("tall|1.1|1.000|plain|", None)],
)
def test_blocks_give_the_whole_file_s_result(options, separator, last, refused, write, monkeypatch):
    path = write("t.csv", "\n".join([*lines_of(separator), last.replace("|", separator)]))
    whole = outcome(path, **options)
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 900)
    assert outcome(path, **options) == whole
    assert refused in (None, "line 303: 'tall'" in whole)
