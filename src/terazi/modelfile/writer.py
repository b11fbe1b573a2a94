"""What a `to_record` is given, to store arrays and nested parts with."""

from terazi.compute.arrays import Array
from terazi.learners.contract import Fitted
from terazi.learners.preparation.steps import Step
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.modelfile import registry
from terazi.modelfile.records import Member, Node, as_node


class Writer:
    def __init__(self) -> None:
        self.arrays: dict[Member, Array] = {}

    def array(self, array: Array) -> Member:
        member = f"{len(self.arrays)}.npy"
        self.arrays[member] = array
        return member

    def node(self, part: Fitted | Step) -> Node:
        """A model or a step of any kind."""
        if part.structure == "foreign":
            raise InputError(
                gettext(
                    "A scikit-learn model cannot be saved: a model file holds data, never code."
                    " Train one of terazi's own models to save."
                )
            )
        record = registry.module(part.structure).to_record(part, self)
        return {"type": part.structure} | as_node(record)
