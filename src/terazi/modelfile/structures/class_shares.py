"""The baseline."""

from terazi.data.schema import Schema
from terazi.learners.baseline import ClassShares
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Member, ModelRecord, Pending
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    prior: Member


def to_record(model: ClassShares, writer: Writer) -> Record:
    return Record(prior=writer.array(model.prior))


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[ClassShares]:
    prior = reader.distributions(record.prior, len(schema.classes))
    return lambda: ClassShares(prior=prior())
