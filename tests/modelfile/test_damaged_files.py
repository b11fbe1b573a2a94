import io
import json
import zipfile
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import GaussianNB

import terazi
from tests.helpers import SPECS, mixed

FRAME = mixed(40, classes=3)


@cache
def model_of(spec):
    return terazi.train(FRAME, model=spec)


def members_of(spec, path):
    model_of(spec).save(path)
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def packed(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def use_or_refuse(path):
    """The only outcomes allowed are a working model and an InputError."""
    try:
        model = terazi.load(path)
        assert len(model.predict(FRAME)) == len(FRAME)
        assert model.explain()
        assert model.explain(FRAME, row=1)
    except terazi.InputError:
        pass


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@pytest.mark.kernel
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("spec", SPECS)
@given(data=st.data())
def test_an_edited_file_works_or_is_refused(spec, data, tmp_path):
    members = members_of(spec, tmp_path / "m")
    if data.draw(st.booleans()):
        document = json.loads(members["model.json"])
        node, key = data.draw(st.sampled_from(list(slots(document))))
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
    rewrite(tmp_path / "m", members)
    use_or_refuse(tmp_path / "m")


@given(data=st.data())
def test_damaged_bytes_work_or_are_refused(data, tmp_path):
    model_of("c45").save(tmp_path / "m")
    content = bytearray((tmp_path / "m").read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    (tmp_path / "m").write_bytes(content[: data.draw(st.sampled_from([None, None, 200]))])
    use_or_refuse(tmp_path / "m")


def test_a_newer_file_a_pickle_and_another_file_are_refused(tmp_path, write):
    members = members_of("c45", tmp_path / "m")
    rewrite(
        tmp_path / "newer",
        members | {"model.json": members["model.json"].replace(b'"version": 2', b'"version": 3')},
    )
    rewrite(tmp_path / "pickled", members | {"0.npy": packed(np.array([print], dtype=object))})
    write("table", "a,b\n1,2\n")
    for name, message in {
        "newer": "upgrade terazi",
        "pickled": "damaged",
        "table": "not a terazi model",
    }.items():
        with pytest.raises(terazi.InputError, match=message):
            terazi.load(tmp_path / name)


def test_a_failed_save_leaves_the_old_file_and_one_model_gives_the_same_bytes(tmp_path):
    model_of("c45").save(tmp_path / "m")
    before = (tmp_path / "m").read_bytes()
    with pytest.raises(terazi.InputError, match="cannot be saved"):
        terazi.train(FRAME, model=GaussianNB()).save(tmp_path / "m")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]
    terazi.load(tmp_path / "m").save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == before
