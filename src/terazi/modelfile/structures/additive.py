"""An additive model's intercept and terms."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.additive.model import (
    AdditiveModel,
    Axis,
    NominalAxis,
    NumericAxis,
    Term,
    n_outputs,
)
from terazi.messages.translation import gettext
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Count, Member, ModelRecord, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer

LARGEST_EFFECT = 1e50


class AxisRecord(BaseRecord, frozen=True):
    """`points` are a numeric column's lowest value, cuts and highest value, or else levels."""

    feature: Count
    size: Annotated[int, Meta(ge=2, le=1024)]
    points: Member


class TermRecord(BaseRecord, frozen=True):
    axes: Annotated[list[AxisRecord], Meta(min_length=1, max_length=2)]
    effects: Member
    counts: Member


class Record(ModelRecord, frozen=True):
    intercept: Member
    terms: list[TermRecord]
    present: Member


def to_record(model: AdditiveModel, writer: Writer) -> Record:
    terms = [
        TermRecord(
            axes=[_axis_record(axis, writer) for axis in term.axes],
            effects=writer.array(term.effects),
            counts=writer.array(term.counts),
        )
        for term in model.terms
    ]
    return Record(
        intercept=writer.array(model.intercept), terms=terms, present=writer.array(model.present)
    )


def _axis_record(axis: Axis, writer: Writer) -> AxisRecord:
    points = axis.edges if isinstance(axis, NumericAxis) else axis.levels
    return AxisRecord(feature=axis.feature, size=axis.size, points=writer.array(points))


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[AdditiveModel]:
    outputs = n_outputs(len(schema.classes))
    intercept = reader.floats(record.intercept, outputs, low=-LARGEST_EFFECT, high=LARGEST_EFFECT)
    terms = [_term(each, schema, reader) for each in record.terms]
    present = reader.bools(record.present, len(schema.classes))

    def build() -> AdditiveModel:
        model = AdditiveModel(intercept(), [each() for each in terms], present())
        require(model.present.any(), gettext("No class can be predicted."))
        return model

    return build


def _term(record: TermRecord, schema: Schema, reader: Reader) -> Pending[Term]:
    axes = [_axis(each, schema, reader) for each in record.axes]
    cells, outputs = math.prod(each.size for each in record.axes), n_outputs(len(schema.classes))
    effects = reader.floats(
        record.effects, cells, outputs, low=-LARGEST_EFFECT, high=LARGEST_EFFECT
    )
    counts = reader.floats(record.counts, cells, low=0)
    return lambda: Term(tuple(each() for each in axes), effects(), counts())


def _axis(record: AxisRecord, schema: Schema, reader: Reader) -> Pending[Axis]:
    feature, size = record.feature, record.size
    require(feature < len(schema.features), gettext("It refers to a column that does not exist."))
    if feature >= len(schema.numeric):
        last = len(schema.features[feature].levels) - 1
        levels = reader.ints(record.points, size - 1, low=0, high=last)

        def nominal() -> Axis:
            axis = NominalAxis(feature, levels())
            require((np.diff(axis.levels) > 0).all(), gettext("Levels are out of order."))
            return axis

        return nominal
    edges = reader.floats(record.points, size)

    def numeric() -> Axis:
        axis = NumericAxis(feature, edges())
        require((np.diff(axis.edges) >= 0).all(), gettext("Cut points are out of order."))
        return axis

    return numeric
