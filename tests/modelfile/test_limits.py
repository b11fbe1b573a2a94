"""A file that would take much memory or time is refused first."""

import io
import math
import zipfile

import numpy as np
import pytest

import terazi
from terazi.modelfile.archive import MOST_DOCUMENT_BYTES, Archive
from terazi.modelfile.reader import MOST_DEPTH
from tests.memory import with_peak_memory
from tests.modelfile.editing import FILES, Edited, for_each, members_of, rewrite
from tests.models.saving import SAVED

GIGABYTE = 2**30
WRONG_SIZE = r"declared size|`int` <= .*(length|knots)|outputs are not the classes"


def header_of(dtype, shape):
    stream = io.BytesIO()
    header = {"descr": dtype.str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, header)
    return stream.getvalue()


def swellings(content):
    """Headers and declared sizes of this array when grown to 1 GB, along each axis in turn."""
    array = np.load(io.BytesIO(content))
    for axis in range(array.ndim):
        shape = [max(length, 1) for length in array.shape]
        shape[axis] *= GIGABYTE // (math.prod(shape) * array.itemsize)
        header = header_of(array.dtype, tuple(shape))
        yield header, len(header) + math.prod(shape) * array.itemsize


@pytest.fixture
def unpacked(monkeypatch):
    """The members that loading goes on to unpack."""
    members, unpack = [], Archive.unpack

    def spy(archive, member, *expected):
        members.append(member)
        return unpack(archive, member, *expected)

    monkeypatch.setattr(Archive, "unpack", spy)
    return members


def peak_memory_of_refusal(path, problem):
    def refuse():
        with pytest.raises(terazi.InputError, match=problem):
            terazi.load(path)

    _, peak = with_peak_memory(refuse)
    return peak


@for_each(FILES)
def test_any_array_swollen_to_a_gigabyte_is_refused_unopened(path, tmp_path, unpacked):
    members = members_of(path)
    for name in sorted(members.keys() - {"model.json"}):
        for header, size in swellings(members[name]):
            rewrite(tmp_path / "m", members | {name: header}, {name: size})
            unpacked.clear()
            with pytest.raises(terazi.InputError, match=WRONG_SIZE):
                terazi.load(tmp_path / "m")
            assert name not in unpacked


def test_a_count_swollen_with_some_of_its_arrays_unpacks_none(tmp_path, unpacked):
    file, n_rows = Edited("regression"), 10**7
    file["learner.rows.n_rows"] = n_rows
    sizes = {}
    for place in ("learner.rows.numbers", "learner.rows.codes", "learner.rows.weights"):
        sizes[file[place]] = 128 + file.array(place)[..., 0].nbytes * n_rows
    with pytest.raises(terazi.InputError, match=f"declared size of '{file['learner.outcomes']}'"):
        terazi.load(file.write(tmp_path / "m", sizes))
    assert not unpacked


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("member", ["model.json", "0.npy", "4.npy"])
def test_a_member_that_is_larger_than_it_declares_is_not_unpacked(version, member, tmp_path):
    path = SAVED / f"version-{version}" / "nb.terazi"
    terazi.load(path)  # so that imports are not counted
    members = members_of(path)
    longer = members | {member: members[member] + bytes(2**24)}
    rewrite(tmp_path / "m", longer, {member: len(members[member])}, zipfile.ZIP_DEFLATED)
    assert peak_memory_of_refusal(tmp_path / "m", "CRC") < 2**20


def test_a_header_that_declares_more_than_its_member_is_refused(tmp_path):
    terazi.load(SAVED / "version-2" / "baseline.terazi")
    file = Edited("baseline")
    prior = file.array("learner.prior")
    file.members[file["learner.prior"]] = header_of(prior.dtype, (GIGABYTE,)) + prior.tobytes()
    assert peak_memory_of_refusal(file.write(tmp_path / "m"), "is not an array of") < 2**20


@pytest.mark.parametrize(
    ("member", "size", "problem"),
    [("model.json", MOST_DOCUMENT_BYTES + 1, "limit of 128 MB"), ("0.npy", 2**34, "limit of 8 GB")],
)
def test_the_document_and_the_whole_have_limits(member, size, problem, tmp_path):
    with pytest.raises(terazi.InputError, match=problem):
        terazi.load(Edited("baseline").write(tmp_path / "m", {member: size}))


def test_a_method_of_packing_that_cannot_be_bounded_is_refused(tmp_path):
    rewrite(tmp_path / "m", Edited("baseline").members, compression=zipfile.ZIP_BZIP2)
    with pytest.raises(terazi.InputError, match="another method"):
        terazi.load(tmp_path / "m")


@pytest.mark.parametrize(("version", "place"), [(1, "model.trees"), (2, "learner.trees")])
def test_a_member_is_unpacked_once_at_most(version, place, tmp_path):
    file = Edited("forest-trees-9", version)
    file[place] *= 2
    with pytest.raises(terazi.InputError, match="twice"):
        terazi.load(file.write(tmp_path / "m"))


def nested(version, depth, path):
    opening = {
        1: '{"type": "discretised", "columns": [], "cuts": [], "model": ',
        2: '{"type": "prepared", "step": {"type": "bands", "cuts": {}}, "model": ',
    }[version]
    members = Edited("baseline", version).members
    before, start, rest = members["model.json"].decode().partition('{"type": "class_shares"')
    fields, end, after = rest.partition("}")
    text = before + opening * depth + start + fields + end + "}" * depth + after
    return rewrite(path, members | {"model.json": text})


@pytest.mark.parametrize("version", [1, 2])
def test_nesting_has_a_limit(version, tmp_path):
    assert terazi.load(nested(version, MOST_DEPTH - 1, tmp_path / "m")).target == "kind"
    with pytest.raises(terazi.InputError, match="nested deeper"):
        terazi.load(nested(version, MOST_DEPTH, tmp_path / "m"))
    for depth in (800, 100_000):
        with pytest.raises(terazi.InputError, match="damaged"):
            terazi.load(nested(version, depth, tmp_path / "m"))
