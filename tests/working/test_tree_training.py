"""The working of a tree's growing and pruning."""

import json
import math
import re

import numpy as np
import polars as pl
import pytest
from scipy import special, stats

import terazi
from tests.helpers import EXAMPLES, mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

COMPUTERS, TAXES = EXAMPLES / "buys-computer.csv", EXAMPLES / "tax-returns.csv"
GAINS = {
    "age": (0.2467, 0.1564),
    "student": (0.1518, 0.1518),
    "credit_rating": (0.0481, 0.0488),
    "income": (0.0292, 0.0188),
}
SPECS = [
    "id3:max_depth=4,min_gain=0.02",
    "id3:criterion=gain_ratio,chi_square=0.1",
    "c45",
    "c45:max_depth=1",
    "c45:splits=subsets,pruning=reduced_error,min_split=12",
    "cart",
    "cart:alpha=0.01,min_leaf=4",
]


def worked(data, spec, **options):
    """The model, its facts, and the tree's steps."""
    model = terazi.train(data, model=spec, all_steps=True, **options)
    facts = json.loads(model.explain(format="json"))
    return model, facts, facts["steps"][0]


def impurity(counts, key):
    shares = np.array(counts) / sum(counts)
    return 1 - shares @ shares if key == "gini" else special.entr(shares).sum() / math.log(2)


def weighted_sum(branches, key):
    return sum(sum(each) * impurity(each, key) for each in branches) / np.sum(branches)


def test_the_textbook_s_gain_table_is_worked(cli):
    root = cli.json("train", COMPUTERS, "--model", "c45", "--steps")["steps"][0]["nodes"][0]
    assert (root["entropy"], root["gini"]) == pytest.approx((0.9403, 0.4592), abs=5e-5)
    found = {each["column"]: (each["gain"], each["gain_ratio"]) for each in root["candidates"]}
    assert found == {name: pytest.approx(pair, abs=5e-5) for name, pair in GAINS.items()}
    printed = cli("train", COMPUTERS, "--model", "c45", "--steps")
    for line in (
        "Entropy = −5/14 × log₂(5/14) − 9/14 × log₂(9/14) = 0.9403",
        "Weighted sum = 4/14 × 0 + 5/14 × 0.971 + 5/14 × 0.971 = 0.6935",
        "Gain = 0.9403 − 0.6935 = 0.2467",
        "Gain ratio = 0.2467 / 1.5774 = 0.1564",
        "Average gain = (0.2467 + 0.1518 + 0.0481 + 0.0292) / 4 = 0.119\n",
    ):
        assert line in printed


def test_the_cuts_of_a_number_have_the_textbook_s_gini():
    model, _, steps = worked(TAXES, "cart")
    income = steps["nodes"][0]["candidates"][0]
    expected = [0.400, 0.375, 0.343, 0.417, 0.400, 0.300, 0.343, 0.375, 0.400]
    assert [cut["weighted_sum"] for cut in income["cuts"]] == pytest.approx(expected, abs=5e-4)
    assert income["branches"][0]["condition"] == "income <= 97.5"
    assert "It ties with marital_status" in model.explain()


def test_too_few_mammals_start_from_four_legs():
    root = worked(EXAMPLES / "mammals-small.csv", "id3", ignore="animal")[2]["nodes"][0]
    assert root["chosen"] == "four_legged"
    assert root["candidates"][0]["gain"] == pytest.approx(0.3219, abs=5e-5)


@pytest.mark.parametrize("spec", ["id3", "c45", "cart", "rules"])
@pytest.mark.parametrize("table", ["buys-computer", "mammals-noisy", "tax-returns"])
def test_a_textbook_s_table_is_worked_in_full(table, spec):
    options = {"ignore": "animal"} if "mammals" in table else {}
    text = terazi.train(EXAMPLES / f"{table}.csv", model=spec, steps=True, **options).explain()
    assert "--all-steps" not in text


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("spec", SPECS)
def test_the_board_s_sums_give_the_grower_s_figures_and_the_same_model(spec, classes):
    # With over 255 values, a column is searched by other kernels.
    frame = mixed(320 if spec == "c45:max_depth=1" else 50, seed=classes, classes=classes)
    frame = frame.with_columns(weight=np.random.default_rng(0).uniform(0.5, 2, len(frame)))
    options = {"target": "kind", "weight": "weight", "costs": {("a", "b"): 3}}
    _, facts, steps = worked(frame, spec, **options)
    plain = json.loads(terazi.train(frame, model=spec, **options).explain(format="json"))
    assert facts["nodes"] == plain["nodes"]
    key = "gini" if spec.startswith("cart") else "entropy"
    for node in steps["nodes"]:
        for each in node.get("candidates", []):
            if each["uncorrected_gain"] is not None:
                check_column(each, sum(node["counts"]), key)
        if node["chosen"]:
            below = [n for n in steps["nodes"] if n["conditions"][:-1] == node["conditions"]]
            below = [n for n in below if n["conditions"] and sum(n["counts"])]
            assert all(n["conditions"][-1].startswith(node["chosen"]) for n in below)
            sizes = [sum(branch["counts"]) for branch in node["candidates"][0]["branches"]]
            grown = sorted(sum(n["counts"]) / sum(node["counts"]) for n in below)
            assert grown == pytest.approx(sorted(np.divide(sizes, sum(sizes))))


