"""A model behind a step of preparation."""

from terazi.data.schema import Schema
from terazi.learners.preparation.steps import Prepared
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import ModelRecord, Node, Pending
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    step: Node
    model: Node


def to_record(prepared: Prepared, writer: Writer) -> Record:
    return Record(step=writer.node(prepared.step), model=writer.node(prepared.model))


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Prepared]:
    # Built at once, since the model's shapes follow from the columns that the step makes.
    step = reader.step(record.step, schema)()
    model = reader.model(record.model, step.schema_after(schema))
    return lambda: Prepared(model=model(), step=step)
