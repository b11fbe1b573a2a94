"""The model file: a zip of model.json and .npy arrays. docs/model-file.md specifies it.

Loading builds only the classes named here, from plain values, and then checks that they fit.
"""

import dataclasses
import io
import json
import lzma
import tokenize
import zipfile
import zlib
from functools import cache
from pkgutil import resolve_name
from typing import Any, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from terazi._version import __version__
from terazi.arrays import Array
from terazi.errors import InputError
from terazi.files import PathLike, display_name, open_bytes, replacing
from terazi.learners.checking import Inconsistent, require
from terazi.learners.contract import Fitted
from terazi.models.trained import Trained

FORMAT, VERSION = "terazi-model", 1
MOST_UNPACKED_BYTES = 8 * 2**30

TYPES = {
    "class_shares": "baseline:ClassShares",
    "tree": "tree.model:Tree",
    "forest": "tree.forest:Trees",
    "rule_list": "rules.model:RuleList",
    "naive_bayes": "bayes.naive:NaiveBayesModel",
    "network": "bayes.networks:NetworkModel",
    "discretised": "wrappers.discretising:Discretised",
    "neighbours": "neighbors.knn:Neighbourhood",
    "cases": "neighbors.cases:Cases",
    "linear": "neural.linear:Linear",
    "layers": "neural.network:Layers",
    "evolved": "genetic.rules:Evolved",
    "selected": "wrappers.selecting:Selected",
    "tuned": "wrappers.tuning:Tuned",
    "calibrated": "wrappers.calibrating:Calibrated",
}
_TYPE_NAMES = {f"terazi.learners.{place}": name for name, place in TYPES.items()}
_DAMAGE = (
    Inconsistent, zipfile.BadZipFile, zlib.error, lzma.LZMAError, tokenize.TokenError, ValueError,
    KeyError, EOFError, OSError, RuntimeError, MemoryError, OverflowError, SyntaxError,
)  # fmt: skip


def save(trained: Trained, path: PathLike) -> None:
    arrays: list[Array] = []
    header = {"format": FORMAT, "version": VERSION, "terazi": __version__}
    text = json.dumps(header | _encode(trained, arrays), allow_nan=False)
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        # A bare ZipInfo has a fixed date, so that one model always gives the same bytes.
        archive.writestr(zipfile.ZipInfo("model.json"), text, zipfile.ZIP_DEFLATED)
        for number, array in enumerate(arrays):
            packed = io.BytesIO()
            np.save(packed, np.ascontiguousarray(array), allow_pickle=False)
            archive.writestr(
                zipfile.ZipInfo(f"{number}.npy"), packed.getbuffer(), zipfile.ZIP_DEFLATED, 1
            )


def load(path: PathLike) -> Trained:
    name = display_name(path)
    with open_bytes(path) as stream:
        if stream.read(2) != b"PK":
            raise InputError(f"{name} is not a terazi model file. Make one with train --save.")
        try:
            with zipfile.ZipFile(stream) as archive:
                return _read(archive, name)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"{name} is damaged or is no terazi model file: {error}.") from None


def _read(archive: zipfile.ZipFile, name: str) -> Trained:
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 30} GB."
        )
    document = msgspec.json.decode(archive.read("model.json"), type=dict[str, Any])
    require(document.get("format") == FORMAT, "it names another format")
    version = msgspec.convert(document.get("version"), int)
    if version > VERSION:
        raise InputError(
            f"{name} has format version {version}, from a newer terazi. This one reads up to"
            f" version {VERSION}: upgrade terazi."
        )
    require(version > 0, "its version does not exist")
    trained: Trained = _decode(document, Trained, archive)
    trained.check()
    return trained


@cache
def _fields(kind: Any) -> dict[str, Any]:
    """The stored fields of a dataclass or named tuple, with their types; none for other types."""
    if dataclasses.is_dataclass(kind):
        return {field.name: get_type_hints(kind)[field.name] for field in dataclasses.fields(kind)}
    return get_type_hints(kind) if hasattr(kind, "_fields") else {}


def _encode(value: Any, arrays: list[Array]) -> Any:
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return f"{len(arrays) - 1}.npy"
    kind: Any = type(value)
    if fields := _fields(kind):
        tag = {}
        if isinstance(value, Fitted):
            if (place := f"{kind.__module__}:{kind.__name__}") not in _TYPE_NAMES:
                raise InputError(
                    "A scikit-learn model cannot be saved: a model file holds data, never code."
                    " Train one of terazi's own models to save."
                )
            tag = {"type": _TYPE_NAMES[place]}
        return tag | {name: _encode(getattr(value, name), arrays) for name in fields}
    if isinstance(value, list | tuple):
        return [_encode(item, arrays) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _decode(value: Any, hint: Any, archive: zipfile.ZipFile) -> Any:
    if get_origin(hint) is np.ndarray:
        array = np.load(io.BytesIO(archive.read(msgspec.convert(value, str))), allow_pickle=False)
        wanted = get_args(get_args(hint)[1])[0]
        require(
            isinstance(array, np.ndarray) and array.dtype == wanted, "an array has the wrong type"
        )
        return np.array(array, order="C")
    if get_origin(hint) is list:
        return [_decode(item, get_args(hint)[0], archive) for item in msgspec.convert(value, list)]
    if hint is Fitted or _fields(hint):
        given = msgspec.convert(value, dict[str, Any])
        if hint is Fitted:
            hint = resolve_name(f"terazi.learners.{TYPES[msgspec.convert(given['type'], str)]}")
        return hint(
            **{name: _decode(given[name], each, archive) for name, each in _fields(hint).items()}
        )
    return msgspec.convert(value, hint)