def check_column(column, size, key):
    branches = [branch["counts"] for branch in column["branches"]]
    known, after = np.sum(branches, axis=0), weighted_sum(branches, key)
    assert column["weighted_sum"] == pytest.approx(after, abs=1e-9)
    gain = known.sum() / size * (impurity(known, key) - after)
    assert column["uncorrected_gain"] == pytest.approx(gain, abs=1e-9)
    if "gain_ratio" in column:
        parts = [*map(sum, branches), max(size - known.sum(), 0)]
        assert column["split_information"] == pytest.approx(impurity(parts, "entropy"), abs=1e-9)
    if "cuts" in column:
        allowed = [weighted_sum(cut["counts"], key) for cut in column["cuts"] if cut["allowed"]]
        assert min(allowed) == pytest.approx(after, abs=1e-8)


def test_c45_charges_a_number_for_its_cuts():
    income = worked(TAXES, "c45")[2]["nodes"][0]["candidates"][-1]
    assert sum(cut["allowed"] for cut in income["cuts"]) == 7
    assert income["gain"] == pytest.approx(income["uncorrected_gain"] - math.log2(7) / 10)


def test_a_greater_ratio_is_said_to_lose_for_its_small_gain():
    frame = {
        "rare": ["x"] * 2 + ["y"] * 38,
        "wide": list("aaaaabbbbbcccccddefg") + list("abcdddeeeeffffgggghh"),
        "kind": ["p"] * 20 + ["q"] * 20,
    }
    model, _, steps = worked(frame, "c45")
    wide, rare = steps["nodes"][0]["candidates"]
    assert steps["nodes"][0]["chosen"] == "wide"
    assert rare["gain_ratio"] > wide["gain_ratio"]
    assert re.search(r"rare .* below the average gain", model.explain())


def test_a_column_of_many_levels_is_said_to_be_capped():
    random = np.random.default_rng(0)
    frame = mixed(80, blanks=0).with_columns(
        clerk=np.char.add("c", random.choice(list("ABCDEFGHIJKLMNOPQRST"), 80))
    )
    model, _, steps = worked(frame, "cart:max_depth=1", target="kind")
    [clerk] = [each for each in steps["nodes"][0]["candidates"] if each["column"] == "clerk"]
    assert clerk["gain"] is None
    assert clerk["uncorrected_gain"] > 0
    assert "the gain is capped" in model.explain()


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("id3", "pure"),
        ("id3:max_depth=1", "max_depth"),
        ("id3:min_split=6", "min_split"),
        ("id3:min_leaf=3", "min_leaf"),
        ("id3:min_gain=0.3", "no_split"),
        ("id3:chi_square=0.05", "chi_square"),
    ],
)
def test_a_leaf_has_its_reason(spec, reason):
    assert worked(COMPUTERS, spec)[2]["nodes"][-1]["leaf"] == reason


def test_the_chi_square_is_pearson_s():
    test = worked(COMPUTERS, "id3:chi_square=0.05")[2]["nodes"][0]["chi_square"]
    assert test == {
        "statistic": pytest.approx(stats.chi2_contingency([[0, 4], [2, 3], [3, 2]]).statistic),
        "degrees_of_freedom": 2,
        "critical_value": pytest.approx(stats.chi2.isf(0.05, 2)),
    }


def test_pessimistic_errors_are_at_the_upper_limit():
    def charged(wrong, rows):
        z, f = stats.norm.ppf(0.75), (wrong + 0.5) / rows
        spread = z * math.sqrt(f * (1 - f) / rows + z * z / (4 * rows * rows))
        limit = (f + z * z / (2 * rows) + spread) / (1 + z * z / rows)
        return rows * (limit if wrong else 1 - 0.25 ** (1 / rows))

    below, root = worked(TAXES, "c45")[2]["pruning"][-1]["decisions"]
    subtree = charged(0, 1) + charged(0, 3) + charged(1, 3)
    assert (below["as_leaf"], below["as_subtree"]) == pytest.approx((charged(3, 7), subtree))
    assert (root["as_leaf"], root["as_subtree"], root["as_largest_branch"]) == pytest.approx(
        (charged(3, 10), subtree + charged(0, 3), charged(1, 2) + charged(0, 4) + charged(2, 4))
    )
    assert [below["decision"], root["decision"]] == ["keep", "leaf"]


