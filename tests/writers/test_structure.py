"""Writers stand outside the fitted classes, and are found by a model's structure."""

import ast
import subprocess
import sys
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

import pytest

import terazi
from terazi import learners, writers
from terazi.learners.preparation.steps import Prepared, Step
from terazi.writers.unwrapping import unwrap
from terazi.writers.view import View
from tests.helpers import SPECS, mixed

WRITER_METHODS = {"describe", "explain", "explain_row", "worked_steps", "preface", "is_readable"}
WRITER_METHODS |= {"rules", "sql", "diagram", "check"}


def trained(spec, data=None):
    return terazi.train(mixed() if data is None else data, model=spec)._trained


@pytest.mark.parametrize("spec", [*SPECS, "sklearn.naive_bayes.GaussianNB"])
def test_each_part_of_a_model_has_a_text_writer_and_no_method_of_one(spec):
    model = trained(spec)
    inner = unwrap(model.fitted, View.of(model))
    parts = [inner.model, *(wrapper for wrapper, _ in inner.wrappers)]
    for part in parts:
        assert find_spec(f"terazi.writers.as_text.{part.structure}")
    for part in [model.fitted, *parts]:
        assert not WRITER_METHODS & set(dir(part))
    assert writers.describe(model).blocks
    assert writers.shows_every_column(model) in (True, False)


def test_no_learner_imports_a_block_of_a_document():
    importers = [
        file.name
        for file in Path(learners.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module == "terazi.messages.document"
    ]
    assert importers == []


@pytest.mark.parametrize(
    ("write", "spec", "refusal"),
    [
        (writers.rules, "nb", "can be given as rules"),
        (writers.sql, "knn:k=1/3", "can be given as SQL"),
        (writers.sql, "c45:discretize=width", "discretised columns has no SQL"),
        (writers.sql, "c45:calibrate=sigmoid", "calibrated tree has no SQL"),
        (writers.diagram, "rules", "can be drawn"),
    ],
)
def test_an_output_that_a_model_lacks_is_refused(write, spec, refusal):
    with pytest.raises(terazi.InputError, match=refusal):
        write(trained(spec))


def test_sql_never_passes_over_a_step_that_it_does_not_know():
    @dataclass(frozen=True)
    class Negation(Step):
        structure = "negation"

        def schema_after(self, schema):
            return schema

        def apply(self, table):
            return replace(table, numbers=-table.numbers)

    model = trained("c45")
    with pytest.raises(terazi.InputError, match="SQL"):
        writers.sql(replace(model, fitted=Prepared(model.fitted, Negation())))


def test_explaining_a_tree_imports_no_other_family(tmp_path):
    terazi.train(mixed(), model="c45").save(tmp_path / "m.terazi")
    program = (
        "import sys, terazi; model = terazi.load(sys.argv[1]);"
        "[model.explain(format=each) for each in ('text', 'rules', 'sql', 'dot')];"
        "print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program, tmp_path / "m.terazi"])
    assert b"terazi.writers.as_text.tree" in modules
    for family in (b"bayes", b"neighbors", b"neural", b"genetic", b"foreign"):
        assert b"terazi.learners." + family not in modules


def test_rules_spell_out_control_characters_and_read_back(write):
    columns = {"c": ["p\x9b2J", "q\u202e", "r\x1b"] * 4, "y": list("aba") * 4}
    text = writers.FORMATS["rules"](trained("id3", columns))
    assert text.isascii()
    assert "\x1b" not in text
    copy = terazi.train(columns, model=f"rules:file={write('r.txt', text)}")
    assert copy.predict(columns).tolist() == columns["y"]
