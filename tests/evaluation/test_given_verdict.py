from dataclasses import asdict
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

import terazi
from terazi.messages.document import plain

ROW = np.arange(400)
BAD = ROW < 100
COSTS = {("bad", "good"): 10}


def labels(is_bad):
    return np.where(is_bad, "bad", "good")


def erring(misses, alarms, start=0):
    """A column that misses so many of the bad rows, and calls so many good ones bad."""
    missed = BAD & (start <= ROW) & (start + misses > ROW)
    return labels((BAD & ~missed) | (len(ROW) - alarms <= ROW))


TABLE = {
    "truth": labels(BAD),
    "lenient": erring(40, 0),
    "lenient too": erring(40, 0, start=50),
    "nearly": erring(41, 0, start=20),
    "strict": erring(2, 80),
    "careless": erring(90, 100),
    "never": erring(100, 0),
    "lucky": erring(98, 0),
    "chance": (0.3 * BAD + np.random.default_rng(0).random(400) * 0.7).round(3),
    "noise": np.random.default_rng(1).normal(size=400),
}


def scored(*predicted, **options):
    return terazi.score(TABLE, "truth", predicted=predicted, **options)


def words(result):
    return " ".join(str(result).split()).partition("Verdict: ")[2]


def test_costs_put_the_cheaper_column_first_though_it_is_less_accurate():
    assert scored("strict", "lenient").verdict.best == "lenient"
    result = scored("lenient", "strict", costs=COSTS)
    verdict, entries = result.verdict, result.to_dict()
    assert (verdict.metric, verdict.best, verdict.tied) == ("cost", "strict", ())
    assert verdict.score == pytest.approx((2 * 10 + 80) / 400)
    assert entries["predictions"][1]["cost_interval"] == list(verdict.interval)
    assert entries["verdict"] == plain(asdict(verdict))
    assert words(result).startswith("strict has the lowest cost, 0.250 a row")
    assert words(result).endswith("lenient is right more often, but its decisions cost more.")


def test_costs_are_what_is_tested_and_charted():
    result = scored("lenient", "strict", costs=COSTS)
    strict, lenient = (
        (TABLE[name] != TABLE["truth"]) * np.where(BAD, 10, 1) for name in ("strict", "lenient")
    )
    z = (strict - lenient).sum() / np.linalg.norm(strict - lenient)
    (test,) = result.to_dict()["tests"]
    assert (test["metric"], test["a"], test["difference"]) == ("cost", "lenient", 0.75)
    assert test["p"] == pytest.approx(2 * stats.norm.cdf(z))
    (axes,) = result.chart("scores").axes
    assert axes.get_xlabel() == "cost a row (lower is better)"
    dots = [line.get_xdata()[0] for line in axes.lines if line.get_marker() == "o"]
    assert dots == [strict.mean(), lenient.mean()]


def test_a_file_of_costs_ranks_too(write):
    costs = write("costs.csv", "actual,bad,good\nbad,0,10\ngood,1,0\n")
    assert scored("lenient", "strict", cost_file=costs).verdict.best == "strict"


@pytest.mark.parametrize("positive", ["bad", "good"])
def test_with_costs_probabilities_decide_by_least_cost_and_compete(positive):
    p_bad = TABLE["chance"]
    table = TABLE | {"p": p_bad if positive == "bad" else 1 - p_bad}
    options = {"costs": {("bad", "good"): 2.5}, "positive": positive}
    result = terazi.score(table, "truth", predicted="careless", scores=["p", "noise"], **options)
    called = 2.5 * p_bad > 1 - p_bad
    cost = (2.5 * (BAD & ~called) + (~BAD & called)).mean()
    assert (result.verdict.best, result.verdict.score) == ("p", pytest.approx(cost))
    entries = result.to_dict()
    assert [each["cost"] for each in entries["scores"]] == [pytest.approx(cost), None]
    assert [each["name"] for each in entries["predictions"]] == ["careless"]
    assert "The costs were not applied to noise" in words(result)


@pytest.mark.parametrize("costs", [None, COSTS, {("bad", "good"): 1e7 / 3}])
def test_an_exact_tie_names_no_winner(costs):
    result = scored("lenient too", "nearly", "lenient", "careless", costs=costs)
    assert result.verdict.equal == ("lenient too",)
    assert set(result.verdict.tied) == {"lenient too", "nearly"}
    assert words(result).startswith("lenient and lenient too tie exactly")
    assert "nearly is behind, but on these rows that may be chance." in words(result)
    assert "best" not in words(result)
    assert "lowest" not in words(result)


