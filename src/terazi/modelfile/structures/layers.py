"""A neural network."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from terazi.data.schema import Schema
from terazi.learners.neural.model import NeuralNetModel
from terazi.messages.translation import gettext
from terazi.modelfile.parts import encoding, network_encoding
from terazi.modelfile.parts.encoding import Record as EncodingRecord
from terazi.modelfile.parts.series import Series
from terazi.modelfile.reader import Reader
from terazi.modelfile.records import BaseRecord, Member, ModelRecord, Pending, PositiveCount
from terazi.modelfile.validation import require
from terazi.modelfile.writer import Writer


class LayerRecord(BaseRecord, frozen=True):
    n_units: PositiveCount
    weights: Member


class Record(ModelRecord, frozen=True):
    encoding: EncodingRecord
    layers: Annotated[list[LayerRecord], Meta(min_length=1)]
    activation: Literal["relu", "sigmoid", "tanh"]
    loss: Literal["cross_entropy", "squared_error"]
    present: Member
    losses: Series
    held_out_losses: Series
    inputs: network_encoding.Record = network_encoding.Record()


def to_record(model: NeuralNetModel, writer: Writer) -> Record:
    return Record(
        encoding=encoding.to_record(model.encoding.basic, writer),
        inputs=network_encoding.to_record(model.encoding, writer),
        layers=[LayerRecord(layer.shape[1], writer.array(layer)) for layer in model.layers],
        activation=model.activation,
        loss=model.loss,
        present=writer.array(model.present),
        losses=Series.write(model.losses, writer),
        held_out_losses=Series.write(model.held_out_losses, writer),
    )


def from_record(record: Record, schema: Schema, reader: Reader) -> Pending[NeuralNetModel]:
    widths = [record.inputs.n_inputs(record.encoding, schema)]
    widths += [layer.n_units for layer in record.layers]
    inputs = network_encoding.from_record(record.inputs, record.encoding, schema, reader)
    layers = [
        reader.array(layer.weights, np.float32, n_inputs + 1, layer.n_units, low=-1e30, high=1e30)
        for layer, n_inputs in zip(record.layers, widths[:-1], strict=True)
    ]
    require(widths[-1] == len(schema.classes), gettext("The outputs are not the classes."))
    present = reader.bools(record.present, len(schema.classes))
    losses = record.losses.read(reader)
    held_out_losses = record.held_out_losses.read(reader)

    def build() -> NeuralNetModel:
        model = NeuralNetModel(
            encoding=inputs(),
            layers=[layer() for layer in layers],
            activation=record.activation,
            loss=record.loss,
            present=present(),
            losses=losses(),
            held_out_losses=held_out_losses(),
        )
        require(model.present.any(), gettext("No class can be predicted."))
        return model

    return build
