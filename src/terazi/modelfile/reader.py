"""What a `from_record` is given, to ask for arrays and nested parts with.

Asking checks declared sizes and unpacks nothing. It gives a `Pending`, to be called once the whole
document has been gone through. So a file whose shapes disagree is refused before it takes memory.
"""

from dataclasses import dataclass, field, replace
from types import ModuleType

import numpy as np
from numpy.typing import DTypeLike

from terazi.compute.arrays import Array, Bools, Floats, Ints
from terazi.data.schema import Schema
from terazi.learners.contract import Fitted
from terazi.learners.preparation.steps import Step
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.modelfile import registry
from terazi.modelfile.archive import Archive
from terazi.modelfile.records import (
    BaseRecord,
    Member,
    ModelRecord,
    Node,
    Pending,
    StepRecord,
    as_record,
)
from terazi.modelfile.validation import Damaged, require

MOST_DEPTH = 32
LARGEST = 1e300
ROUNDED_ONE = 1 + 1e-9


@dataclass(frozen=True)
class Reader:
    _archive: Archive
    _depth: int = 0
    _claimed: set[Member] = field(default_factory=set)

    def array(
        self,
        member: Member,
        dtype: DTypeLike,
        *shape: int,
        low: float = -LARGEST,
        high: float = LARGEST,
        blanks: bool = False,
    ) -> Pending[Array]:
        """Of this dtype and shape, with values from `low` to `high`, and NaN only if `blanks`."""
        if member in self._claimed:  # or one member could fill the memory many times over
            raise Damaged(gettext("It refers to {member} twice.").format(member=quote(member)))
        self._claimed.add(member)
        self._archive.check_declared_size(member, np.dtype(dtype), shape)

        def unpack() -> Array:
            array = self._archive.unpack(member, np.dtype(dtype), shape)
            if not _within(array, low, high, blanks):
                message = gettext("{member} holds a value out of range.")
                raise Damaged(message.format(member=quote(member)))
            return array

        return unpack

    def floats(
        self,
        member: Member,
        *shape: int,
        low: float = -LARGEST,
        high: float = LARGEST,
        blanks: bool = False,
    ) -> Pending[Floats]:
        return self.array(member, np.float64, *shape, low=low, high=high, blanks=blanks)

    def ints(self, member: Member, *shape: int, low: float, high: float) -> Pending[Ints]:
        """Both bounds must be given, since whole numbers end up as indices."""
        return self.array(member, np.int32, *shape, low=low, high=high)

    def bools(self, member: Member, *shape: int) -> Pending[Bools]:
        return self.array(member, np.bool_, *shape)

    def probabilities(self, member: Member, *shape: int) -> Pending[Floats]:
        return self.floats(member, *shape, low=0, high=ROUNDED_ONE)

    def distributions(self, member: Member, *shape: int) -> Pending[Floats]:
        """Probabilities that sum to 1 along the last axis."""
        probabilities = self.probabilities(member, *shape)

        def unpack() -> Floats:
            array = probabilities()
            require(np.allclose(array.sum(axis=-1), 1), gettext("Probabilities do not sum to 1."))
            return array

        return unpack

    def model(self, node: Node, schema: Schema) -> Pending[Fitted]:
        """A model of any kind, for tables of this schema."""
        structure, record = self._record(node, ModelRecord)
        require(
            schema.classes or structure.Record.takes_numeric_target,
            gettext("The classes are missing."),
        )
        model: Pending[Fitted] = structure.from_record(record, schema, self._nested())
        return model

    def step(self, node: Node, schema: Schema) -> Pending[Step]:
        """A step of any kind, for tables of this schema."""
        structure, record = self._record(node, StepRecord)
        step: Pending[Step] = structure.from_record(record, schema, self._nested())
        return step

    def _record(self, node: Node, role: type[BaseRecord]) -> tuple[ModuleType, BaseRecord]:
        fields = dict(node)
        name = str(fields.pop("type", ""))
        if name not in registry.names():
            message = gettext("It has a part of the type {name}, which this terazi does not know.")
            raise Damaged(message.format(name=quote(name)))
        structure = registry.module(name)
        require(issubclass(structure.Record, role), gettext("A step and a model are mixed up."))
        return structure, as_record(fields, structure.Record)

    def _nested(self) -> "Reader":
        if self._depth >= MOST_DEPTH:
            message = gettext("Its parts are nested deeper than the limit of {limit}.")
            raise Damaged(message.format(limit=MOST_DEPTH))
        return replace(self, _depth=self._depth + 1)


def _within(array: Array, low: float, high: float, blanks: bool) -> bool:
    if not array.size:
        return True
    if blanks:
        return not ((array < low).any() or (array > high).any())
    return low <= float(array.min()) and float(array.max()) <= high  # a NaN fails both
