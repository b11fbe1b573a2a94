"""The bins of a boosted model's features."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import offsets
from terazi.data.schema import Schema
from terazi.learners.boosting.binning import MOST_BINS, Binning
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(BaseRecord, frozen=True):
    """The numeric columns' `cuts` end to end, and the nominal columns' `level_bins` likewise."""

    n_cuts: list[Annotated[int, Meta(ge=0, lt=MOST_BINS)]]
    cuts: Member
    level_bins: Member


def to_record(binning: Binning, writer: Writer) -> Record:
    return Record(
        n_cuts=[len(cuts) for cuts in binning.cuts],
        cuts=writer.array(np.concatenate([np.empty(0), *binning.cuts])),
        level_bins=writer.array(np.concatenate([np.empty(0, np.uint8), *binning.level_bins])),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Binning]:
    require(len(record.n_cuts) == len(schema.numeric), gettext("A numeric column has no bins."))
    cuts = reader.floats(record.cuts, sum(record.n_cuts))
    level_bins = reader.array(record.level_bins, np.uint8, sum(schema.level_counts))

    def build() -> Binning:
        binning = Binning(
            np.split(cuts(), offsets(record.n_cuts)[1:])[:-1],
            np.split(level_bins(), offsets(schema.level_counts)[1:])[:-1],
        )
        in_order = all((np.diff(each) > 0).all() for each in binning.cuts)
        require(in_order, gettext("Cut points are out of order."))
        return binning

    return build
