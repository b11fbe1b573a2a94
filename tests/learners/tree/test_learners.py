import json

import numpy as np
import polars as pl
import pytest
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import terazi
from tests import databases
from tests.helpers import EXAMPLES, ask, fit, mixed, table_of

COMPUTERS = EXAMPLES / "buys-computer.csv"
GAINS = {
    "age": (0.2467, 0.1564),
    "income": (0.0292, 0.0188),
    "student": (0.1518, 0.1518),
    "credit_rating": (0.0481, 0.0488),
}


def facts(model, *data, **options):
    return json.loads(model.explain(*data, format="json", **options))


def test_describe_and_the_worked_steps_give_the_textbook_s_gains():
    described = terazi.describe(COMPUTERS).to_dict()
    root = facts(terazi.train(COMPUTERS, model="id3"), COMPUTERS, steps=True)["steps"][0]
    for found, columns in (
        (described, {c["column"]: c for c in described["ranking"]}),
        (root, root["columns"]),
    ):
        assert (found["entropy"], found["gini"]) == pytest.approx((0.9403, 0.4592), abs=5e-5)
        for name, expected in GAINS.items():
            assert (columns[name]["gain"], columns[name]["gain_ratio"]) == pytest.approx(
                expected, abs=5e-5
            )
    assert described["ranking"][0]["chi_square"] == pytest.approx(
        stats.chi2_contingency([[0, 4], [2, 3], [3, 2]]).statistic
    )


def test_id3_gives_the_textbook_s_five_rules():
    lines = terazi.train(COMPUTERS, model="id3").explain(format="rules").splitlines()[1:]
    assert [line.partition("  #")[0] for line in lines] == [
        "IF age = middle_aged THEN buys_computer = yes",
        "IF age = senior AND credit_rating = excellent THEN buys_computer = no",
        "IF age = senior AND credit_rating = fair THEN buys_computer = yes",
        "IF age = youth AND student = no THEN buys_computer = no",
        "IF age = youth AND student = yes THEN buys_computer = yes",
    ]
    assert lines[0].endswith("support 4 (28.6%), confidence 100.0%")


@pytest.mark.parametrize("name", ["mammals-noisy.csv", "mammals-small.csv"])
def test_id3_overfits_the_mammals(name):
    options = {"test": EXAMPLES / "mammals-test.csv", "ignore": "animal", "metric": "error_rate"}
    models = terazi.compare(EXAMPLES / name, models=["id3"], **options).to_dict()["models"]
    (tree,) = (model for model in models if model["name"] == "id3")
    assert (tree["train_score"], tree["score"]) == (0, 0.4)
    model = terazi.train(EXAMPLES / name, model="id3", ignore="animal")
    if name == "mammals-small.csv":
        assert facts(model)["root"] == "four_legged"
        assert terazi.describe(EXAMPLES / name, ignore="animal").to_dict()["ranking"][0][
            "gain"
        ] == pytest.approx(0.3219, abs=5e-5)
    else:
        assert model.predict(options["test"]).tolist() == ["no", "no", "yes", "no", "no"]


@pytest.mark.parametrize("spec", ["id3", "c45", "cart"])
@pytest.mark.parametrize(("low", "high"), [(20240103, 20240104), (0.0, 1e-7), (1.0, 1.0 + 2**-52)])
def test_close_values_are_split_and_the_printed_threshold_parts_them(spec, low, high):
    columns = {"x": [low] * 5 + [high] * 5, "y": list("aaaaabbbbb")}
    model = terazi.train(columns, model=spec)
    assert (model.predict(columns).tolist(), facts(model)["leaves"]) == (columns["y"], 2)
    assert low <= float(facts(model)["nodes"][1]["condition"].removeprefix("x <= ")) < high


def test_a_blank_goes_down_every_branch_in_proportion():
    columns = {"x": [1] * 6 + [2] * 4 + [None], "y": list("aaaaaabbbbb")}
    assert ask("c45:smoothing=0", columns) == pytest.approx({"a": 0.6, "b": 0.4})


def test_a_new_value_gets_its_node_s_majority():
    model = terazi.train({"x": list("pppq"), "y": ["yes", "yes", "yes", "no"]}, model="id3")
    with pytest.warns(UserWarning, match=r"'x' in 1 row \('new'"):
        assert model.predict({"x": ["new"]}).tolist() == ["yes"]


