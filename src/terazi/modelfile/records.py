"""What the records that define the document have in common."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
import numpy as np

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.modelfile.validation import Damaged

T = TypeVar("T")

Member = str
"""The name of an array in the archive."""

Node = dict[str, Any]
"""A JSON object. That of a model or a step has a `type`, which names its record."""

Pending = Callable[[], T]
"""A part whose declared sizes were found right. Calling it unpacks, checks and builds it."""

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
PositiveCount = Annotated[int, msgspec.Meta(ge=1, lt=2**31)]


class BaseRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An unknown field is refused, since to skip it might be to predict something else."""


class ModelRecord(BaseRecord, frozen=True):
    takes_numeric_target: ClassVar[bool] = False


class StepRecord(BaseRecord, frozen=True):
    pass


def as_record(node: Node, record_type: type[T]) -> T:
    try:
        return msgspec.convert(node, record_type)
    except msgspec.ValidationError as error:
        message = gettext("A field of its document is wrong: {error}.")
        raise Damaged(message.format(error=error)) from None


def as_node(record: BaseRecord) -> Node:
    """Refuses a record past the limits on its fields, which could not be loaded again."""
    node: Node = msgspec.to_builtins(record, enc_hook=np.generic.item)
    try:
        msgspec.convert(node, type(record))
    except msgspec.ValidationError as error:
        message = gettext("This model is past a limit of the model file: {error}.")
        raise InputError(message.format(error=error)) from None
    return node
