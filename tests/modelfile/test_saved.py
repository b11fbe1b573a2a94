"""Files that releases wrote, and what their models answered before they were saved."""

import ast
import json
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import terazi
from terazi import modelfile
from terazi.data import schema
from terazi.data.schema import Dialect
from terazi.metrics.policy import ThresholdTarget
from terazi.modelfile import VERSION, upgrades
from terazi.modelfile.archive import Archive
from terazi.models.trained import Promise
from tests.modelfile.editing import FILES, for_each, members_of
from tests.models.saving import SAVED, answers, rows_for

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
FIRST_FILES = sorted(SAVED.glob("version-1/*.terazi"))


def assert_answers_as_saved(model, path):
    actual = answers(model, rows_for(path))
    expected = json.loads(path.with_suffix(".json").read_text())
    assert actual["predictions"] == pytest.approx(expected["predictions"])
    assert actual.get("referrals") == expected.get("referrals")
    assert_allclose(actual["probabilities"], expected["probabilities"], atol=1e-5)


@for_each(FILES)
def test_a_saved_model_opens_whole(path):
    model = terazi.load(path)
    assert_answers_as_saved(model, path)
    assert model.explain().startswith(f"{model.name} predicts {model.target}")
    assert model.explain(rows_for(path), row=2).startswith("Row 2: ")


@for_each(FILES)
def test_it_is_the_same_model_when_saved_again_in_the_current_version(path, tmp_path):
    model = terazi.load(path)
    model.save(tmp_path / "m")
    assert json.loads(members_of(tmp_path / "m")["model.json"])["version"] == VERSION
    again = terazi.load(tmp_path / "m")
    assert_answers_as_saved(again, path)
    assert again.explain() == model.explain()


@for_each(FILES)
def test_it_does_not_depend_on_the_rule_that_orders_features(path, monkeypatch):
    monkeypatch.setattr(schema, "fold", lambda name: [-ord(letter) for letter in name])
    unordered = schema.Schema(tuple(schema.Column(name, "numeric") for name in "ab"), "y", ())
    assert [column.name for column in unordered.features] == ["b", "a"]
    assert_answers_as_saved(terazi.load(path), path)


def test_format_2_holds_spellings_a_target_and_a_promise():
    spellings, threshold, promise = (
        modelfile.load(SAVED / "version-2" / f"{name}.terazi")
        for name in ("spellings", "threshold", "promise")
    )
    amount, rate, day, _ = spellings.schema.columns
    assert (amount.decimal, rate.percent, day.date_order) == (",", True, "day_first")
    assert set(spellings.schema.dialect.blank_marks) == {"-999", "yok"}
    assert threshold.policy.target == ThresholdTarget("recall", 0.9)
    assert promise.promise == Promise("accuracy", 0.75, (0.625, 0.85))


@for_each(FIRST_FILES)
def test_format_1_knows_no_spellings_and_has_no_promise(path):
    trained = modelfile.load(path)
    assert (trained.promise, trained.policy.target) == (None, None)
    assert trained.schema.dialect == Dialect()
    spellings = {(each.decimal, each.percent, each.date_order) for each in trained.schema.columns}
    assert spellings == {(None, None, None)}


def upgraded(document, path):
    with path.open("rb") as stream:
        return upgrades.upgrade(document, 1, Archive(stream).declared_shape)


@for_each(FIRST_FILES)
def test_the_upgrade_leaves_its_argument_alone(path):
    text = members_of(path)["model.json"]
    document = json.loads(text)
    assert upgraded(document, path)["version"] == 2
    assert document == json.loads(text)


def test_the_upgrade_orders_features_as_the_first_release_did():
    path = SAVED / "version-1" / "baseline.terazi"
    document = json.loads(members_of(path)["model.json"])
    order = ["a", " B", "b", "İa", "ıb", "Ic", "e\u0301"]
    for column, name in zip(document["schema"]["columns"], reversed(order), strict=True):
        column["name"] = name
    assert upgraded(document, path)["reading"]["order"] == order


@pytest.mark.parametrize("version", range(1, VERSION))
def test_an_upgrade_imports_nothing_that_a_later_release_may_change(version):
    source = Path(upgrades.__file__).with_name(f"version_{version}.py").read_text(encoding="utf-8")
    nodes = ast.walk(ast.parse(source))
    imports = [ast.unparse(each) for each in nodes if isinstance(each, ast.Import | ast.ImportFrom)]
    assert not [line for line in imports if "terazi" in line or line.startswith("from .")]
