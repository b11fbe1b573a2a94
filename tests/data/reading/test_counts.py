import json

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import terazi
from terazi.data.reading.dataset import read_dataset
from terazi.data.resampling.schemes import resample
from terazi.io import limits
from terazi.options.reading import TableOptions
from tests.helpers import mixed, table_of

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

TALLY = pl.DataFrame(
    {
        "plan": np.repeat(["basic", "plus", "trial"], 4),
        "region": ["north", "north", "south", "south"] * 3,
        "count": [410, 90, 330, 110, 70, 260, 120, 210, 40, 160, 150, 50],
        "outcome": ["stays", "leaves"] * 6,
    }
)
FEW = {"models": ["c45", "nb"], "resampling": "cv:4", "jobs": 1}


def written_out(frame):
    return frame[np.repeat(np.arange(len(frame)), frame["count"])].drop("count")


def kind_of(frame, **options):
    return table_of(frame, weight="count", **options).weighting.kind


def figures(result):
    return {key: value for key, value in result.to_dict().items() if key != "data"}


def survey(rows, levels, seed):
    """Separate people, with whole weights, whose answers are often alike."""
    random = np.random.default_rng(seed)
    answers = {f"q{n}": random.choice(list("abcdefgh")[:levels], rows) for n in range(3)}
    weights = {"count": random.integers(200, 5000, rows)}
    return pl.DataFrame(answers | weights | {"vote": random.choice(["yes", "no"], rows)})


def test_a_comparison_of_counts_is_that_of_the_rows_written_out():
    counted = figures(terazi.compare(TALLY, weight="count", **FEW))
    plain = figures(terazi.compare(written_out(TALLY), **FEW))
    assert counted.pop("warnings") == []
    assert [each["code"] for each in plain.pop("warnings")] == ["duplicate-rows"]
    assert counted == plain
    assert counted["models"][0]["score"] == pytest.approx(0.76)


@pytest.mark.parametrize("spec", ["cart", "knn", "logistic", "boost:trees=10"])
def test_a_model_of_counts_is_that_of_the_rows_written_out(spec):
    counted = terazi.train(TALLY, weight="count", model=spec)
    plain = terazi.train(written_out(TALLY), model=spec)
    assert_array_equal(counted.predict_proba(TALLY), plain.predict_proba(TALLY))
    assert len(counted.predict(TALLY)) == len(TALLY)


def test_a_description_of_counts_is_that_of_the_rows_written_out():
    frame = mixed(60).with_columns(count=pl.Series([1, 2, 9] * 20))
    counted = terazi.describe(frame, "kind", weight="count", weight_kind="counts")
    plain = terazi.describe(written_out(frame), "kind")
    assert figures(counted) == figures(plain)
    columns = [each for each in counted.to_dict()["data"]["columns"] if each["name"] != "count"]
    assert columns == plain.to_dict()["data"]["columns"]


def test_counted_predictions_are_scored_as_the_rows_written_out():
    frame = TALLY.with_columns(
        first=pl.Series(["stays"] * 4 + ["leaves"] * 8),
        second=pl.Series(["stays"] * 8 + ["leaves"] * 4),
        risk=pl.Series(np.repeat([0.2, 0.25, 0.8, 0.6, 0.8, 0.25], 2)),
    )
    judged = {"target": "outcome", "predicted": ["first", "second"], "scores": "risk"}
    counted = terazi.score(frame, weight="count", **judged)
    assert figures(counted) == figures(terazi.score(written_out(frame), **judged))
    assert counted.to_dict()["data"]["rows"] == 2000


@pytest.mark.parametrize("levels", [2, 4, 8])
@pytest.mark.parametrize("rows", [40, 150, 1000])
def test_a_survey_s_whole_weights_do_not_pass_for_counts(rows, levels):
    assert {kind_of(survey(rows, levels, seed)) for seed in range(5)} == {"relative"}


def test_the_same_survey_tallied_is_counts():
    tally = survey(1000, 8, 0).group_by("q0", "q1", "q2", "vote").len("count")
    assert kind_of(tally, target="vote") == "counts"


def test_each_sign_of_counts_is_needed():
    assert kind_of(TALLY) == "counts"
    assert kind_of(TALLY.with_columns(pl.col("count") + 0.5)) == "relative"
    assert kind_of(TALLY.with_columns(count=7)) == "relative"
    assert kind_of(pl.concat([TALLY, TALLY[0].with_columns(count=pl.lit(3, int))])) == "relative"
    assert kind_of(TALLY[[0, 1, 2, 5, 7, 9]]) == "relative"


def test_columns_that_are_left_out_do_not_hide_counts():
    assert kind_of(TALLY, ignore="region") == "counts"
    numbered = TALLY.with_row_index("id")
    assert kind_of(numbered) == kind_of(numbered, ignore="region") == "counts"
    assert (
        kind_of(TALLY.select(pl.all(), big=pl.col("count") > 100), ignore="big", target="outcome")
        == "counts"
    )


@pytest.mark.parametrize("kind", [None, "relative"])
def test_relative_weights_average_1_and_leave_each_row_whole(kind):
    frame = TALLY if kind else survey(100, 4, 0)
    table = table_of(frame, weight="count", weight_kind=kind)
    assert_allclose(table.weights, frame["count"] / frame["count"].mean())


