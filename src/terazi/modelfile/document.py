"""The whole of model.json, and its mapping to and from a trained model."""

from terazi._version import __version__
from terazi.modelfile.parts import policy, promise, reading, weighting
from terazi.modelfile.parts.policy import Record as PolicyRecord
from terazi.modelfile.parts.promise import Record as PromiseRecord
from terazi.modelfile.parts.reading import Record as ReadingRecord
from terazi.modelfile.parts.weighting import Record as WeightingRecord
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Node, Pending
from terazi.modelfile.writer import Writer
from terazi.models.trained import TrainedModel

FORMAT, VERSION = "terazi-model", 2


class Record(BaseRecord, frozen=True):
    format: str
    version: int
    terazi: str
    kind: str
    name: str
    rows: int
    weighting: WeightingRecord | None
    reading: ReadingRecord
    learner: Node
    policy: PolicyRecord
    promise: PromiseRecord


def to_record(trained: TrainedModel, writer: Writer) -> Record:
    return Record(
        format=FORMAT,
        version=VERSION,
        terazi=__version__,
        kind=trained.kind,
        name=trained.name,
        rows=trained.rows,
        weighting=weighting.to_record(trained.weighting),
        reading=reading.to_record(trained.schema),
        learner=writer.node(trained.fitted),
        policy=policy.to_record(trained.policy, writer),
        promise=promise.to_record(trained.profile, trained.promise, writer),
    )


def from_record(record: Record, reader: Reader) -> Pending[TrainedModel]:
    schema = reading.from_record(record.reading)
    decision_policy = policy.from_record(record.policy, schema, reader)
    profile = promise.profile_from_record(record.promise, schema, reader)
    fitted = reader.model(record.learner, schema)
    return lambda: TrainedModel(
        kind=record.kind,
        name=record.name,
        rows=record.rows,
        weighting=weighting.from_record(record.weighting),
        schema=schema,
        fitted=fitted(),
        policy=decision_policy(),
        profile=profile(),
        promise=promise.promise_from_record(record.promise),
    )
