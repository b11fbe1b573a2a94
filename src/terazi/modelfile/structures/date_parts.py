"""The step that derives the parts of dates and the gaps between them."""

from itertools import chain
from typing import Annotated

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.preparation.date_parts import MOST_GAPS, DateParts, Part
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Pending, StepRecord
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(StepRecord, frozen=True):
    parts: list[tuple[str, Annotated[list[Part], Meta(max_length=4)]]]
    gaps: Annotated[list[tuple[str, str]], Meta(max_length=MOST_GAPS)]


def to_record(step: DateParts, writer: Writer) -> Record:
    return Record(parts=list(step.parts.items()), gaps=step.gaps)


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[DateParts]:
    parts = dict(record.parts)
    require(
        {*parts, *chain(*record.gaps)}
        <= {column.name for column in schema.numeric if column.kind == "date"},
        gettext("It refers to a date column that does not exist."),
    )
    return lambda: DateParts(parts=parts, gaps=record.gaps)
