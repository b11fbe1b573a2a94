"""How probabilities become decisions."""

from typing import Annotated, Literal

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.messages.translation import gettext
from terazi.metrics.policy import DecisionPolicy, ThresholdTarget
from terazi.modelfile.reader import ROUNDED_ONE, Reader
from terazi.modelfile.records import BaseRecord, Count, Member, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class TargetRecord(BaseRecord, frozen=True):
    metric: Literal["recall", "precision"]
    value: Annotated[float, Meta(ge=0, le=1)]


class Record(BaseRecord, frozen=True):
    costs: Member
    positive: Count | None
    threshold: Annotated[float, Meta(ge=0, le=ROUNDED_ONE)] | None
    target: TargetRecord | None
    class_weights: Member | None


def to_record(policy: DecisionPolicy, writer: Writer) -> Record:
    target, weights = policy.target, policy.class_weights
    return Record(
        costs=writer.array(policy.costs),
        positive=policy.positive,
        threshold=policy.threshold,
        target=None if target is None else TargetRecord(target.metric, target.value),
        class_weights=None if weights is None else writer.array(weights),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[DecisionPolicy]:
    n_classes, target = len(schema.classes), record.target
    require(
        record.positive is None or record.positive < n_classes,
        gettext("The positive class does not exist."),
    )
    require(
        record.threshold is None or (n_classes == 2 and record.positive is not None),
        gettext("A threshold needs two classes, one of them positive."),
    )
    require(
        target is None or record.threshold is not None,
        gettext("A target for recall or precision has no threshold."),
    )
    costs = reader.floats(record.costs, n_classes, n_classes, low=-1e100, high=1e100)
    weights = None
    if record.class_weights is not None:
        weights = reader.floats(record.class_weights, n_classes, low=0)
    return lambda: DecisionPolicy(
        costs=costs(),
        positive=record.positive,
        threshold=record.threshold,
        target=None if target is None else ThresholdTarget(target.metric, target.value),
        class_weights=None if weights is None else weights(),
    )