@pytest.mark.parametrize(
    ("column", "costs", "label", "gain", "beats", "said"),
    [
        ("lenient", None, "good", 0.15, True, "'good' would score 0.750, so the gain is 0.150."),
        ("lucky", None, "good", 0.005, False, "the gain of 0.005 may be chance."),
        ("never", None, "good", 0, False, "'good' would be just as accurate."),
        ("careless", None, "good", -0.225, False, "would be more accurate on these rows"),
        ("strict", COSTS, "bad", 0.5, True, "'bad' would cost 0.750 a row, so the saving is 0.500"),
        ("lenient", COSTS, "bad", -0.25, False, "'bad' would be cheaper on these rows"),
    ],
)
def test_one_column_is_set_against_the_best_fixed_decision(column, costs, label, gain, beats, said):
    result = scored(column, costs=costs)
    verdict = result.verdict
    assert (verdict.baseline_class, verdict.beats_baseline, verdict.tied) == (label, beats, ())
    assert verdict.gain == pytest.approx(gain)
    assert said in words(result)


def test_beating_the_baseline_allows_for_having_picked_the_best_column():
    table = {"truth": TABLE["truth"], **{f"c{n}": erring(100 - n, 0) for n in range(1, 7)}}
    alone = terazi.score(table, "truth", predicted="c6")  # McNemar's p is 2 / 2**6
    among = terazi.score(table, "truth", predicted=list(table)[1:])
    assert (alone.verdict.best, alone.verdict.beats_baseline) == ("c6", True)
    assert (among.verdict.best, among.verdict.beats_baseline) == ("c6", False)


def test_scores_alone_are_judged_by_auc_against_a_random_order():
    result = scored(scores=["noise", "chance"])
    verdict = result.verdict
    assert (verdict.metric, verdict.best, verdict.tied) == ("auc", "chance", ())
    assert (verdict.baseline_class, verdict.beats_baseline) == (None, True)
    assert verdict.gain == pytest.approx(terazi.metrics.roc_auc(BAD, TABLE["chance"]) - 0.5)
    assert not scored(scores="noise").verdict.beats_baseline
    assert "--positive" in words(scored(scores="chance", positive="good"))
    both = scored("strict", scores=["noise", "chance"]).to_dict()
    assert (both["verdict"]["best"], both["auc_verdict"]) == ("strict", result.to_dict()["verdict"])


def test_a_flawless_order_of_four_rows_proves_nothing():
    verdict = terazi.score({"y": list("aabb"), "s": [1, 2, 3, 4]}, "y", scores="s").verdict
    assert (verdict.score, verdict.beats_baseline) == (1, False)


def test_the_order_of_columns_changes_nothing(tmp_path):
    table = TABLE | {"lenient": [None, *TABLE["lenient"][1:]], "copy": TABLE["chance"]}
    table["strict"] = [None, None, *TABLE["strict"][2:]]
    results = [
        terazi.score(table, "truth", predicted=order, scores=scores, costs=COSTS)
        for order in permutations(["lenient", "lenient too", "strict"])
        for scores in permutations(["chance", "copy"])
    ]
    assert len({repr(each.to_dict()["verdict"]) + str(each) for each in results}) == 1
    results[0].save_report(tmp_path / "first.html")
    results[-1].save_report(tmp_path / "last.html")
    page = (tmp_path / "first.html").read_text()
    assert page == (tmp_path / "last.html").read_text()
    assert '<div class="verdict"><p>strict has the lowest cost' in page


def test_a_few_words_say_why_the_verdict_and_the_table_of_pairs_disagree():
    table = {"truth": TABLE["truth"], **{f"c{n}": erring(n, 0) for n in (10, 11, 12, 13, 18)}}
    result = terazi.score(table, "truth", predicted=list(table)[1:])
    (pair,) = (t for t in result.to_dict()["tests"] if (t["a"], t["b"]) == ("c10", "c18"))
    assert pair["p_adjusted"] > 0.05
    assert "c18" not in result.verdict.tied
    assert "close call" in " ".join(str(result).split())
    assert "close call" not in " ".join(str(scored("lenient", "nearly", "careless")).split())


def test_with_costs_no_warning_asks_for_costs():
    rows = {"y": ["p"] * 10 + ["n"] * 990, "prediction": ["n"] * 1000}
    plain, costed = (terazi.score(rows, "y", costs=costs) for costs in (None, "p as n=50"))
    assert [each.code for each in plain.warnings] == ["rare-class", "no-positive-found"]
    assert [each.code for each in costed.warnings] == ["no-positive-found"]


@pytest.mark.parametrize("order", [["strict", "lenient"], ["lenient", "strict"]])
def test_the_json_lists_columns_and_pairs_as_they_were_typed(order):
    found = terazi.score(TABLE, "truth", predicted=order, costs=COSTS).to_dict()
    first, second = found["predictions"]
    (test,) = found["tests"]
    assert [first["name"], second["name"]] == [test["a"], test["b"]] == order
    assert test["difference"] == pytest.approx(first["metrics"]["cost"] - second["metrics"]["cost"])
