"""The training rows that a model keeps."""

from terazi.compute.arrays import MISSING, Floats, Ints
from terazi.data.schema import Schema
from terazi.messages.translation import gettext
from terazi.modelfile.reader import LARGEST, Reader
from terazi.modelfile.records import BaseRecord, Member, Pending, PositiveCount
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(BaseRecord, frozen=True):
    n_rows: PositiveCount
    numbers: Member
    codes: Member
    weights: Member


def to_record(numbers: Floats, codes: Ints, weights: Floats, writer: Writer) -> Record:
    return Record(
        n_rows=len(weights),
        numbers=writer.array(numbers),
        codes=writer.array(codes),
        weights=writer.array(weights),
    )


def from_record(
    record: Record, schema: Schema, reader: Reader
) -> Pending[tuple[Floats, Ints, Floats]]:
    """The numbers, the codes and the weights."""
    n_rows = record.n_rows
    numbers = reader.floats(
        record.numbers, len(schema.numeric), n_rows, low=-1e100, high=1e100, blanks=True
    )
    codes = reader.ints(record.codes, len(schema.nominal), n_rows, low=MISSING, high=LARGEST)
    weights = reader.floats(record.weights, n_rows, low=1e-300)

    def build() -> tuple[Floats, Ints, Floats]:
        levels = codes()
        require(
            (levels.max(axis=1) < schema.level_counts).all(),
            gettext("A stored row has a level that does not exist."),
        )
        return numbers(), levels, weights()

    return build
