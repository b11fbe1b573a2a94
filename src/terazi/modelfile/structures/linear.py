"""Logistic regression and the perceptron."""

from typing import Annotated

from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.neural.linear import LinearModel
from terazi.messages.translation import gettext
from terazi.modelfile.parts import encoding
from terazi.modelfile.parts.encoding import Record as EncodingRecord
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import Member, ModelRecord, Pending
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class Record(ModelRecord, frozen=True):
    encoding: EncodingRecord
    vocabularies: list[list[str]]
    weights: Member
    biases: Member
    sharpness: Annotated[float, Meta(gt=0, lt=1e50)]
    present: Member
    flag_means: Member | None


def to_record(model: LinearModel, writer: Writer) -> Record:
    return Record(
        encoding=encoding.to_record(model.encoding, writer),
        vocabularies=model.vocabularies,
        weights=writer.array(model.weights),
        biases=writer.array(model.biases),
        sharpness=model.sharpness,
        present=writer.array(model.present),
        flag_means=None if model.flag_means is None else writer.array(model.flag_means),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[LinearModel]:
    require(len(record.vocabularies) == len(schema.texts), gettext("A text column has no words."))
    n_classes, n_flags = len(schema.classes), record.encoding.n_flags(schema)
    n_inputs = len(schema.numeric) + n_flags + sum(map(len, record.vocabularies))
    inputs = encoding.from_record(record.encoding, schema, reader)
    weights = reader.floats(record.weights, n_inputs, n_classes, low=-1e50, high=1e50)
    biases = reader.floats(record.biases, n_classes, low=-1e50, high=1e50)
    present = reader.bools(record.present, n_classes)
    flag_means = None
    if record.flag_means is not None:
        flag_means = reader.probabilities(record.flag_means, n_flags)

    def build() -> LinearModel:
        model = LinearModel(
            encoding=inputs(),
            vocabularies=record.vocabularies,
            weights=weights(),
            biases=biases(),
            sharpness=record.sharpness,
            present=present(),
            flag_means=None if flag_means is None else flag_means(),
        )
        require(model.present.any(), gettext("No class can be predicted."))
        return model

    return build
