import polars as pl
import pytest

import terazi
from terazi.data.formats import delimited
from tests.helpers import mixed


@pytest.fixture
def model(cli, write, tmp_path):
    cli(
        "train",
        write("t.csv", mixed().write_csv()),
        "--model",
        "c45",
        "--save",
        tmp_path / "m.terazi",
    )
    return tmp_path / "m.terazi"


def read(text):
    return pl.read_csv(text.encode())


def test_columns_are_matched_by_name_and_extra_ones_are_carried_along(cli, write, model):
    rows = mixed(30, seed=1).drop("kind")
    plain = read(cli("predict", model, write("a.csv", rows.write_csv())))
    assert plain.columns == [*rows.columns, "prediction", "p(a)", "p(b)"]
    assert plain["prediction"].to_list() == terazi.load(model).predict(rows).tolist()
    moved = (
        rows.with_columns(extra=1).select(["extra", *rows.columns[::-1]]).rename({"size": "SIZE"})
    )
    assert read(cli("predict", model, write("b.csv", moved.write_csv())))[:, -3:].equals(
        plain[:, -3:]
    )


def test_a_missing_column_is_named_and_nothing_is_written(cli, write, model, tmp_path):
    data = write("a.csv", mixed().drop("size", "shape").write_csv())
    assert "needs: 'size' and 'shape'" in cli.error(
        "predict", model, data, "--output", tmp_path / "out.csv"
    )
    assert not (tmp_path / "out.csv").exists()
    assert "would replace" in cli.error("predict", model, data, "--output", data)


def test_a_column_is_read_by_the_model_s_schema_and_new_values_are_noted(cli, write, tmp_path):
    cli("train", write("t.csv", "code,y\n" + "1,a\n2,b\nx,a\n" * 5), "--save", tmp_path / "m")
    assert read(cli("predict", tmp_path / "m", write("n.csv", "code\n1\n2\n3\n")))[
        "prediction"
    ].to_list() == list("aba")
    assert "[new-values]" in cli.err


def test_small_blocks_give_the_same_bytes_as_one(cli, write, model, monkeypatch):
    notes = pl.Series(["two\nlines", "plain", 'a "quote"'] * 100)
    data = write("a.csv", mixed(300, seed=1).with_columns(note=notes).write_csv())
    whole = cli("predict", model, data)
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 150)
    assert cli("predict", model, data) == whole
    assert read(whole)["note"].equals(notes)


def test_compare_saves_the_recommended_model_with_its_threshold(cli, write, tmp_path):
    data = write("t.csv", mixed().write_csv())
    result = cli.json(
        "compare",
        data,
        "--model",
        "nb",
        "--recall",
        0.99,
        "--resampling",
        "cv:3",
        "--metric",
        "f1",
        "--save",
        tmp_path / "m",
    )
    saved = cli.json("explain", tmp_path / "m")
    assert saved["kind"] == result["verdict"]["recommended"] == "nb"
    rows = read(cli("predict", tmp_path / "m", data))
    assert saved["threshold"] < 0.3
    assert ((rows["p(b)"] >= saved["threshold"]) == (rows["prediction"] == "b")).all()


def test_explain_gives_a_row_s_path_and_refuses_a_row_that_is_not_there(cli, write, model):
    data = write("a.csv", mixed(5, seed=1, blanks=0).write_csv())
    assert "size" in cli("explain", model, data, "--row", 5)
    assert "no row 6" in cli.error("explain", model, data, "--row", 6)
    assert "1 or more" in cli.error("explain", model, data, "--row", 0)


def test_a_foreign_model_s_refusal_is_one_message(cli, write):
    data = write("t.csv", mixed().write_csv())
    assert "SVC says: The 'C' parameter" in cli.error(
        "train", data, "--model", "sklearn.svm.SVC:C=-1"
    )


@pytest.mark.parametrize("declared", ["yes, no", "no, yes"])
def test_probabilities_are_named_by_class_whatever_order_was_declared(
    cli, write, tmp_path, declared
):
    header = f"@relation r\n@attribute x {{a, b}}\n@attribute y {{{declared}}}\n@data\n"
    data = write("t.arff", header + "a,yes\n" * 3 + "a,no\n" + "b,no\n" * 4)
    cli("train", data, "--model", "nb:smoothing=0", "--save", tmp_path / "m")
    found = read(cli("predict", tmp_path / "m", write("n.csv", "x\na\nb\n")))
    assert found["p(yes)"].to_list() == pytest.approx([0.75, 0])
    assert found["p(no)"].to_list() == pytest.approx([0.25, 1])
