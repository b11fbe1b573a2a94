"""The step that keeps some of the columns."""

from terazi.data.schema import Schema
from terazi.learners.preparation.feature_selection import ColumnSelection
from terazi.messages.translation import gettext
from terazi.modelfile.parts.series import Series
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Pending, StepRecord
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(StepRecord, frozen=True):
    columns: list[str]
    history: Series


def to_record(selection: ColumnSelection, writer: Writer) -> Record:
    return Record(columns=selection.columns, history=Series.write(selection.history, writer))


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[ColumnSelection]:
    require(
        set(record.columns) <= {column.name for column in schema.used},
        gettext("A selected column does not exist."),
    )
    history = record.history.read(reader)
    return lambda: ColumnSelection(columns=record.columns, history=history())
