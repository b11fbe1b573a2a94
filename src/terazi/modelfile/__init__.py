"""The model file: a zip of model.json and .npy arrays. docs/reference/model-file.md specifies it.

Loading is: unzip, upgrade the document one version at a time, validate, build.
"""

import msgspec

from terazi.io.files import PathLike, display_name, open_bytes
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.modelfile import document, upgrades
from terazi.modelfile.archive import SIGNATURE, Archive, write_archive
from terazi.modelfile.document import FORMAT, VERSION
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Node, as_node, as_record
from terazi.modelfile.validation import Damaged, require
from terazi.modelfile.writer import Writer
from terazi.models.trained import TrainedModel

__all__ = ["VERSION", "load", "save"]


class _Header(msgspec.Struct):
    """What the documents of all versions share."""

    format: str
    version: int


def save(trained: TrainedModel, path: PathLike) -> None:
    writer = Writer()
    write_archive(path, as_node(document.to_record(trained, writer)), writer.arrays)


def load(path: PathLike) -> TrainedModel:
    name = display_name(path)
    with open_bytes(path) as stream:
        if stream.read(len(SIGNATURE)) != SIGNATURE:
            message = gettext("{file} is not a terazi model file. Make one with train --save.")
            raise InputError(message.format(file=name))
        try:
            archive = Archive(stream)
            record = as_record(_current_document(archive, name), document.Record)
            build = document.from_record(record, Reader(archive))
            return build()
        except Damaged as damage:
            message = gettext("{file} is damaged or is no terazi model file.")
            raise InputError(sentences(message.format(file=name), str(damage))) from None


def _current_document(archive: Archive, name: str) -> Node:
    stored = archive.document()
    header = as_record(stored, _Header)
    require(header.format == FORMAT, gettext("It names another format."))
    require(header.version > 0, gettext("Its version does not exist."))
    if header.version > VERSION:
        message = gettext(
            "{file} has format version {version}, from a newer terazi. This one reads up to"
            " version {newest}: upgrade terazi."
        )
        raise InputError(message.format(file=name, version=header.version, newest=VERSION))
    for version in range(header.version, VERSION):
        stored = upgrades.upgrade(stored, version, archive.declared_shape)
    return stored
