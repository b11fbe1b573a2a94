import dataclasses
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

import terazi
from terazi import modelfile
from terazi.data.schema import Dialect
from terazi.modelfile import archive
from terazi.modelfile.parts.series import MOST_CUTS
from terazi.models.trained import Promise
from tests.helpers import SPECS, mixed
from tests.models.saving import SAVED

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
FRAME = mixed(80, classes=3, blanks=0.2)


def trained(spec="nb"):
    return terazi.train(FRAME, model=spec)._trained


def reloaded(model, tmp_path):
    modelfile.save(model, tmp_path / "m")
    return modelfile.load(tmp_path / "m")


def plain(value):
    """Every field of every class, so that one which the format forgets is noticed."""
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return type(value), {field.name: plain(getattr(value, field.name)) for field in fields}
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, dict):
        return [(key, plain(each)) for key, each in value.items()]
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


@pytest.mark.parametrize(
    "spec",
    [
        *SPECS,
        "id3:pruning=reduced_error,chi_square=0.2",
        "nb:discretize=width,bins=3/5,calibrate=sigmoid",
    ],
)
def test_no_field_is_lost(spec, tmp_path):
    model = trained(spec)
    order = tuple(column.name for column in model.schema.ordered)
    expected = replace(model, schema=replace(model.schema, order=order))
    assert plain(reloaded(model, tmp_path)) == plain(expected)


def test_every_spelling_is_kept(tmp_path):
    model = trained()
    spelled = {"decimal": ",", "percent": False, "date_order": "month_first"}
    columns = tuple(replace(column, **spelled) for column in model.schema.columns)
    dialect = Dialect(("-999", "yok"), "cp1254", ";", "Sayfa1", header=False)
    model = replace(model, schema=replace(model.schema, columns=columns, dialect=dialect))
    schema = reloaded(model, tmp_path).schema
    assert (schema.columns, schema.dialect) == (columns, dialect)


@pytest.mark.parametrize(
    ("promise", "kept"),
    [
        (Promise("later:k=2", np.float64(0.5), (0.25, 1)), Promise("later:k=2", 0.5, (0.25, 1))),
        (Promise("auc", 0.5, (math.nan, math.nan)), Promise("auc", 0.5, None)),
        (Promise("auc", math.nan, None), None),
    ],
)
def test_a_promise_is_kept_as_far_as_it_is_defined(promise, kept, tmp_path):
    assert reloaded(replace(trained(), promise=promise), tmp_path).promise == kept


def test_a_failed_save_leaves_the_old_file_and_one_model_gives_the_same_bytes(tmp_path):
    modelfile.save(trained("c45"), tmp_path / "m")
    before = (tmp_path / "m").read_bytes()
    with pytest.raises(terazi.InputError, match="cannot be saved"):
        terazi.train(FRAME, model=GaussianNB()).save(tmp_path / "m")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]
    terazi.load(tmp_path / "m").save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == before


def test_a_model_that_could_not_be_loaded_is_not_saved(tmp_path, monkeypatch):
    model = trained()
    too_many = replace(model.profile, cuts=[np.arange(MOST_CUTS + 1.0)])
    with pytest.raises(terazi.InputError, match="past a limit"):
        modelfile.save(replace(model, profile=too_many), tmp_path / "m")
    monkeypatch.setattr(archive, "MOST_DOCUMENT_BYTES", 100)
    with pytest.raises(terazi.InputError, match="too large to save"):
        modelfile.save(model, tmp_path / "m")
    assert not list(tmp_path.iterdir())


def test_loading_imports_only_the_structures_that_the_file_holds():
    program = "import sys, terazi.modelfile as m; m.load(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", program, SAVED / "version-1" / "nb.terazi"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    loaded = [name for name in modules if name.startswith("terazi.modelfile.structures.")]
    assert loaded == ["terazi.modelfile.structures.naive_bayes"]
    assert "numba" not in modules