def test_every_result_says_what_was_assumed_and_how_to_say_otherwise(tmp_path):
    def shown(frame, target):
        options = {"target": target, "weight": "count"}
        terazi.train(frame, **options).save(tmp_path / "model")
        model = terazi.load(tmp_path / "model")
        yield repr(model), json.loads(model.explain(format="json"))["weighting"]
        description = terazi.describe(frame, **options)
        yield repr(description), description.to_dict()["data"]["weighting"]
        guessed = frame.with_columns(prediction=pl.lit(frame[target][0]))
        for result in terazi.compare(frame, **options, **FEW), terazi.score(guessed, **options):
            yield repr(result), result.to_dict()["data"]["weighting"]
            if frame is TALLY:
                result.save_report(page := tmp_path / "page.html")
                yield page.read_text(encoding="utf-8"), result.to_dict()["data"]["weighting"]

    cases = (
        (TALLY, "outcome", "counts", "relative"),
        (survey(60, 2, 0), "vote", "relative", "counts"),
    )
    for frame, target, kind, other in cases:
        for text, entry in shown(frame, target):
            assert (entry["column"], entry["kind"], entry["assumed"]) == ("count", kind, True)
            assert f"--weight-kind {other}" in entry["message"]
            assert f"weight-kind {other}" in " ".join(text.replace("-\n", "-").split())


def test_a_ranking_warns_of_what_it_assumed_for_each_table():
    def assumptions(**options):
        ranking = terazi.rank([TALLY, survey(60, 2, 0)], weight="count", **options, **FEW)
        return [each.message for each in ranking.warnings if each.code == "assumed-weights"]

    counted, surveyed = assumptions()
    assert "taken as counts" in counted
    assert "taken as relative" in surveyed
    assert not assumptions(weight_kind="relative")


def test_a_test_table_s_weights_are_of_the_training_table_s_kind(tmp_path):
    test = TALLY[[0, 5, 7]]
    result = terazi.compare(TALLY, test=test, weight="count", models="nb")
    result.save_predictions(tmp_path / "held-out.csv")
    assert_array_equal(
        np.bincount(pl.read_csv(tmp_path / "held-out.csv")["row"]), [0, 410, 260, 210]
    )
    assert "duplicate-rows" not in {each.code for each in result.warnings}
    relative = terazi.compare(TALLY, test=test, weight="count", weight_kind="relative", models="nb")
    assert np.sum(relative.to_dict()["models"][0]["confusion"]) == pytest.approx(3)


@pytest.mark.parametrize("role", ["group", "time"])
def test_a_line_s_rows_keep_its_group_and_its_time(role):
    frame = pl.concat(TALLY.with_columns(week=week) for week in range(4))
    options = TableOptions("outcome", weight="count")
    table = read_dataset(frame, options, **{role: "week"}).table
    splits, weeks = resample(table, "cv:3", 0).splits, np.repeat(range(4), 2000)
    assert table.n_rows == 8000
    for index in range(len(splits)):
        assert not set(weeks[splits.train(index)]) & set(weeks[splits.test(index)])


def test_huge_counts_are_bundled_with_their_totals_kept():
    counts = np.append(TALLY["count"].to_numpy()[:-2] * 1_000_003, [3, 25])
    frame = TALLY.with_columns(count=counts)
    dataset = read_dataset(frame, TableOptions(weight="count"))
    table = dataset.table
    assert table.n_rows == pytest.approx(limits.COUNTED_ROWS, abs=30)
    assert_allclose(np.bincount(dataset.row_numbers, table.weights)[1:], counts)
    assert np.bincount(dataset.row_numbers)[-2:].tolist() == [3, 10]
    assert [each.code for each in table.notices] == ["bundled-counts"]
    assert dataset.to_dict(None)["rows"] == counts.sum()


@pytest.mark.parametrize(
    ("counts", "options", "message"),
    [
        ([2, 2.5] * 6, {"weight": "count", "weight_kind": "counts"}, "row 2: the weight 2.5 is"),
        ([1e30, 1.0] * 6, {"weight": "count"}, "more than the limit"),
        ([1, 2] * 6, {"weight_kind": "counts"}, "needs --weight"),
        ([1, 2] * 6, {"weight": "count", "weight_kind": "survey"}, "'counts' or 'relative'"),
    ],
)
def test_what_cannot_be_counts_is_refused(counts, options, message):
    with pytest.raises(terazi.InputError, match=message):
        terazi.describe(TALLY.with_columns(count=np.array(counts)), **options)


def test_an_arff_file_s_own_weights_follow_the_same_rule(tmp_path):
    head = "@relation r\n@attribute x {a,b}\n@attribute y {p,q}\n@data\n"
    (path := tmp_path / "t.arff").write_text(head + "a,p,{5}\na,q,{2}\nb,p\nb,q,{4}\n")
    assert table_of(path).n_rows == 12
    path.write_text(head + "a,p\na,q\nb,p\nb,q\n")
    assert table_of(path).weighting is None


def test_a_case_base_keeps_each_line_as_one_case():
    assert len(terazi.CaseBase(TALLY, weight="count")) == len(TALLY)
