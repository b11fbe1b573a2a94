"""How probabilities become decisions."""

from typing import Annotated, Literal

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.messages.translation import gettext
from terazi.metrics.policy import DecisionPolicy, ThresholdTarget
from terazi.metrics.row_costs import RowCosts
from terazi.modelfile.reader import ROUNDED_ONE, Reader
from terazi.modelfile.records import BaseRecord, Count, Member, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer
from terazi.options.decisions import LARGEST_COST


class TargetRecord(BaseRecord, frozen=True):
    metric: Literal["recall", "precision"]
    value: Annotated[float, Meta(ge=0, le=1)]


class RowCostsRecord(BaseRecord, frozen=True):
    factors: Member
    means: Member
    largest: Member


class Record(BaseRecord, frozen=True):
    costs: Member
    positive: Count | None
    threshold: Annotated[float, Meta(ge=0, le=ROUNDED_ONE)] | None
    target: TargetRecord | None
    class_weights: Member | None
    row_costs: RowCostsRecord | None = None
    referral_cost: Annotated[float, Meta(ge=0, le=LARGEST_COST)] | None = None
    prior: Member | None = None


def to_record(policy: DecisionPolicy, writer: Writer) -> Record:
    target, weights = policy.target, policy.class_weights
    return Record(
        costs=writer.array(policy.costs),
        positive=policy.positive,
        threshold=policy.threshold,
        target=None if target is None else TargetRecord(target.metric, target.value),
        class_weights=None if weights is None else writer.array(weights),
        row_costs=None if policy.row_costs is None else _row_costs_record(policy.row_costs, writer),
        referral_cost=policy.referral_cost,
        prior=None if policy.prior is None else writer.array(policy.prior),
    )


def _row_costs_record(row_costs: RowCosts, writer: Writer) -> RowCostsRecord:
    arrays = (row_costs.factors, row_costs.means, row_costs.largest)
    return RowCostsRecord(*map(writer.array, arrays))


def _row_costs(record: RowCostsRecord, schema: Schema, reader: Reader) -> Pending[RowCosts]:
    n_amounts, n_classes = len(schema.amounts), len(schema.classes)
    factors = reader.floats(
        record.factors, n_amounts, n_classes, n_classes, low=-LARGEST_COST, high=LARGEST_COST
    )
    means = reader.floats(record.means, n_amounts, low=0)
    largest = reader.floats(record.largest, n_amounts, low=0)
    return lambda: RowCosts(schema.amounts, factors(), means(), largest())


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
    require(
        (record.row_costs is None) == (not schema.amounts),
        gettext("The amounts and their costs do not match."),
    )
    require(
        record.referral_cost is None or (n_classes > 0 and record.threshold is None),
        gettext("A referral needs classes, and no threshold."),
    )
    require(
        record.prior is None or (n_classes > 0 and record.class_weights is not None),
        gettext("A prior needs the classes' weights in training."),
    )
    costs = reader.floats(record.costs, n_classes, n_classes, low=-LARGEST_COST, high=LARGEST_COST)
    row_costs = None if record.row_costs is None else _row_costs(record.row_costs, schema, reader)
    prior = None if record.prior is None else reader.distributions(record.prior, n_classes)
    weights = None
    if record.class_weights is not None:
        weights = reader.floats(record.class_weights, n_classes, low=0)
    return lambda: DecisionPolicy(
        costs=costs(),
        positive=record.positive,
        threshold=record.threshold,
        target=None if target is None else ThresholdTarget(target.metric, target.value),
        class_weights=None if weights is None else weights(),
        row_costs=None if row_costs is None else row_costs(),
        referral_cost=record.referral_cost,
        prior=None if prior is None else prior(),
    )
