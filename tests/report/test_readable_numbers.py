"""Nothing that people read has a programmer's exponent, or digits beyond all use."""

import re

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.learners.catalog import NAMES
from terazi.messages.document import in_full, number
from terazi.messages.translation import gettext

EXPONENT = re.compile(r"\d[eE][-+]?\d|\d×10")
ENDLESS = re.compile(r"\.0*[1-9]\d{11}")


def far_scales(n_rows=60):
    random = np.random.default_rng(0)
    huge, tiny = random.integers(100, 999, (2, n_rows))
    return pl.DataFrame(
        {
            "huge": huge * 1e10,
            "tiny": [float(f"{each}e-10") for each in tiny],
            "outcome": np.where(huge + tiny + random.normal(0, 99, n_rows) > 1200, "bad", "good"),
        }
    )


def assert_readable(text):
    lines = text.splitlines()
    assert [line for line in lines if EXPONENT.search(line) or ENDLESS.search(line)] == []


@pytest.mark.parametrize(
    ("value", "spec", "expected"),
    [
        (16000.0, ".3g", "16,000"),
        (-1.035e-06, "+.4g", "-0.000001035"),
        (2.5e-05, "+.3g", "+0.000025"),
        (0.25, ".3g", "0.25"),
        (3.2e-45, ".4g", "3.2×10⁻⁴⁵"),
    ],
)
def test_a_number_is_written_out(value, spec, expected):
    assert number(value, spec) == expected
    assert gettext(f"{{value:{spec}}}").format(value=value) == expected


def test_a_given_cost_is_written_out():
    assert in_full(1e-05) == "0.00001"


@pytest.mark.parametrize("name", NAMES)
def test_a_model_of_huge_and_tiny_columns_is_readable(name):
    table = far_scales()
    model = terazi.train(table, model=name, costs="bad as good=2")
    assert_readable(model.explain())
    assert_readable(model.explain(table, row=1))
    assert_readable("\n".join(model.decide(table.head(5), reasons=2)["reason 1"].drop_nulls()))


def test_a_comparison_its_charts_and_a_check_are_readable(tmp_path):
    table = far_scales()
    result = terazi.compare(table, models=["logistic", "nb"], costs="bad as good=500000")
    assert_readable(str(result))
    assert_readable(str(terazi.describe(table)))
    model = terazi.train(table, model="additive")
    assert_readable(str(model.check(table.with_columns(pl.col("huge", "tiny") * 3))))
    model.draw(tmp_path / "terms.svg")
    model.draw(tmp_path / "regions.svg", table, regions=["huge", "tiny"])
    for picture in tmp_path.glob("*.svg"):
        labels = re.findall(r">([^<>]+)</text>", picture.read_text(encoding="utf-8"))
        assert labels
        assert_readable("\n".join(labels).replace("\N{MINUS SIGN}", "-"))
