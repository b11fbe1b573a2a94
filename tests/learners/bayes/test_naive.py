import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from tests.helpers import ask, fit, mixed, table_of


def test_a_new_value_leaves_the_prior_which_is_never_smoothed():
    columns = {"colour": ["red", "red", "blue", "green"], "kind": list("aaba")}
    assert ask("nb", columns) == pytest.approx({"a": 2 / 3, "b": 1 / 3})


@pytest.mark.parametrize("constant", [0.1, "x"])
def test_a_constant_column_leaves_the_prior(constant):
    columns = {"same": [constant] * 4, "kind": list("abba")}
    assert ask("nb", columns) == pytest.approx({"a": 1 / 3, "b": 2 / 3})


@pytest.mark.parametrize(("factor", "shift"), [(1e9, 0), (1e-9, 0), (1, 1e9)])
def test_units_change_nothing(factor, shift):
    plain, scaled = (
        table_of(mixed()),
        table_of(mixed().with_columns(pl.col("noise") * factor + shift)),
    )
    expected = fit("nb", plain).probabilities(plain, plain.all_rows)
    assert_allclose(fit("nb", scaled).probabilities(scaled, plain.all_rows), expected, atol=1e-6)


def test_numbers_use_the_normal_density_with_each_class_s_mean_and_deviation():
    a, b = [66, 70, 75, 81], [60, 85, 90]
    joint = [len(x) * stats.norm.pdf(72, np.mean(x), np.std(x, ddof=1)) for x in (a, b)]
    answer = ask("nb", {"x": [*a, *b, 72], "kind": list("aaaabbba")})
    assert answer["a"] == pytest.approx(joint[0] / sum(joint))


def test_thousands_of_columns_do_not_underflow():
    columns = {f"c{i}": list("xyxyx") for i in range(1500)} | {"kind": list("aabba")}
    assert ask("nb", columns) == pytest.approx({"a": 0.5, "b": 0.5})


@pytest.mark.parametrize(
    "name", ["weather.nominal", "contact-lenses", "vote", "breast-cancer", "soybean"]
)
def test_it_matches_weka_but_for_the_prior(name, tables, reference):
    weka = reference("weka")["tables"][name]
    table = table_of(tables / weka["file"])
    counts = table.class_weights(table.all_rows)
    order = [weka["classes"].index(label) for label in table.schema.classes]
    expected = np.array(weka["naive_bayes_proba"])[:, order] * counts / (counts + 1)
    expected /= expected.sum(axis=1, keepdims=True)
    assert_allclose(fit("nb", table).probabilities(table, table.all_rows), expected, atol=1e-5)