@pytest.mark.parametrize("spec", ["c45", "cart:alpha=0.005", "id3:pruning=reduced_error"])
def test_the_decisions_leave_the_model_s_splits(spec):
    seen = set()
    for seed in range(3):
        _, facts, steps = worked(mixed(50, seed=seed, classes=3), spec)
        decisions = steps["pruning"][-1]["decisions"]
        seen |= {each["decision"] for each in decisions}
        last = {tuple(each["conditions"]): each["decision"] for each in decisions}
        paths, parents = {0: ()}, {node["parent"] for node in facts["nodes"]}
        for node in facts["nodes"][1:]:
            paths[node["id"]] = (*paths[node["parent"]], node["condition"])
        for node, path in paths.items():
            assert last.get(path, "leaf") == ("keep" if node in parents else "leaf")
    assert seen == {"keep", "leaf"} | ({"raise"} if spec == "c45" else set())


def test_cost_complexity_prices_each_leaf():
    model, _, steps = worked(TAXES, "cart:alpha=0.1")
    assert [each["as_subtree"] for each in steps["pruning"][0]["decisions"]] == [2, 3]
    assert "As a leaf: 3 + 1 × 1 = 4\n" in model.explain()
    assert "As a subtree: 0 + 3 × 1 = 3\n" in model.explain()


@pytest.mark.parametrize(
    "spec",
    ["c45:min_leaf=2/5", "cart:calibrate=sigmoid", "id3:discretize=frequency,bins=3"],
)
def test_a_wrapped_tree_is_worked_once(spec):
    model = terazi.train(mixed(60), model=spec, steps=True)
    methods = [each["method"] for each in json.loads(model.explain(format="json"))["steps"]]
    assert methods.count("tree") == 1


def test_a_long_working_is_cut_short_and_says_so_once():
    text = terazi.train(EXAMPLES / "loans.csv", model="c45", steps=True).explain()
    working = text[: text.index("A tree of")].splitlines()
    assert len(working) < 170
    assert max(map(len, working)) <= 100
    assert text.count("--all-steps") == 1


def test_the_working_stands_between_the_introduction_and_the_model(cli, tmp_path):
    printed = cli("train", COMPUTERS, "--model", "id3", "--steps", "--save", tmp_path / "m")
    places = [printed.index(each) for each in ("id3 predicts", "At the root", "A tree of", "Saved")]
    assert places == sorted(places)
    assert "At the root" not in cli("explain", tmp_path / "m")
    assert "At the root" in terazi.train(COMPUTERS, model="id3", steps=True)._repr_html_()


def test_rules_are_worked_from_their_tree():
    _, facts, tree = worked(COMPUTERS, "rules")
    rules = facts["steps"][1]["rules"]
    assert tree["nodes"][0]["chosen"] == "age"
    assert [(r["shortened"], r["saved"]) for r in rules if r["kept"]] == [
        (facts["rules"][0]["conditions"], 3),
        (facts["rules"][1]["conditions"], 2),
    ]
    assert rules[-1]["shortened"] == ["student = yes"]
    assert rules[-1]["shortened_error_rate"] < rules[-1]["error_rate"]


def test_a_forest_shows_each_tree_s_sample():
    steps = worked(COMPUTERS, "forest:trees=12")[2]
    assert steps["columns_tried"] == 2
    assert [sum(tree["counts"]) for tree in steps["trees"]] == [14] * 12


@pytest.mark.parametrize("spec", ["c45", "cart:alpha=0"])
def test_a_saved_tree_s_splits_are_worked_on_any_table(spec):
    frame = mixed(50, classes=3)
    model = terazi.train(frame, model=spec)
    assert "--all-steps" in model.explain(frame, steps=True)
    assert "--all-steps" not in model.explain(frame, all_steps=True)
    for rows in frame, frame.filter(pl.col("kind") == "a"), frame.head(3):
        facts = json.loads(model.explain(rows, all_steps=True, format="json"))
        assert len(facts["steps"]) == facts["size"] - facts["leaves"]
        for node in facts["steps"]:
            for each in node.get("candidates", []):
                check_column(each, sum(node["counts"]), "entropy" if spec == "c45" else "gini")
                if spec == "c45":
                    plain = node["columns"][each["column"]]["gain"]
                    assert each["gain"] == pytest.approx(plain, abs=1e-8)
