import io
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import terazi
from terazi import modelfile
from tests.modelfile.editing import FILES, Edited, for_each, members_of, packed, rewrite
from tests.models.saving import SAVED, rows_for

SIGMOID = "c45-pruning-reduced_error-calibrate-sigmoid"
TUNED = "knn-k-3-7-distance-cosine-vote-inverse"
SELECTED = "nb-select-genetic-select_population-6-select_generations-2"


def use_or_refuse(path, rows):
    """The only outcomes allowed are a working model and an InputError."""
    try:
        model = terazi.load(path)
        assert len(model.predict(rows))
        assert model.explain()
        assert model.explain(rows, row=1)
    except terazi.InputError:
        pass


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list) and key != "vocabularies":
            yield from slots(node[key])


@pytest.mark.kernel
@pytest.mark.filterwarnings("ignore")
@for_each(FILES)
@settings(max_examples=20)
@given(data=st.data())
def test_an_edited_file_works_or_is_refused(path, data, tmp_path):
    members = members_of(path)
    if data.draw(st.booleans()):
        document = json.loads(members["model.json"])
        places = list(slots(document))
        node, key = places[data.draw(st.integers(0, len(places) - 1))]
        node[key] = data.draw(
            st.sampled_from([None, -1, 0, 10**12, 0.5, "x", "0.npy", "tree", [], {}])
        )
        members["model.json"] = json.dumps(document)
    else:
        name = data.draw(st.sampled_from(sorted(members)[:-1]))
        array = np.load(io.BytesIO(members[name]))
        changed = array.copy()
        if array.size:
            changed.flat[data.draw(st.integers(0, array.size - 1))] = data.draw(
                st.sampled_from([-2, 0, 1, 3, 99])
            )
        members[name] = packed(
            data.draw(st.sampled_from([changed, changed, array[1:], array.T, array.sum()]))
        )
    use_or_refuse(rewrite(tmp_path / "m", members), rows_for(path))


