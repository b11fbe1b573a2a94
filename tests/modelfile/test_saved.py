"""Files that releases wrote, and what their models answered before they were saved."""

import json
import re
import zipfile

import pytest
from numpy.testing import assert_allclose

import terazi
from terazi.learners.catalog import NAMES
from terazi.modelfile import VERSION, structures
from tests.models.saving import SAVED, answers


@pytest.mark.filterwarnings("ignore::terazi.Notice")
@pytest.mark.parametrize("path", sorted(SAVED.glob("*/*.terazi")), ids=lambda path: path.stem)
def test_a_saved_model_opens_whole(path):
    model, rows = terazi.load(path), path.with_name("rows.csv")
    found, expected = answers(model, rows), json.loads(path.with_suffix(".json").read_text())
    assert found["predictions"] == pytest.approx(expected["predictions"])
    assert_allclose(found["probabilities"], expected["probabilities"], atol=1e-5)
    assert model.explain().startswith(f"{model.name} predicts {model.target}")
    assert model.explain(rows, row=2).startswith("Row 2: ")


def test_every_method_and_every_type_has_a_file_of_the_current_version():
    documents = ""
    for path in (SAVED / f"version-{VERSION}").glob("*.terazi"):
        with zipfile.ZipFile(path) as archive:
            documents += archive.read("model.json").decode()
    assert set(re.findall(r'"type": "(\w+)"', documents)) == structures.names()
    assert set(re.findall(r'"kind": "(\w+)"', documents)) >= set(NAMES)