def test_a_chain_5000_deep_grows_prunes_prints_and_saves(tmp_path):
    columns = {"x": np.repeat(np.arange(5001), 3), "y": np.repeat(np.arange(5001) % 2, 3)}
    terazi.train(columns, model="id3:pruning=pessimistic").save(tmp_path / "m")
    model = terazi.load(tmp_path / "m")
    assert facts(model)["depth"] == 5000
    assert (model.predict(columns) == columns["y"]).all()
    assert all(len(model.explain(format=form).splitlines()) > 5000 for form in ("text", "dot"))
    with databases.connect("sqlite") as database:
        database.assert_agrees(model, pl.DataFrame(columns).gather_every(100))


@pytest.mark.parametrize(
    "setting",
    [
        "max_depth=2",
        "min_leaf=20",
        "min_split=60",
        "min_gain=0.2",
        "chi_square=0.001",
        "pruning=pessimistic",
        "pruning=reduced_error",
        "pruning=cost_complexity",
    ],
)
def test_each_kind_of_pruning_gives_a_smaller_tree_that_still_predicts(setting):
    table = table_of(mixed(400, blanks=0))
    full, pruned = (fit(spec, table, range(300)) for spec in ("id3", f"id3:{setting}"))
    assert 1 < len(pruned.counts) < 0.8 * len(full.counts)
    assert (
        np.mean(
            pruned.probabilities(table, table.all_rows[300:]).argmax(axis=1) == table.labels[300:]
        )
        > 0.75
    )


def test_the_chi_square_test_stops_exactly_at_its_level():
    p = stats.chi2_contingency([[7, 3], [2, 8]], correction=False).pvalue
    table = table_of({"x": ["p"] * 10 + ["q"] * 10, "y": list("aaaaaaabbbaabbbbbbbb")})
    assert [len(fit(f"id3:chi_square={p * factor}", table).counts) for factor in (0.99, 1.01)] == [
        1,
        3,
    ]


@pytest.mark.parametrize("criterion", ["gini", "gain"])
def test_numeric_splits_equal_scikit_learn_s(criterion):
    frame = mixed(900, classes=3, blanks=0).select("size", "noise", "count", "kind")
    inputs = frame.drop("kind").to_numpy()
    peer = DecisionTreeClassifier(criterion=criterion.replace("gain", "entropy"), max_depth=3).fit(
        inputs, frame["kind"]
    )
    ours = terazi.train(
        frame, model=f"cart:pruning=none,max_depth=3,smoothing=0,criterion={criterion}"
    )
    assert ours.predict_proba(frame) == pytest.approx(peer.predict_proba(inputs))


def test_every_form_states_the_decision_that_the_costs_lead_to():
    frame = pl.DataFrame({"x": [0] * 10 + [1] * 10, "y": ["bad"] * 3 + ["good"] * 17})
    model = terazi.train(frame, model="id3", costs={("bad", "good"): 5})
    assert model.predict({"x": [0, 1]}).tolist() == ["bad", "good"]
    assert "x <= 0.5: bad (10, 7 wrong)" in model.explain()
    assert "IF x <= 0.5 THEN y = bad" in model.explain(format="rules")
    assert '"bad\\n3 of 10 rows\\nprobability' in model.explain(format="dot")


def larger(reference):
    return [entry for entry in reference("weka")["tables"].values() if entry["rows"] >= 100]


def test_c45_agrees_with_j48(tables, reference):
    for entry in larger(reference):
        model = terazi.train(tables / entry["file"], model="c45:smoothing=0")
        j48 = entry["trees"]["J48"]
        assert facts(model)["size"] == pytest.approx(j48["size"], rel=0.15), entry["file"]
        if j48["predicted"]:
            same = (
                model.predict(tables / entry["file"])
                == np.array(entry["classes"])[j48["predicted"]]
            )
            assert same.mean() >= 0.98, entry["file"]


def test_rules_are_fewer_than_half_of_j48_s_leaves(tables, reference):
    models = [terazi.train(tables / entry["file"], model="rules") for entry in larger(reference)]
    leaves = sum(entry["trees"]["J48"]["leaves"] for entry in larger(reference))
    assert sum(len(facts(model)["rules"]) for model in models) <= leaves / 2


def test_the_forest_is_about_as_accurate_as_scikit_learn_s():
    models = {"ours": "forest:trees=40", "peer": RandomForestClassifier(40)}
    result = terazi.compare(mixed(600, classes=3), models=models, resampling="cv:3").to_dict()
    scores = {model["name"]: model["score"] for model in result["models"]}
    assert scores["ours"] > scores["peer"] - 0.03
