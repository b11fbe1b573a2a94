import numpy as np
import polars as pl
import pytest

import terazi
from tests.helpers import mixed

TABLE = mixed(200, blanks=0).with_columns(amount=pl.col("count") * 100 + 50)
ROW_COSTS = {("b", "a"): "0.5*amount", ("a", "b"): 20}


def by_name(result):
    return {each["name"]: each for each in result.to_dict()["models"]}


def compared(**options):
    options = {"models": "logistic", "resampling": "cv:3", "positive": "b"} | options
    return terazi.compare(TABLE, "kind", **options)


def held_out(result, folder):
    result.save_predictions(folder / "held-out.csv")
    rows = pl.read_csv(folder / "held-out.csv")
    return rows.with_columns(TABLE["amount", "shape"][rows["row"] - 1], p=pl.col("logistic p(b)"))


def test_the_score_is_the_share_of_positives_among_the_likeliest_held_out_rows(tmp_path):
    result = compared(top=90)
    found = (held_out(result, tmp_path).top_k(90, by="p")["kind"] == "b").sum()
    model = by_name(result)["logistic"]
    assert result.to_dict()["metric"] == "precision_at_top"
    assert model["score"] == pytest.approx(found / 90)
    assert model["metrics"]["lift_at_top"] == pytest.approx(found / 45)
    assert f"Expect about {found} of the 90 on its list to be b" in str(result)
    assert "the 45 that picking at random would find" in str(result)
    assert result.chart("gains").axes[0].lines[1].get_xdata() == [90, 90]


@pytest.mark.parametrize("resampling", ["cv:7", "loo"])
def test_the_baseline_scores_the_base_rate(resampling):
    result = compared(top="10%", resampling=resampling, models="nb")
    assert by_name(result)["baseline"]["score"] == pytest.approx(0.5)


def test_with_row_costs_the_list_takes_the_greatest_gains(tmp_path):
    result = compared(top=40, costs=ROW_COSTS)
    gain = pl.col("p") * 0.5 * pl.col("amount") - (1 - pl.col("p")) * 20
    rows = held_out(result, tmp_path).sort(gain, descending=True)
    total = 20 * (rows[:40]["kind"] == "a").sum() + 0.5 * rows[40:].filter(kind="b")["amount"].sum()
    assert result.to_dict()["metric"] == "cost_at_top"
    assert by_name(result)["logistic"]["score"] == pytest.approx(total / 200)
    decided = result.model.decide(TABLE, top=40).with_columns(p="p(b)").sort(gain, descending=True)
    assert decided["rank"].to_list() == list(range(1, 201))


def test_settings_are_tuned_for_the_list():
    """The top quarter is 40% yes. Accuracy would be 0.86."""
    table = {"x": ["high"] * 100 + ["low"] * 300, "y": ["yes"] * 40 + ["no"] * 345 + ["yes"] * 15}
    spec = "nb:smoothing=0.5/1"
    result = terazi.compare(table, models=spec, resampling="cv:2", top="25%")
    assert list(by_name(result)[spec]["tuning"].values()) == pytest.approx([0.4] * 2, abs=0.05)


def test_a_budget_is_of_the_test_table_and_is_repeated_in_the_report(tmp_path):
    result = compared(top=10, test=TABLE[:50], resampling=None, by="shape")
    assert result.to_dict()["top"] == {"rows": 10, "total": 50}
    listed = [each["rows"] * each["selection_rate"] for each in result.to_dict()["groups"]]
    assert sum(listed) == pytest.approx(10)
    result.save_report(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert all(text in page for text in ("--top 10", "--by shape", "Gains", "Group by group"))


@pytest.mark.parametrize("costs", [None, "b as a=4"])
def test_score_agrees_with_compare_on_its_held_out_rows(tmp_path, costs):
    options = {"top": "40%", "by": "shape", "costs": costs, "positive": "b"}
    result = compared(**options)
    scored = terazi.score(held_out(result, tmp_path), "kind", scores="p", **options)
    assert scored.verdict.metric == result.to_dict()["metric"]
    assert scored.verdict.score == pytest.approx(by_name(result)["logistic"]["score"])
    assert scored.verdict.baseline_score == pytest.approx(by_name(result)["baseline"]["score"])
    ours, theirs = ([g["score"] for g in each.to_dict()["groups"]] for each in (scored, result))
    assert ours == pytest.approx(theirs)
    assert "picking at random" in str(scored)
    scored.save_report(tmp_path / "r.html")


def test_groups_of_a_column_that_decides_nothing_have_an_auc_and_no_rates():
    (flat, _) = terazi.score(TABLE, "kind", scores="size", positive="b", by="shape").to_dict()[
        "groups"
    ]
    own = TABLE.filter(shape="flat")
    higher, lower = (own.filter(kind=label)["size"].to_numpy() for label in "ba")
    assert flat["score"] == pytest.approx(np.mean(np.sign(higher[:, None] - lower) + 1) / 2)
    assert flat["error_rate"] is flat["selection_rate"] is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 10, "threshold": 0.3}, "--top cannot be combined with --threshold"),
        ({"top": 10, "recall": 0.9}, "--top cannot be combined with --recall"),
        ({"top": 10, "refer": 0.1}, "--top cannot be combined with --refer"),
        ({"top": 500}, "200 in all"),
        ({"metric": "precision_at_top"}, "with --top"),
        ({"by": "shap"}, "Did you mean 'shape'"),
    ],
)
def test_what_cannot_be_done_is_refused(options, message):
    with pytest.raises(terazi.InputError, match=message):
        compared(**options)


def test_a_list_needs_a_class_and_an_order():
    with pytest.raises(terazi.InputError, match="--positive"):
        terazi.compare(mixed(classes=3), top=10)
    with pytest.raises(terazi.InputError, match="--top needs --score"):
        terazi.score(TABLE, "kind", predicted="kind", top=10)
    with pytest.raises(terazi.InputError, match="--top with --cost"):
        terazi.score(TABLE, "kind", scores="size", top=10, costs="a as b=2")
