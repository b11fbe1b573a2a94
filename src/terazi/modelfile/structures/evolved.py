"""A model that a genetic search found."""

from terazi.data.schema import Schema
from terazi.learners.genetic.rules import Evolved
from terazi.modelfile.parts.series import Series
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import ModelRecord, Node, Pending
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    model: Node
    history: Series


def to_record(evolved: Evolved, writer: Writer) -> Record:
    return Record(model=writer.node(evolved.model), history=Series.write(evolved.history, writer))


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Evolved]:
    model = reader.model(record.model, schema)
    history = record.history.read(reader)
    return lambda: Evolved(model=model(), history=history())
