"""The step that derives statistics for columns of many levels."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.preparation.level_statistics import LevelStatistics, Lookup
from terazi.messages.translation import gettext
from terazi.modelfile.parts.scored_classes import read_classes
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, Pending, PositiveCount, StepRecord
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class LookupRecord(BaseRecord, frozen=True):
    column: str
    classes: list[int]
    n_keys: PositiveCount
    keys: Member
    statistics: Member


class Record(StepRecord, frozen=True):
    lookups: Annotated[list[LookupRecord], Meta(min_length=1)]


def to_record(step: LevelStatistics, writer: Writer) -> Record:
    lookups = [
        LookupRecord(
            column=lookup.column,
            classes=lookup.classes.tolist(),
            n_keys=len(lookup.keys),
            keys=writer.array(lookup.keys),
            statistics=writer.array(lookup.statistics),
        )
        for lookup in step.lookups
    ]
    return Record(lookups=lookups)


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[LevelStatistics]:
    require(
        {each.column for each in record.lookups} <= {column.name for column in schema.features},
        gettext("It has statistics for a column that does not exist."),
    )
    lookups = [_lookup(each, schema, reader) for each in record.lookups]
    return lambda: LevelStatistics(lookups=[each() for each in lookups])


def _lookup(record: LookupRecord, schema: Schema, reader: Reader) -> Pending[Lookup]:
    classes = read_classes(record.classes, schema)
    keys = reader.floats(record.keys, record.n_keys)
    statistics = reader.floats(
        record.statistics, record.n_keys, len(classes) + 1, low=-1e50, high=1e50
    )

    def build() -> Lookup:
        lookup = Lookup(record.column, classes, keys(), statistics())
        require((np.diff(lookup.keys) > 0).all(), gettext("Levels are out of order."))
        return lookup

    return build
