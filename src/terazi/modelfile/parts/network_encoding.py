"""What a network adds to the encoding that it shares with linear models."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import MISSING
from terazi.data.schema import Schema
from terazi.learners.neural.network_encoding import NetworkEncoding
from terazi.learners.neural.ramps import Ramps
from terazi.messages.translation import gettext
from terazi.modelfile.parts import encoding
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer

MOST_RAMPS = 10_000


class RampsRecord(BaseRecord, frozen=True):
    """`points` holds the ramps' lows, their centres and their highs."""

    count: Annotated[int, Meta(ge=1, le=MOST_RAMPS)]
    columns: Member
    points: Member


class Record(BaseRecord, frozen=True):
    clips_smoothly: bool = False
    ramps: RampsRecord | None = None
    common_codes: list[list[Annotated[int, Meta(ge=MISSING)]]] | None = None

    def n_inputs(self, basic: encoding.Record, schema: Schema) -> int:
        n_flags = basic.n_flags(schema)
        if self.common_codes is not None:
            n_flags += sum(map(len, self.common_codes)) - sum(schema.level_counts)
        return len(schema.numeric) + (self.ramps.count if self.ramps else 0) + n_flags


def to_record(inputs: NetworkEncoding, writer: Writer) -> Record:
    return Record(
        clips_smoothly=inputs.clips_smoothly,
        ramps=_ramps_to_record(inputs.ramps, writer) if len(inputs.ramps) else None,
        common_codes=inputs.common_codes,
    )


def from_record(
    record: Record, basic_record: encoding.Record, schema: Schema, reader: Reader
) -> Pending[NetworkEncoding]:
    common = record.common_codes
    require(
        common is None or _are_codes(common, schema),
        gettext("The levels with flags are not those of the columns."),
    )
    basic = encoding.from_record(basic_record, schema, reader)
    ramps = _ramps_from_record(record.ramps, schema, reader)
    return lambda: NetworkEncoding(basic(), record.clips_smoothly, ramps(), common)


def _are_codes(common: list[list[int]], schema: Schema) -> bool:
    return len(common) == len(schema.nominal) and all(
        codes == sorted(set(codes)) and max(codes, default=MISSING) < count
        for codes, count in zip(common, schema.level_counts, strict=True)
    )


def _ramps_to_record(ramps: Ramps, writer: Writer) -> RampsRecord:
    points = np.array([ramps.lows, ramps.centres, ramps.highs])
    return RampsRecord(len(ramps), writer.array(ramps.columns), writer.array(points))


def _ramps_from_record(
    record: RampsRecord | None, schema: Schema, reader: Reader
) -> Pending[Ramps]:
    if record is None:
        return lambda: Ramps.fit([], 0)
    columns = reader.ints(record.columns, record.count, low=0, high=len(schema.numeric) - 1)
    points = reader.floats(record.points, 3, record.count)

    def build() -> Ramps:
        lows, centres, highs = points()
        in_order = (lows < highs) & (lows <= centres) & (centres <= highs)
        require(in_order.all(), gettext("A column's bounds are out of order."))
        return Ramps(columns(), lows, highs, centres)

    return build
