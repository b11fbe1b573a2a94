import json

import numpy as np
import pytest

import terazi
from tests.helpers import mixed
from tests.modelfile.editing import members_of, packed, rewrite


def saved(spec, path):
    terazi.train(mixed(150), model=spec).save(path)
    members = members_of(path)
    return members, json.loads(members["model.json"])


@pytest.mark.parametrize(
    "change",
    [
        lambda codes: [[*codes[0][:-1], 99], *codes[1:]],
        lambda codes: [codes[0][::-1], *codes[1:]],
        lambda codes: codes[1:],
    ],
)
def test_flags_for_levels_that_do_not_fit_the_columns_are_refused(change, tmp_path):
    members, document = saved("mlp", tmp_path / "m")
    inputs = document["learner"]["inputs"]
    inputs["common_codes"] = change(inputs["common_codes"])
    with pytest.raises(terazi.InputError, match="levels with flags"):
        terazi.load(rewrite(tmp_path / "m", members | {"model.json": json.dumps(document)}))


def test_ramps_without_width_or_column_are_refused(tmp_path):
    members, document = saved("mlp", tmp_path / "m")
    ramps = document["learner"]["inputs"]["ramps"]
    for field, wrong, problem in [
        ("points", np.zeros((3, ramps["count"])), "out of order"),
        ("columns", np.full(ramps["count"], 99, np.int32), "out of range"),
    ]:
        with pytest.raises(terazi.InputError, match=problem):
            terazi.load(rewrite(tmp_path / "m", members | {ramps[field]: packed(wrong)}))


def test_crossed_bounds_are_refused(tmp_path):
    members, document = saved("logistic", tmp_path / "m")
    crossed = {document["learner"]["encoding"]["bounds"]: packed(np.array([[1.0] * 3, [0.0] * 3]))}
    with pytest.raises(terazi.InputError, match="out of order"):
        terazi.load(rewrite(tmp_path / "m", members | crossed))
