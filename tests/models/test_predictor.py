"""New rows are read as the training rows were, on every path that applies a model."""

import csv
import io
import json
import warnings
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose

import terazi
from terazi.data.formats import delimited
from terazi.models.trained import Promise

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
RANDOM = np.random.default_rng(0)
SIZES = RANDOM.random(80)
OUTCOMES = np.where(SIZES + RANDOM.normal(0, 0.2, 80) > 0.5, "bad", "good").tolist()


def european(text):
    return text.translate(str.maketrans(",.", ".,"))


def as_csv(columns, separator=";"):
    stream = io.StringIO()
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(rows)
    return stream.getvalue()


def with_outcomes(first, rest):
    return {"x": [first, *rest[1:]], "branch": ["north", "south"] * 40, "outcome": OUTCOMES}


def one_row(cell):
    return {"x": [cell], "branch": ["north"]}


def printed_probabilities(text):
    return pl.read_csv(text.encode(), infer_schema=False)[:, -2:].cast(pl.Float64).to_numpy()


DAYS = [date(2024, 1, 1) + timedelta(int(size * 360)) for size in SIZES]
AGES = [str(int(20 + size * 50)) for size in SIZES]
COMMAS = with_outcomes("1.250", [european(f"{size * 2000:,.2f}") for size in SIZES])
PERCENT = with_outcomes("2,375%", [european(f"{size * 5:.3f}%") for size in SIZES])
DAY_FIRST = with_outcomes("03/11/2024", [f"{day:%d/%m/%Y}" for day in DAYS])
MONTH_FIRST = with_outcomes("03/11/2024", [f"{day:%m/%d/%Y}" for day in DAYS])
SPELLINGS = {
    "commas": (COMMAS, {}, 1250),
    "percent": (PERCENT, {}, 0.02375),
    "day first": (DAY_FIRST, {}, date(2024, 11, 3)),
    "month first": (MONTH_FIRST, {}, date(2024, 3, 11)),
    "minus 999": (with_outcomes("-999", AGES), {"missing": "-999"}, None),
    "yok": (with_outcomes("yok", AGES), {"missing": "yok"}, None),
}


def trained(columns, **options):
    return terazi.train(columns, model="logistic", **options)


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_doubtful_cell_is_read_as_in_training_on_every_path(name, cli, write, tmp_path):
    columns, options, value = SPELLINGS[name]
    flags = [f"--{key}={each}" for key, each in options.items()]
    row, saved = one_row(columns["x"][0]), tmp_path / "m"
    whole, alone = write("t.csv", as_csv(columns)), write("one.csv", as_csv(row))
    cli("train", whole, "--model", "logistic", "--save", saved, *flags)
    model = terazi.load(saved)
    expected = model.predict_proba(one_row(value))

    assert_allclose(printed_probabilities(cli("predict", saved, whole))[:1], expected)
    assert_allclose(printed_probabilities(cli("predict", saved, alone)), expected)
    assert_allclose(model.predict_proba(row), expected)
    explained = cli.json("explain", saved, alone, "--row", 1)
    assert_allclose([list(explained["probabilities"].values())], expected)
    cases = terazi.CaseBase(columns, **options)
    assert cases.retrieve({"x": row["x"][0]}, 5) == cases.retrieve({"x": value}, 5)
    if not options:
        features = pd.DataFrame(columns).drop(columns="outcome")
        estimator = terazi.LogisticClassifier().fit(features, OUTCOMES)
        assert_allclose(estimator.predict_proba(pd.DataFrame(row)), expected)


def test_compare_reads_its_test_table_and_saves_its_model_with_the_spellings():
    test = {"x": ["1.900", "1.950"], "branch": ["north"] * 2, "outcome": ["bad"] * 2}
    result = terazi.compare(COMMAS, test=test, models="logistic")
    scores = {model["name"]: model["score"] for model in result.to_dict()["models"]}
    assert scores["logistic"] == 1
    model = terazi.compare(COMMAS, models="logistic", resampling="cv:3").model
    assert_allclose(model.predict_proba(one_row("1.250")), model.predict_proba(one_row(1250)))


