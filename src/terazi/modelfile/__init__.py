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
from terazi.compute.arrays import Array, Floats
from terazi.io.files import PathLike, display_name, open_bytes, replacing
from terazi.learners.contract import Fitted
from terazi.learners.preparation.steps import Step
from terazi.learners.validation import Inconsistent, require
from terazi.messages.errors import InputError
from terazi.models.trained import TrainedModel

FORMAT, VERSION = "terazi-model", 2
MOST_UNPACKED_BYTES = 8 * 2**30

TYPES = {
    "class_shares": "baseline:ClassShares",
    "tree": "tree.model:Tree",
    "forest": "tree.forest:ForestModel",
    "rule_list": "rules.model:RuleList",
    "naive_bayes": "bayes.naive:NaiveBayesModel",
    "network": "bayes.networks:NetworkModel",
    "prepared": "preparation.steps:Prepared",
    "bands": "preparation.discretisation:Bands",
    "neighbours": "neighbors.knn:NeighboursModel",
    "cases": "neighbors.cases:Cases",
    "linear": "neural.linear:LinearModel",
    "layers": "neural.network:NeuralNetModel",
    "evolved": "genetic.rules:Evolved",
    "selection": "preparation.feature_selection:ColumnSelection",
    "tuned": "wrappers.tuning:Tuned",
    "calibrated": "wrappers.calibration:Calibrated",
}
_TYPE_NAMES = {f"terazi.learners.{place}": name for name, place in TYPES.items()}
_DAMAGE = (
    Inconsistent, TypeError,
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, tokenize.TokenError, ValueError,
    KeyError, EOFError, OSError, RuntimeError, MemoryError, OverflowError, SyntaxError,
)  # fmt: skip


def save(trained: TrainedModel, path: PathLike) -> None:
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


def load(path: PathLike) -> TrainedModel:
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


def _read(archive: zipfile.ZipFile, name: str) -> TrainedModel:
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
    trained: TrainedModel = _decode(
        document if version > 1 else _upgraded(document), TrainedModel, archive
    )
    trained.check()
    return trained


def _upgraded(old: dict[str, Any]) -> dict[str, Any]:
    def fitted(node: dict[str, Any]) -> dict[str, Any]:
        node = node | ({"model": fitted(node["model"])} if "model" in node else {})
        if step := {"discretised": "bands", "selected": "selection"}.get(node["type"]):
            return {"type": "prepared", "model": node["model"], "step": node | {"type": step}}
        return node | {"class_shares": node.get("chances")}

    settled = {"threshold": old["threshold"], "class_weights": old["rule"]["commonness"]}
    return old | {"policy": old["stakes"] | settled, "fitted": fitted(old["model"])}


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
        if isinstance(value, Fitted | Step):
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
    if hint == Floats | None and value is not None:
        hint = Floats
    if get_origin(hint) is np.ndarray:
        array = np.load(io.BytesIO(archive.read(msgspec.convert(value, str))), allow_pickle=False)
        wanted = get_args(get_args(hint)[1])[0]
        require(
            isinstance(array, np.ndarray) and array.dtype == wanted, "an array has the wrong type"
        )
        return np.array(array, order="C")
    if get_origin(hint) is list:
        return [_decode(item, get_args(hint)[0], archive) for item in msgspec.convert(value, list)]
    if hint in (Fitted, Step) or _fields(hint):
        given = msgspec.convert(value, dict[str, Any])
        if hint in (Fitted, Step):
            hint = resolve_name(f"terazi.learners.{TYPES[msgspec.convert(given['type'], str)]}")
        return hint(
            **{
                name: _decode(given[name], each, archive)
                for name, each in _fields(hint).items()
                if name in given
            }
        )
    return msgspec.convert(value, hint)
