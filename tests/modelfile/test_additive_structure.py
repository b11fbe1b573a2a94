"""What an additive model's file is checked for."""

import json

import numpy as np
import pytest

import terazi
from tests.helpers import mixed
from tests.modelfile.editing import members_of, packed, rewrite


@pytest.mark.parametrize(
    ("feature", "field", "change", "problem"),
    [
        (0, "points", np.flip, "Cut points are out of order"),
        (0, "points", lambda edges: edges * np.nan, "out of range"),
        (1, "points", np.flip, "Levels are out of order"),
        (1, "points", lambda levels: levels + 1, "out of range"),
        (1, "feature", lambda _: 2, "column that does not exist"),
        (1, "size", lambda size: size + 1, "damaged"),
        (0, "size", lambda _: 1, ">= 2"),
    ],
)
def test_a_wrong_axis_is_refused(feature, field, change, problem, tmp_path):
    frame = mixed().select("size", "colour", "kind")
    terazi.train(frame, model="additive:pairs=0").save(tmp_path / "m")
    members = members_of(tmp_path / "m")
    document = json.loads(members["model.json"])
    axes = [term["axes"][0] for term in document["learner"]["terms"]]
    axis = next(each for each in axes if each["feature"] == feature)
    if field == "points":
        members[axis[field]] = packed(change(np.load(tmp_path / "m")[axis[field]]))
    else:
        axis[field] = change(axis[field])
    rewrite(tmp_path / "edited", members | {"model.json": json.dumps(document)})
    with pytest.raises(terazi.InputError, match=problem):
        terazi.load(tmp_path / "edited")