@pytest.mark.parametrize(
    ("training", "cells", "options", "values"),
    [
        (COMMAS, ["1.250"], {"decimal": "."}, [1.25]),
        (COMMAS, ["1.250", "3.5"], {}, [1.25, 3.5]),
        (DAY_FIRST, ["03/11/2024"], {"dates": "month_first"}, [date(2024, 3, 11)]),
        (DAY_FIRST, ["03/11/2024", "03/25/2024"], {}, [date(2024, 3, 11), date(2024, 3, 25)]),
        (COMMAS, [1.125, "NA"], {}, [1.125, None]),
    ],
)
def test_an_option_or_plain_evidence_overrules_the_model(training, cells, options, values):
    model, branch = trained(training), ["north"] * len(cells)
    assert_allclose(
        model.predict_proba({"x": cells, "branch": branch}, **options),
        model.predict_proba({"x": values, "branch": branch}),
    )


def test_a_column_without_evidence_follows_its_neighbours_in_training_and_later():
    model = trained({"age": AGES} | COMMAS)

    def ask(age, x):
        return model.predict_proba({"age": [age]} | one_row(x))

    assert_allclose(ask("1,025", "7"), ask(1.025, 7))
    assert_allclose(ask("1.025", "7.5"), ask(1.025, 7.5))


@pytest.mark.parametrize("cells", [AGES, SIZES.tolist()], ids=["whole", "typed among words"])
def test_a_model_that_knows_no_spelling_refuses_a_doubt(cells, write):
    with pytest.raises(terazi.InputError, match="--decimal"):
        trained(with_outcomes("NA", cells)).predict(write("n.csv", as_csv(one_row("1.250"))))


@pytest.mark.parametrize("cell", [-999, -999.0, "-999.0", "-999,00", " -999", "yok"])
def test_blank_marks_hold_however_they_are_typed_and_the_option_adds_to_them(cell):
    model = trained(with_outcomes("-999", AGES), missing="-999")
    blank = model.predict_proba(one_row(None))
    assert_allclose(model.predict_proba(one_row(cell), missing="yok"), blank)


@pytest.mark.parametrize(
    ("training", "cell", "warned"),
    [
        (PERCENT, "2,5", True),
        (PERCENT, "2,5%", False),
        (PERCENT, 0.025, False),
        (PERCENT, "", False),
        (COMMAS, "2,5%", True),
        (COMMAS, "2,5", False),
    ],
)
def test_a_percent_sign_that_comes_or_goes_is_named(training, cell, warned):
    model = trained(training)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model.predict(one_row(cell))
    assert [(each.message.code, "'x'" in each.message.message) for each in caught] == (
        [("percent-sign", True)] if warned else []
    )


def test_a_long_training_file_gives_the_schema_of_a_short_one(write, monkeypatch):
    columns = {"rate": [f"{size:.2f}%" for size in SIZES], "size": [f"{x:.2f}" for x in SIZES]}
    path = write("t.csv", as_csv(columns | with_outcomes("30", AGES)))
    whole = trained(path)._trained.schema
    monkeypatch.setattr(delimited, "SAMPLE_LINES", 5)
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 200)
    assert trained(path)._trained.schema == whole
    assert [(each.decimal, each.percent) for each in whole.numeric] == [
        (".", True),
        (".", False),
        (".", False),
    ]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(delimited, "SAMPLE_LINES", 2)
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 40)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize(
    ("training", "doubtful", "plain", "value", "option"),
    [
        (COMMAS, "1.250", "3.5", 1.25, "--decimal"),
        (with_outcomes("30", AGES), "1.250", "3,5", 1250, "--decimal"),
        (DAY_FIRST, "03/11/2024", "03/25/2024", date(2024, 3, 11), "--dates"),
    ],
)
def test_evidence_holds_for_later_blocks_and_never_silently_contradicts_earlier_ones(
    training, doubtful, plain, value, option, write
):
    model = trained(training)
    expected = model.predict_proba(one_row(value))[0]

    def file(cells):
        return write("n.csv", as_csv({"x": cells, "branch": ["north"] * len(cells)}, ","))

    assert_allclose(model.predict_proba(file([plain] + [doubtful] * 30))[-1], expected)
    late = file([doubtful] * 30 + [plain])
    with pytest.raises(terazi.InputError, match=f"line 2: .*{option}"):
        model.predict(late)
    explained = json.loads(model.explain(late, row=1, format="json"))
    assert_allclose(list(explained["probabilities"].values()), expected)


