"""A random forest."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.tree.forest import ForestModel
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import ModelRecord, Pending
from terazi.modelfile.structures import tree
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    trees: Annotated[list[tree.Record], Meta(min_length=1)]


def to_record(forest: ForestModel, writer: Writer) -> Record:
    return Record(trees=[tree.to_record(each, writer) for each in forest.trees])


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[ForestModel]:
    trees = [tree.from_record(each, schema, reader) for each in record.trees]

    def build() -> ForestModel:
        forest = ForestModel(trees=[each() for each in trees])
        require(
            all(np.isin(each.branches.n_children, (0, 2)).all() for each in forest.trees),
            gettext("A forest's split is not two-way."),
        )
        return forest

    return build
