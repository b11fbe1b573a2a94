"""A model whose probabilities are calibrated."""

from typing import Annotated, Literal

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.wrappers.calibration import Calibrated
from terazi.messages.translation import gettext
from terazi.modelfile.parts.series import MOST_POINTS
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, ModelRecord, Node, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class MapRecord(BaseRecord, frozen=True):
    """A sigmoid has no knots."""

    n_knots: Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None
    values: Member

    @property
    def shape(self) -> tuple[int, ...]:
        return (2,) if self.n_knots is None else (2, self.n_knots)


class Record(ModelRecord, frozen=True):
    model: Node
    method: Literal["sigmoid", "isotonic"]
    maps: list[MapRecord]
    prior: Member


def to_record(calibrated: Calibrated, writer: Writer) -> Record:
    is_isotonic = calibrated.method == "isotonic"
    return Record(
        model=writer.node(calibrated.model),
        method=calibrated.method,
        maps=[
            MapRecord(values.shape[1] if is_isotonic else None, writer.array(values))
            for values in calibrated.maps
        ],
        prior=writer.array(calibrated.prior),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Calibrated]:
    require(len(record.maps) == len(schema.classes), gettext("A class has no calibration."))
    require(
        all((each.n_knots is None) == (record.method == "sigmoid") for each in record.maps),
        gettext("A calibration does not fit its method."),
    )
    model = reader.model(record.model, schema)
    maps = [reader.floats(each.values, *each.shape, low=-1e9, high=1e9) for each in record.maps]
    prior = reader.distributions(record.prior, len(schema.classes))
    return lambda: Calibrated(
        model=model(), method=record.method, maps=[each() for each in maps], prior=prior()
    )
