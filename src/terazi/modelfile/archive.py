"""The zip archive. No member is unpacked beyond the size that is expected of it."""

import io
import json
import math
import tokenize
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import IO, Any, NamedTuple

import msgspec
import numpy as np

from terazi.compute.arrays import Array
from terazi.io.files import PathLike, replacing
from terazi.messages.errors import InputError, first_line
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.modelfile.records import Member, Node
from terazi.modelfile.validation import Damaged, require

SIGNATURE = b"PK"
DOCUMENT = "model.json"
MOST_UNPACKED_BYTES = 8 * 2**30
MOST_DOCUMENT_BYTES = 128 * 2**20
MOST_HEADER_BYTES = 1024
CHUNK_BYTES = 2**20

Shape = tuple[int, ...]


class _Header(NamedTuple):
    shape: Shape
    fortran_order: bool
    dtype: np.dtype[Any]


# What zipfile, msgspec and NumPy's header parser raise on bytes that they cannot read.
_READING_ERRORS = (
    zipfile.BadZipFile, zlib.error, tokenize.TokenError, ValueError, TypeError, LookupError,
    EOFError, OSError, RuntimeError, MemoryError, OverflowError, SyntaxError,
)  # fmt: skip


def write_archive(path: PathLike, document: Node, arrays: Mapping[Member, Array]) -> None:
    text = json.dumps(document, allow_nan=False)
    size = len(text) + sum(array.nbytes + MOST_HEADER_BYTES for array in arrays.values())
    if len(text) > MOST_DOCUMENT_BYTES or size > MOST_UNPACKED_BYTES:
        message = gettext(
            "This model is too large to save. A model file holds up to {total} GB, and up to"
            " {document} MB of names and words."
        )
        raise InputError(
            message.format(total=MOST_UNPACKED_BYTES >> 30, document=MOST_DOCUMENT_BYTES >> 20)
        )
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        # A bare ZipInfo has a fixed date, so that one model always gives the same bytes.
        archive.writestr(zipfile.ZipInfo(DOCUMENT), text, zipfile.ZIP_DEFLATED)
        for member, array in arrays.items():
            packed = io.BytesIO()
            np.save(packed, np.ascontiguousarray(array), allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(member), packed.getbuffer(), zipfile.ZIP_DEFLATED, 1)


class Archive:
    """A model file that is open for reading."""

    def __init__(self, stream: IO[bytes]) -> None:
        with _reading():
            self._zip = zipfile.ZipFile(stream)
        if sum(entry.file_size for entry in self._zip.infolist()) > MOST_UNPACKED_BYTES:
            message = gettext("It unpacks to more than the limit of {limit} GB.")
            raise Damaged(message.format(limit=MOST_UNPACKED_BYTES >> 30))

    def document(self) -> Node:
        entry = self._entry(DOCUMENT)
        if entry.file_size > MOST_DOCUMENT_BYTES:
            message = gettext("Its document is larger than the limit of {limit} MB.")
            raise Damaged(message.format(limit=MOST_DOCUMENT_BYTES >> 20))
        with _reading(), self._zip.open(entry) as stream:
            # Without a size, read() unpacks all that is there, whatever the entry declares.
            return msgspec.json.decode(stream.read(entry.file_size), type=Node)

    def declared_shape(self, member: Member) -> Shape:
        """From the array's header alone."""
        with _reading(), self._zip.open(self._entry(member)) as stream:
            return _header(stream).shape

    def check_declared_size(self, member: Member, dtype: np.dtype[Any], shape: Shape) -> None:
        """From the archive's directory alone."""
        declared, expected = self._entry(member).file_size, dtype.itemsize * math.prod(shape)
        if not expected < declared <= expected + MOST_HEADER_BYTES:
            message = gettext(
                "The declared size of {member} in bytes, {size:,}, does not fit the shape {shape}."
            )
            raise Damaged(message.format(member=quote(member), size=declared, shape=shape))

    def unpack(self, member: Member, dtype: np.dtype[Any], shape: Shape) -> Array:
        entry = self._entry(member)
        with _reading(), self._zip.open(entry) as stream:
            header = _header(stream)
            size = stream.tell() + dtype.itemsize * math.prod(shape)
            if (
                header != _Header(shape, fortran_order=False, dtype=dtype)
                or size != entry.file_size
            ):
                message = gettext("{member} is not an array of {dtype} with the shape {shape}.")
                raise Damaged(message.format(member=quote(member), dtype=dtype, shape=shape))
            array = np.empty(shape, dtype)
            content = array.reshape(-1).view(np.uint8).data
            for start in range(0, len(content), CHUNK_BYTES):
                content[start : start + CHUNK_BYTES] = stream.read(CHUNK_BYTES)
            return array

    def _entry(self, member: Member) -> zipfile.ZipInfo:
        try:
            entry = self._zip.getinfo(member)
        except KeyError:
            message = gettext("It has no member {member}.")
            raise Damaged(message.format(member=quote(member))) from None
        # zipfile unpacks the other methods with no bound on their size.
        require(
            entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED),
            gettext("A member is packed by another method than deflate."),
        )
        return entry


def _header(stream: IO[bytes]) -> _Header:
    # Later versions of .npy can declare a header of gigabytes.
    require(np.lib.format.read_magic(stream) == (1, 0), gettext("An array is not in .npy 1.0."))
    length = stream.read(2)
    return _parsed_header(length + stream.read(int.from_bytes(length, "little")))


@lru_cache(maxsize=1024)
def _parsed_header(header: bytes) -> _Header:
    """Cached, since parsing is slow and a forest's many small arrays share few headers."""
    return _Header(*np.lib.format.read_array_header_1_0(io.BytesIO(header), MOST_HEADER_BYTES))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except _READING_ERRORS as error:
        reason = first_line(error).rstrip(".") or type(error).__name__
        raise Damaged(gettext("Reading it failed: {reason}.").format(reason=reason)) from None
