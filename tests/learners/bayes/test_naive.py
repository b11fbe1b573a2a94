import json

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import terazi
from tests.helpers import EXAMPLES, ask, fit, mixed, table_of


def test_a_new_value_leaves_the_prior_which_is_never_smoothed():
    columns = {"colour": ["red", "red", "blue", "green"], "kind": list("aaba")}
    assert ask("nb", columns) == pytest.approx({"a": 2 / 3, "b": 1 / 3})


@pytest.mark.parametrize("constant", [0.1, "x"])
def test_a_constant_column_leaves_the_prior(constant):
    columns = {"same": [constant] * 4, "kind": list("abba")}
    assert ask("nb", columns) == pytest.approx({"a": 1 / 3, "b": 2 / 3})


@pytest.mark.parametrize(("factor", "shift"), [(1e9, 0), (1e-9, 0), (1, 1e9)])
def test_units_change_nothing(factor, shift):
    plain = table_of(mixed())
    scaled = table_of(mixed().with_columns(pl.col("noise") * factor + shift))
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


def worked(file, row):
    model = terazi.train(EXAMPLES / file, model="nb:smoothing=0")
    return json.loads(model.explain([row], row=1, steps=True, format="json"))


def test_the_textbook_s_worked_product():
    row = {"age": "youth", "income": "medium", "student": "yes", "credit_rating": "fair"}
    steps = worked("buys-computer.csv", row)["steps"]
    assert steps["likelihood"] == pytest.approx({"yes": 0.044, "no": 0.019}, abs=5e-4)
    assert steps["product"] == pytest.approx({"yes": 16 / 567, "no": 6 / 875})
    assert steps["posterior"]["yes"] == pytest.approx(0.804505)


def test_an_exact_tie_goes_to_the_commoner_class():
    found = worked("shirt-size.csv", {"sex": "m", "weight_band": "w2", "height_band": "h3"})
    assert found["steps"]["product"] == pytest.approx(
        {"small": 1 / 40, "medium": 1 / 40, "large": 0}
    )
    assert found["prediction"] == "medium"


def test_laplace_smoothing():
    table = table_of({"x": ["p"] + ["q"] * 990 + ["r"] * 10, "y": ["b"] + ["a"] * 1000})
    assert fit("nb", table).levels[0][:, 0] == pytest.approx(np.array([1, 991, 11]) / 1003)


def test_text_is_multinomial_over_the_training_rows_words():
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in random.integers(300, size=6)) for _ in range(80)]
    table = table_of({"text": texts, "y": random.choice(list("abc"), 80)})
    peer = make_pipeline(CountVectorizer(), MultinomialNB()).fit(texts[:60], table.labels[:60])
    found = fit("nb", table, range(60)).probabilities(table, table.all_rows[60:])
    assert_allclose(found, peer.predict_proba(texts[60:]))


def test_words_match_in_any_case_and_script_and_explain_a_row(tmp_path):
    texts = ["İYİ bir ürün", "çok iyi ürün", "HAYIR kötü ürün", "это очень плохо", "यह खराब है"]
    terazi.train({"t": texts, "y": list("ppnnn")}, model="nb").save(tmp_path / "m")
    model = terazi.load(tmp_path / "m")
    assert model.predict({"t": ["İyi", "hayır", "ПЛОХО", "खराब", None]}).tolist() == list("pnnnn")
    effects = json.loads(model.explain({"t": ["iyi ürün, unseen"]}, row=1, format="json"))[
        "effects"
    ]
    assert [each["value"] for each in effects] == ["iyi", "ürün"]


@pytest.mark.parametrize(
    ("name", "least"), [("sms-spam.csv", 0.98), ("sentiment-sentences.csv", 0.8)]
)
def test_real_text_needs_no_options(name, least, tables):
    assert terazi.compare(tables / name).to_dict()["verdict"]["expected_score"] >= least
