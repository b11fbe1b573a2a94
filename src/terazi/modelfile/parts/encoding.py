"""Columns as the inputs of a linear model or a neural network."""

from terazi.data.schema import Schema
from terazi.learners.neural.encoding import Encoding
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Count, Member, Pending
from terazi.modelfile.validation import require, require_numeric_columns
from terazi.modelfile.writer import Writer


class Record(BaseRecord, frozen=True):
    means: Member
    scales: Member
    with_blanks: list[Count]
    bounds: Member | None = None

    def n_flags(self, schema: Schema) -> int:
        return sum(count + 1 for count in schema.level_counts) + 2 * len(self.with_blanks)


def to_record(encoding: Encoding, writer: Writer) -> Record:
    return Record(
        means=writer.array(encoding.means),
        scales=writer.array(encoding.scales),
        with_blanks=encoding.with_blanks,
        bounds=None if encoding.bounds is None else writer.array(encoding.bounds),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Encoding]:
    n_numeric = len(schema.numeric)
    require_numeric_columns(record.with_blanks, schema)
    means = reader.floats(record.means, n_numeric, low=-1e100, high=1e100)
    scales = reader.floats(record.scales, n_numeric, low=0, high=1e200)
    bounds = None if record.bounds is None else reader.floats(record.bounds, 2, n_numeric)

    def build() -> Encoding:
        encoding = Encoding(means(), scales(), record.with_blanks, bounds() if bounds else None)
        if encoding.bounds is not None:
            least, greatest = encoding.bounds
            require((least <= greatest).all(), gettext("A column's bounds are out of order."))
        return encoding

    return build
