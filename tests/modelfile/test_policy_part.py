"""A policy whose parts do not fit together is refused when the file is opened."""

import json

import pytest

import terazi
from tests.modelfile.editing import members_of, rewrite

TABLE = {"x": [*"abab"], "amount": [1, 2, None, 4], "kind": [*"pqpq"]}


@pytest.mark.parametrize(
    ("part", "key", "value", "said"),
    [
        ("policy", "row_costs", None, "do not match"),
        ("reading", "amounts", [], "do not match"),
        ("reading", "amounts", ["x"], "not a column of numbers"),
        ("policy", "threshold", 0.5, "no threshold"),
        ("policy", "referral_cost", -1, "referral_cost"),
        ("policy", "class_weights", None, "A prior needs"),
    ],
)
def test_a_part_that_contradicts_another_is_refused(part, key, value, said, tmp_path):
    path = tmp_path / "model.terazi"
    options = {"costs": "p as q=2*amount", "refer": 1, "prior": "p=0.2"}
    with pytest.warns(terazi.Notice):
        terazi.train(TABLE, model="baseline", **options).save(path)
    members = members_of(path)
    document = json.loads(members["model.json"])
    document[part][key] = value
    with pytest.raises(terazi.InputError, match=said):
        terazi.load(rewrite(path, members | {"model.json": json.dumps(document)}))
