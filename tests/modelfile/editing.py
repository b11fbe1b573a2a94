"""Taking saved model files apart, and putting them together again."""

import io
import json
import zipfile

import numpy as np
import pytest

from tests.models.saving import SAVED

FILES = sorted(SAVED.glob("*/*.terazi"))


def for_each(files):
    return pytest.mark.parametrize(
        "path", files, ids=lambda path: f"{path.parent.name}/{path.stem}"
    )


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def rewrite(path, members, declared_sizes=None, compression=zipfile.ZIP_STORED):
    """`declared_sizes` go into the archive's directory in place of the true ones."""
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
        for name, size in (declared_sizes or {}).items():
            archive.getinfo(name).file_size = size
    return path


def _inside_preparation(node, key):
    """A path may pass over the steps that a model is behind."""
    while isinstance(node, dict) and node.get("type") == "prepared" and key not in node:
        node = node["model"]
    return node


class Edited:
    """A saved file whose document and arrays can be changed, by paths such as "learner.trees.0"."""

    def __init__(self, name, version=2):
        self.members = members_of(SAVED / f"version-{version}" / f"{name}.terazi")
        self.document = json.loads(self.members["model.json"])

    def _slot(self, place):
        *parents, last = (int(key) if key.isdigit() else key for key in place.split("."))
        node = self.document
        for key in parents:
            node = _inside_preparation(node, key)[key]
        return _inside_preparation(node, last), last

    def __getitem__(self, place):
        node, key = self._slot(place)
        return node[key]

    def __setitem__(self, place, value):
        if isinstance(value, np.ndarray):
            self.members[self[place]] = packed(value)
        else:
            node, key = self._slot(place)
            node[key] = value

    def array(self, place):
        return np.load(io.BytesIO(self.members[self[place]]))

    def write(self, path, declared_sizes=None):
        members = self.members | {"model.json": json.dumps(self.document)}
        return rewrite(path, members, declared_sizes)
