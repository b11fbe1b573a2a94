"""An ensemble, whose members are models of any kind."""

from terazi.data.schema import Schema
from terazi.learners.ensemble.model import EnsembleModel
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Member, ModelRecord, Node, Pending
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    members: dict[str, Node]
    weights: Member


def to_record(ensemble: EnsembleModel, writer: Writer) -> Record:
    members = {name: writer.node(member) for name, member in ensemble.members.items()}
    return Record(members=members, weights=writer.array(ensemble.weights))


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[EnsembleModel]:
    members = {name: reader.model(node, schema) for name, node in record.members.items()}
    weights = reader.distributions(record.weights, len(members))
    return lambda: EnsembleModel({name: build() for name, build in members.items()}, weights())
