"""What the training table's weights were taken for."""

from dataclasses import asdict

from msgspec import structs

from terazi.data.weighting import Weighting
from terazi.modelfile.records import BaseRecord, PositiveCount
from terazi.options.reading import WeightKind


class Record(BaseRecord, frozen=True):
    column: str | None
    kind: WeightKind
    assumed: bool
    lines: PositiveCount
    rows: int


def to_record(weighting: Weighting | None) -> Record | None:
    return None if weighting is None else Record(**asdict(weighting))


def from_record(record: Record | None) -> Weighting | None:
    return None if record is None else Weighting(**structs.asdict(record))