@pytest.mark.parametrize("seed", range(12))
def test_a_row_gets_the_same_probabilities_alone_in_company_and_across_blocks(
    seed, write, monkeypatch
):
    random = np.random.default_rng(seed)
    spell = [str, european][random.integers(2)]
    day_format = random.choice(["%d/%m/%Y", "%m/%d/%Y", "%m-%d-%y", "%d.%m.%Y", "%Y-%m-%d"])
    blank, separator = str(random.choice(["yok", "-999", "-"])), str(random.choice([*",;\t|"]))
    amounts = [500.5, *(SIZES[1:] * 5000).astype(int).tolist()]
    rates = (random.random(80) * 9).round(3).tolist()
    values = {"amount": amounts, "rate": [rate / 100 for rate in rates], "day": DAYS}
    written = {
        "amount": [spell(f"{amount:,}") for amount in amounts],
        "rate": [spell(f"{rate:.3f}%") for rate in rates],
        "day": [day.strftime(day_format) for day in DAYS],
    }
    for name in values:
        values[name] = list(values[name])
        for row in random.integers(1, 80, 5):
            values[name][row], written[name][row] = None, blank
    path = write("t.csv", as_csv(written | {"outcome": OUTCOMES}, separator))
    model = trained(path, missing=blank)
    expected = model.predict_proba(values)

    assert_allclose(model.predict_proba(path), expected)
    for row in random.integers(0, 80, 6):
        alone = as_csv({name: [cells[row]] for name, cells in written.items()}, separator)
        assert_allclose(model.predict_proba(write("one.csv", alone))[0], expected[row])
    monkeypatch.setattr(delimited, "SAMPLE_LINES", 3)
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", int(random.integers(60, 300)))
    assert_allclose(model.predict_proba(path), expected)


def test_the_separator_and_header_setting_serve_only_where_they_are_needed(write):
    columns = with_outcomes("30", AGES)
    body = as_csv(columns, ":").partition("\n")[2]
    model = trained(write("t.txt", body), separator=":", header=False)
    expected = model.predict_proba({"column 1": [40], "column 2": ["north"]})
    for content in ("40:north\n", "40,north\n", "column 1,column 2\n40,north\n"):
        assert_allclose(model.predict_proba(write("n.txt", content)), expected)


def test_a_lone_column_with_decimal_commas_is_not_split_at_them(write):
    model = trained(write("t.csv", as_csv({"x": COMMAS["x"], "outcome": OUTCOMES})))
    assert_allclose(
        model.predict_proba(write("n.csv", "x\n900,5\n")), model.predict_proba({"x": [900.5]})
    )


