"""Nearest neighbours."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.neighbors.geometry import Geometry
from terazi.learners.neighbors.knn import NeighboursModel
from terazi.modelfile.parts import stored_rows
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import (
    Count,
    Member,
    ModelRecord,
    Pending,
)
from terazi.modelfile.validation import require_numeric_columns
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    takes_numeric_target: ClassVar[bool] = True

    rows: stored_rows.Record
    outcomes: Member
    k: Annotated[int, Meta(ge=1)]
    k_was_chosen: bool
    vote: Literal["majority", "inverse", "inverse_square"]
    distance: Literal["euclidean", "manhattan", "cosine"]
    unit_length: bool
    means: Member
    origin: Member
    scale: Member
    with_blanks: list[Count]


def to_record(model: NeighboursModel, writer: Writer) -> Record:
    geometry = model.geometry
    return Record(
        rows=stored_rows.to_record(model.numbers, model.codes, model.weights, writer),
        outcomes=writer.array(model.outcomes),
        k=model.k,
        k_was_chosen=model.k_was_chosen,
        vote=model.vote,
        distance=geometry.distance,
        unit_length=geometry.unit_length,
        means=writer.array(geometry.means),
        origin=writer.array(geometry.origin),
        scale=writer.array(geometry.scale),
        with_blanks=geometry.with_blanks,
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[NeighboursModel]:
    rows = stored_rows.from_record(record.rows, schema, reader)
    low, high = (0, len(schema.classes) - 1) if schema.classes else (-1e100, 1e100)
    outcomes = reader.floats(record.outcomes, record.rows.n_rows, low=low, high=high)
    geometry = _geometry(record, schema, reader)

    def build() -> NeighboursModel:
        numbers, codes, weights = rows()
        return NeighboursModel(
            geometry=geometry(),
            numbers=numbers,
            codes=codes,
            outcomes=outcomes(),
            weights=weights,
            k=record.k,
            k_was_chosen=record.k_was_chosen,
            vote=record.vote,
        )

    return build


def _geometry(record: Record, schema: Schema, reader: Reader) -> Pending[Geometry]:
    require_numeric_columns(record.with_blanks, schema)
    means = reader.floats(record.means, len(schema.numeric))
    origin = reader.floats(record.origin, len(schema.numeric))
    scale = reader.floats(record.scale, len(schema.numeric))
    return lambda: Geometry(
        distance=record.distance,
        unit_length=record.unit_length,
        means=means(),
        origin=origin(),
        scale=scale(),
        with_blanks=record.with_blanks,
        level_counts=schema.level_counts,
    )