@pytest.mark.filterwarnings("ignore::terazi.Notice")
@for_each(sorted(SAVED.glob("*/c45.terazi")))
@given(data=st.data())
def test_damaged_bytes_work_or_are_refused(path, data, tmp_path):
    content = bytearray(path.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    (tmp_path / "m").write_bytes(content[: data.draw(st.sampled_from([None, None, 200]))])
    use_or_refuse(tmp_path / "m", rows_for(path))


def assert_refused(path, problem):
    with pytest.raises(terazi.InputError, match=re.escape(problem)) as refusal:
        terazi.load(path)
    assert re.fullmatch(
        r"\S+ is damaged or is no terazi model file\. [A-Z'].*\.", str(refusal.value)
    )


@pytest.mark.parametrize(
    ("name", "place", "value", "problem"),
    [
        ("nb", "format", "other", "another format"),
        ("nb", "version", 0, "version does not exist"),
        ("nb", "learner.later", 1, "unknown field"),
        ("nb", "learner.type", "os", "does not know"),
        ("nb", "learner.type", "__init__", "does not know"),
        ("nb", "learner.type", "bands", "mixed up"),
        ("nb", "learner.prior", "none.npy", "no member"),
        ("nb", "learner.levels", [], "no table"),
        ("nb", "learner.words", [], "no table"),
        ("nb", "reading.target", "size", "occurs twice"),
        ("nb", "reading.columns", [], "columns are missing"),
        ("nb", "reading.order.0", "size", "each column once"),
        ("nb", "reading.class_type", "integer", "stated type"),
        ("nb", "policy.positive", 3, "positive class"),
        ("nb", "policy.threshold", 0.5, "two classes"),
        ("nb", "promise.profile.cuts", [], "no profile"),
        ("threshold", "policy.positive", None, "two classes"),
        ("threshold", "policy.threshold", None, "no threshold"),
        ("regression", "learner", {"type": "class_shares", "prior": ""}, "classes are missing"),
        ("forest-trees-9", "learner.trees", [], "length >= 1"),
        ("rules", "learner.premises.0", [], "length >= 1"),
        ("rules", "learner.premises.0.0.feature", 6, "names no column"),
        ("tan", "learner.model.parents.0", [7], "parent does not exist"),
        ("tan", "learner.model.parents.6", [0], "cycle"),
        ("tan", "learner.step.cuts.colour", {"length": 0, "values": ""}, "numeric column"),
        ("knn", "learner.with_blanks", [4], "numeric column"),
        ("knn", "learner.k", 0, ">= 1"),
        ("cbr", "learner.tables", [], "no table"),
        ("logistic", "learner.encoding.with_blanks", [99], "numeric column"),
        ("logistic", "learner.vocabularies", [], "no words"),
        (TUNED, "learner.chosen", 2, "not among those tried"),
        (SIGMOID, "learner.maps", [], "no calibration"),
        (SIGMOID, "learner.method", "isotonic", "fit its method"),
        (SELECTED, "learner.step.columns.0", "x", "selected column"),
    ],
)
def test_a_wrong_field_is_named(name, place, value, problem, tmp_path):
    file = Edited(name)
    file[place] = value
    assert_refused(file.write(tmp_path / "m"), problem)


@pytest.mark.parametrize(
    ("name", "place", "index", "value", "problem"),
    [
        ("baseline", "learner.prior", 0, 1, "sum to 1"),
        ("nb", "learner.means", (0, 0), np.nan, "out of range"),
        ("knn", "learner.rows.numbers", (0, 0), np.inf, "out of range"),
        ("knn", "learner.rows.codes", (1, 0), 2, "level that does not exist"),
        ("knn", "learner.outcomes", 0, 3, "out of range"),
        ("cbr", "learner.labels", 0, 3, "out of range"),
        ("cart", "learner.feature", 0, 6, "out of range"),
        ("cart", "learner.test", ..., 2, "fit its column"),
        ("cart", "learner.test", 0, 0, "leaf has branches"),
        ("cart", "learner.n_children", 0, 1, "branches are missing"),
        ("cart", "learner.subset", ..., 0, "subset is empty"),
        ("cart", "learner.first_child", 0, 0, "form no tree"),
        ("cart", "learner.counts", ..., 0, "has no rows"),
        ("cart", "learner.counts", 0, 1000, "those of its branches"),
        ("rules", "learner.counts", ..., 0, "cover no rows"),
        ("logistic", "learner.present", ..., False, "No class"),
        ("logistic", "learner.flag_means", 0, 2, "out of range"),
        ("mlp", "learner.present", ..., False, "No class"),
        ("mlp", "learner.layers.0.weights", (0, 0), np.inf, "out of range"),
        (
            "id3-discretize-frequency-bins-4-min_leaf-5",
            "learner.step.cuts.size.values",
            ...,
            0,
            "out of order",
        ),
    ],
)
def test_a_wrong_value_in_an_array_is_named(name, place, index, value, problem, tmp_path):
    file = Edited(name)
    array = file.array(place)
    array[index] = value
    file[place] = array
    assert_refused(file.write(tmp_path / "m"), problem)


@pytest.mark.parametrize("version", [1, 2])
def test_a_pickle_is_refused(version, tmp_path):
    file = Edited("c45", version)
    file.members["0.npy"] = packed(np.array([print], dtype=object))
    assert_refused(file.write(tmp_path / "m"), "'0.npy' is not an array of")


def test_a_newer_file_and_files_of_other_kinds_are_refused(tmp_path, write):
    file = Edited("c45")
    file["version"] = modelfile.VERSION + 1
    with pytest.raises(terazi.InputError, match="upgrade terazi"):
        terazi.load(file.write(tmp_path / "newer"))
    with pytest.raises(terazi.InputError, match="not a terazi model"):
        terazi.load(write("table", "a,b\n1,2\n"))
    assert_refused(rewrite(tmp_path / "other", {"a.txt": "a"}), "no member 'model.json'")