def test_the_training_sheet_serves_where_the_first_lacks_the_columns(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for name, columns in sheets.items():
            sheet = book.create_sheet(name)
            for row in [list(columns), *zip(*columns.values(), strict=True)]:
                sheet.append(row)
        book.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    model = trained(workbook(notes={"read me": ["first"]}, rows=COMMAS), sheet="rows")
    expected = model.predict_proba(one_row(1250))
    for sheets in (
        {"notes": {"read me": ["first"]}, "rows": one_row("1.250")},
        {"today": one_row("1.250"), "rows": one_row("7")},
    ):
        assert_allclose(model.predict_proba(workbook(**sheets)), expected)
    mixed = workbook(rows={"x": [1.125, "NA"], "branch": ["north"] * 2})
    assert_allclose(model.predict_proba(mixed)[:1], model.predict_proba(one_row(1.125)))


def test_the_encoding_is_named_but_never_applied_and_skip_is_forgotten(write):
    text = as_csv(with_outcomes("30", AGES)).replace("south", "güney")
    path = write("t.csv", text.encode("cp1254"))
    model = trained(path, encoding="cp1254", skip=2)
    with pytest.raises(terazi.InputError, match=r"give --encoding cp1254\.$"):
        model.predict(path)
    assert len(model.predict(write("n.csv", text))) == 80


LEVELS = {
    "member": ["TRUE", "FALSE"] * 10,
    "postcode": ["06100", "34710", "34710", "06100"] * 5,
    "outcome": ["bad", "good"] * 10,
}
RESAVED = {"member": ["DOĞRU", "TRUE"], "postcode": ["06100", "6100"], "outcome": ["bad", "good"]}


def fitted_estimator():
    return terazi.ID3Classifier().fit(pl.DataFrame(LEVELS).drop("outcome"), LEVELS["outcome"])


@pytest.mark.parametrize(
    "apply",
    [
        lambda model: model.predict(RESAVED),
        lambda model: model.predict_proba(RESAVED),
        lambda model: model.importance(RESAVED),
        lambda model: model.explain(RESAVED, row=1),
        lambda model: model.explain(RESAVED, row=1, format="json"),
        lambda model: model.explain(RESAVED, steps=True),
        lambda _: fitted_estimator().predict(pl.DataFrame(RESAVED)),
        lambda _: fitted_estimator().predict_proba(pd.DataFrame(RESAVED)),
        lambda _: terazi.CaseBase(LEVELS).retrieve({"member": "DOĞRU"}),
        lambda _: terazi.CaseBase(LEVELS).reuse({"member": "DOĞRU"}),
    ],
)
def test_an_unseen_level_is_named_in_python_at_the_caller_s_line(apply):
    with pytest.warns(terazi.Notice, match="DOĞRU") as caught:
        apply(terazi.train(LEVELS, model="id3"))
    assert {each.filename for each in caught} == {__file__}


def test_an_unseen_level_is_named_by_every_command(cli, write, tmp_path):
    model, rows = tmp_path / "m", write("n.csv", as_csv(RESAVED))
    terazi.train(LEVELS, model="id3").save(model)
    for command, *options in (
        ["predict"],
        ["explain", "--row", 2],
        ["explain", "--steps"],
        ["explain", "--importance"],
    ):
        cli(command, model, rows, *options)
        assert "'6100'" in cli.err
    [warning] = cli.json("explain", model, rows, "--row", 2)["warnings"]
    assert warning["code"] == "new-values"
    assert warning["message"] in cli.err
    assert "'6100'" in warning["message"]
    assert "DOĞRU" not in warning["message"]


def test_every_merge_of_a_class_s_case_is_told():
    rows, merge = LEVELS | {"outcome": ["Bad", "good"] * 10}, "read 'Bad' as 'bad'"
    compared = terazi.compare(LEVELS, test=rows, models="nb")
    scored = terazi.score({"y": LEVELS["outcome"], "prediction": rows["outcome"]}, "y")
    for result in (compared, scored):
        assert [each.code for each in result.warnings if merge in each.message] == ["merged-values"]
    with pytest.warns(terazi.Notice, match=merge):
        terazi.train(LEVELS).importance(rows)
    with pytest.warns(terazi.Notice, match=merge):
        terazi.CaseBase(LEVELS).retain(terazi.Case({"member": "TRUE"}, "Bad"))


def test_an_estimator_s_fit_and_a_case_base_tell_how_they_read():
    with pytest.warns(terazi.Notice, match="decimal comma"):
        terazi.LogisticClassifier().fit(pl.DataFrame(COMMAS).drop("outcome"), OUTCOMES)
    with pytest.warns(terazi.Notice, match="decimal comma"):
        terazi.CaseBase(COMMAS)


def test_drift_is_noticed_in_a_block_that_is_only_sampled():
    model = trained({"x": SIZES, "outcome": OUTCOMES})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        model.predict({"x": np.tile(SIZES, 200)})
    with pytest.warns(terazi.Notice, match="unlike-training"):
        model.predict({"x": np.tile(SIZES, 200) * 100})


def test_a_model_s_json_has_its_promise():
    model = trained(COMMAS)
    assert json.loads(model.explain(format="json"))["promise"] is None
    promised = terazi.Model(replace(model._trained, promise=Promise("accuracy", 0.8, (0.7, 0.9))))
    assert json.loads(promised.explain(format="json"))["promise"] == {
        "metric": "accuracy",
        "score": 0.8,
        "interval": [0.7, 0.9],
    }
