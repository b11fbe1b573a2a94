import json

import numpy as np
import pytest

import terazi
from terazi.data.bands import band_codes


def cuts(columns, spec):
    return json.loads(terazi.train(columns, model=spec).explain(format="json"))["cuts"]


def test_the_user_s_bands_include_their_upper_ends():
    found = cuts(
        {"height": [150, 195], "weight": [50, 99], "y": ["a", "b"]},
        "nb:cuts=height:160:170:180:190+weight:55:65:75:85:98",
    )
    assert band_codes(np.array([172.0]), np.array(found["height"])).tolist() == [2]
    assert band_codes(np.array([65.0]), np.array(found["weight"])).tolist() == [1]


@pytest.mark.parametrize(("method", "expected"), [("width", [30, 60]), ("frequency", [1.5, 3.5])])
def test_equal_width_and_frequency(method, expected):
    columns = {"x": [0, 1, 2, 3, 4, 90], "y": list("ababab")}
    assert cuts(columns, f"nb:discretize={method},bins=3") == {"x": expected}


def test_mdl_cuts_where_the_class_changes_and_leaves_noise_whole():
    columns = {
        "x": np.arange(90) + 0.5,
        "noise": np.random.default_rng(0).random(90),
        "y": list(np.repeat(list("aba"), 30)),
    }
    assert cuts(columns, "nb:numeric=binned") == {"noise": [], "x": [30, 60]}
