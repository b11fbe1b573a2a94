"""An ordered list of rules."""

from typing import Annotated

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.conditions import Condition
from terazi.learners.rules.model import RuleList
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Count, Member, ModelRecord, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class ConditionRecord(BaseRecord, frozen=True):
    feature: Count
    above: float | None
    up_to: float | None
    levels: tuple[Count, ...] | None


class Record(ModelRecord, frozen=True):
    premises: list[Annotated[list[ConditionRecord], Meta(min_length=1)]]
    counts: Member
    class_shares: Member


def to_record(rules: RuleList, writer: Writer) -> Record:
    return Record(
        premises=[
            [ConditionRecord(each.feature, each.above, each.up_to, each.levels) for each in premise]
            for premise in rules.premises
        ],
        counts=writer.array(rules.counts),
        class_shares=writer.array(rules.class_shares),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[RuleList]:
    premises = [tuple(_condition(each, schema) for each in premise) for premise in record.premises]
    shape = len(premises) + 1, len(schema.classes)
    counts = reader.floats(record.counts, *shape, low=0)
    class_shares = reader.distributions(record.class_shares, *shape)

    def build() -> RuleList:
        rules = RuleList(premises=premises, counts=counts(), class_shares=class_shares())
        require(rules.counts.any(), gettext("The rules cover no rows."))
        return rules

    return build


def _condition(record: ConditionRecord, schema: Schema) -> Condition:
    require(record.feature < len(schema.features), gettext("A condition names no column."))
    column = schema.features[record.feature]
    require(
        (record.levels is None) == (column.kind != "nominal"),
        gettext("A condition does not fit its column."),
    )
    require(
        (record.above, record.up_to, record.levels) != (None, None, None),
        gettext("A condition is empty."),
    )
    require(
        all(level < len(column.levels) for level in record.levels or ()),
        gettext("A condition names a level that does not exist."),
    )
    return Condition(
        feature=record.feature, above=record.above, up_to=record.up_to, levels=record.levels
    )
