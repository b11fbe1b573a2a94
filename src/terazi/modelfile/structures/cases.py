"""Case-based reasoning."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.neighbors.cases import Cases
from terazi.messages.translation import gettext
from terazi.modelfile.parts import stored_rows
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Member, ModelRecord, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    """A nominal column whose levels are simply equal or not has no table."""

    rows: stored_rows.Record
    labels: Member
    column_weights: Member
    tolerances: Member
    tables: list[Member | None]
    k: Annotated[int, Meta(ge=1)]


def to_record(model: Cases, writer: Writer) -> Record:
    return Record(
        rows=stored_rows.to_record(model.numbers, model.codes, model.weights, writer),
        labels=writer.array(model.labels),
        column_weights=writer.array(model.column_weights),
        tolerances=writer.array(model.tolerances),
        tables=[writer.array(table) if table.size else None for table in model.tables],
        k=model.k,
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[Cases]:
    require(len(record.tables) == len(schema.nominal), gettext("A column has no table."))
    rows = stored_rows.from_record(record.rows, schema, reader)
    labels = reader.ints(record.labels, record.rows.n_rows, low=0, high=len(schema.classes) - 1)
    column_weights = reader.distributions(record.column_weights, len(schema.features))
    tolerances = reader.floats(record.tolerances, len(schema.numeric), low=1e-300)
    tables = [
        None if member is None else reader.floats(member, count + 1, count + 1, low=0, high=1)
        for member, count in zip(record.tables, schema.level_counts, strict=True)
    ]

    def build() -> Cases:
        numbers, codes, weights = rows()
        return Cases(
            numbers=numbers,
            codes=codes,
            labels=labels(),
            weights=weights,
            column_weights=column_weights(),
            tolerances=tolerances(),
            tables=[np.empty((0, 0)) if table is None else table() for table in tables],
            k=record.k,
        )

    return build
