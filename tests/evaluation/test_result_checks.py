import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import terazi
from terazi.evaluation import time_estimate
from tests.helpers import mixed, table_of

FRAME = mixed(200, blanks=0)


def warnings_of(data, **options):
    result = terazi.compare(
        data, **{"target": "kind", "models": ["nb"], "resampling": "cv:3"} | options
    )
    return {notice.code: notice.message for notice in result.warnings}


@pytest.mark.parametrize(
    ("code", "frame"),
    [
        (None, FRAME),
        ("identifier-column", FRAME.with_row_index("n")),
        ("identifier-column", FRAME.with_columns(who=pl.Series([f"u{i * 7}" for i in range(200)]))),
        ("giveaway-column", FRAME.with_columns(leak=(pl.col("kind") == "a") * 9 + pl.col("noise"))),
        ("giveaway-column", FRAME.with_columns(leak=pl.col("kind") + pl.col("shape"))),
        ("duplicate-rows", pl.concat([FRAME, FRAME.head(20)])),
        ("few-rows", FRAME.head(90)),
        ("nothing-beats-baseline", FRAME.select("noise", "kind")),
        ("constant-column", FRAME.with_columns(same=1)),
        ("mostly-blank", FRAME.with_columns(thin=pl.when(pl.col("count") == 0).then("noise"))),
    ],
)
def test_each_fault_raises_its_own_warning_and_no_other(code, frame):
    assert list(warnings_of(frame)) == [code] * bool(code)


def test_copies_among_rows_in_time_order_get_no_advice_that_would_be_refused():
    frame = pl.concat([FRAME, FRAME.head(40)]).with_row_index("day")
    result = terazi.compare(frame, models=["nb"], time="day", resampling="cv:2")
    (message,) = (each.message for each in result.warnings if each.code == "duplicate-rows")
    assert message.endswith("remove them.")


def test_accuracy_flattered_by_a_rare_class():
    scores = terazi.score({"y": ["p"] * 10 + ["n"] * 9990, "prediction": ["n"] * 10_000}, "y")
    assert "99.9% accurate" in scores.warnings[0].message
    rare = FRAME.with_columns(kind=pl.col("size") + pl.col("noise") > 2.2)
    assert "rare-class" in warnings_of(rare).keys() - warnings_of(rare, metric="f1").keys()


def test_rows_unlike_the_training_rows(recwarn):
    model = terazi.train(FRAME, model="nb")
    for size in (3, 10, 500):
        model.predict(mixed(size, seed=1, blanks=0))
    assert not recwarn
    with pytest.warns(UserWarning, match="unlike-training.*'size'"):
        model.predict(FRAME.with_columns(pl.col("size") * 100))


def test_long_work_is_announced_before_it_starts():
    table = table_of({"x": np.arange(200_000) / 7, "y": ["a", "b"] * 100_000})
    with pytest.warns(UserWarning, match="cbr may need something like 222 hours"):
        time_estimate.warn_of_long_work({"cbr": terazi.CaseBasedClassifier()}, table, 200_000)


def test_every_code_has_an_entry_in_the_docs():
    root = Path(__file__).parents[2]
    source = "".join(file.read_text() for file in (root / "src").rglob("*.py"))
    codes = re.findall(r'(?:Notice\(\s*|without_blanks\([^"\n]*)"([a-z]+(?:-[a-z]+)+)"', source)
    assert set(codes) == set(
        re.findall(
            r"^\| `([a-z]+(?:-[a-z]+)+)`",
            (root / "docs/reference/warnings.md").read_text(),
            re.MULTILINE,
        )
    )


def test_real_tables_need_no_options(tables):
    def read(name, target=None):
        result = terazi.compare(tables / name, target, resampling="cv:3").to_dict()
        columns = {
            each["name"]: (each["kind"], each["missing"]) for each in result["data"]["columns"]
        }
        assert len(result["models"]) == 12
        return columns, {each["code"]: each["message"] for each in result["warnings"]}

    assert read("titanic.csv", "Survived")[0]["PassengerId"][0] == "ignored"
    telco = read("telco-churn.csv")[0]
    assert (telco["customerID"][0], telco["TotalCharges"]) == ("ignored", ("numeric", 11))
    assert read("bank-additional.csv")[0]["cons.price.idx"][0] == "numeric"
    assert "'gos6'" in read("aSAH.csv")[1]["giveaway-column"]
    assert not {"identifier-column", "giveaway-column"} & {
        *read("iris.arff")[1],
        *read("vote.arff")[1],
    }
