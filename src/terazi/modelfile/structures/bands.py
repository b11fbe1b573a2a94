"""The step that cuts numeric columns into bands."""

import numpy as np

from terazi.data.schema import Schema
from terazi.learners.preparation.discretisation import Bands
from terazi.messages.translation import gettext
from terazi.modelfile.parts.series import Cuts
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Pending, StepRecord
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(StepRecord, frozen=True):
    cuts: dict[str, Cuts]


def to_record(bands: Bands, writer: Writer) -> Record:
    pairs = zip(bands.columns, bands.cuts, strict=True)
    return Record(cuts={name: Cuts.write(points, writer) for name, points in pairs})


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Bands]:
    require(
        record.cuts.keys() <= {column.name for column in schema.numeric},
        gettext("It refers to a numeric column that does not exist."),
    )
    cuts = [each.read(reader) for each in record.cuts.values()]

    def build() -> Bands:
        bands = Bands(columns=list(record.cuts), cuts=[each() for each in cuts])
        require(
            all((np.diff(points) > 0).all() for points in bands.cuts),
            gettext("Cut points are out of order."),
        )
        return bands

    return build
