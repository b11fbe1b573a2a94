"""A multilayer network trained by backpropagation."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Bools, Floats, Ints, Longs
from terazi.data.resampling.splits import Splits, hold_out
from terazi.data.table import Table
from terazi.learners.contract import ALL_KINDS, Context, DerivedKind, Fitted, Method
from terazi.learners.inner_cv import bag_splits
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.bagging import learn_bags
from terazi.learners.neural.classroom import Start
from terazi.learners.neural.initialisation import initial_layers
from terazi.learners.neural.model import NeuralNetModel
from terazi.learners.neural.network_encoding import NetworkEncoding
from terazi.learners.neural.plain_backpropagation import learn_row_by_row
from terazi.learners.neural.workspace import Activation, Loss, Workspace
from terazi.learners.settings import Amount, Count, Positive
from terazi.learners.tracing import Trace
from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext

Widths = Annotated[
    Count | Annotated[str, Meta(pattern=r"^[1-9]\d{0,5}(x[1-9]\d{0,5})*$")] | list[Count],
    Meta(
        description=N_(
            "The setting {setting} of {model} must be a whole number from 1 to 1,000,000, widths"
            " such as 64x32, or a list of widths, not {value}."
        )
    ),
]
Momentum = Annotated[
    float,
    Meta(
        ge=0,
        lt=1,
        description=N_(
            "The setting {setting} of {model} must be a number from 0 to below 1, not {value}."
        ),
    ),
]
LEAST_ROWS_TO_STOP_EARLY = 100
MOST_ROWS_TO_RETRAIN = 5000
HALVINGS = 2
USUAL_WIDTH = 64
SGD_RATE = 0.1
CLASSROOM_WIDTH = 2
CLASSROOM = {
    "activation": "sigmoid",
    "loss": "squared_error",
    "optimizer": "sgd",
    "momentum": 0,
    "weight_decay": 0,
    "batch_size": 1,
    "early_stopping": False,
}
"""The settings that `start` implies."""


@dataclass(frozen=True, eq=False)
class NetworkTrace(Trace):
    method = "network_losses"

    model: NeuralNetModel
    is_bagged: bool


@dataclass(kw_only=True, eq=False, repr=False)
class NeuralNet(Method):
    """By default several networks with richer inputs, joined into one. Change any of the settings
    below, and it is one plain network.

    With `early_stopping`, when the held-out loss stalls the learning rate is halved twice, and then
    training ends. A small table is then learned again on all its rows.
    """

    name = "mlp"
    complexity = 80
    derives_columns = True

    hidden: Widths | None = None
    """The units in each hidden layer, as 32, "64x32" or `[64, 32]`. A plain network has 64 if it is
    None, or 2 with `start`."""
    activation: Activation = "relu"
    """The function that each hidden unit applies to its sum."""
    loss: Loss = "cross_entropy"
    """The error that training reduces."""
    optimizer: Literal["adam", "sgd"] = "adam"
    """How weights are updated: by Adam, or by stochastic gradient descent ("sgd")."""
    learning_rate: Positive | None = None
    """The size of each step. None is 0.005 for "adam", and 0.1 for "sgd"."""
    momentum: Momentum = 0.9
    """The share of each step that carries over into the next."""
    weight_decay: Amount = 1
    """The strength of the L2 penalty. Higher gives smaller weights."""
    epochs: Count = 200
    """The most passes over the training rows."""
    batch_size: Count | None = None
    """The rows in each step. None is a twentieth of the rows, from 16 to 200."""
    early_stopping: bool = True
    """Hold out an eighth of the rows, and stop when their loss stalls. It needs 100 rows."""
    start: Start | None = None
    """Starting weights: "zeros", "random" or a list. They ask for backpropagation as it is taught:
    unscaled inputs, sigmoid units, squared error, and a step after each row, in order."""

    def check_together(self, typed: Collection[str]) -> None:
        """A default that was not `typed` gives way to what `start` implies."""
        for name, implied in CLASSROOM.items() if self.start is not None else ():
            value = getattr(self, name)
            if value != implied and (name in typed or value != getattr(NeuralNet, name)):
                message = gettext(
                    "The setting start asks for plain backpropagation, which has"
                    " {setting}={implied}. Leave out {setting} or start."
                )
                raise InputError(message.format(setting=name, implied=str(implied).lower()))

    @property
    def _widths(self) -> list[int]:
        usual = USUAL_WIDTH if self.start is None else CLASSROOM_WIDTH
        hidden = usual if self.hidden is None else self.hidden
        return [int(width) for width in re.findall(r"\d+", str(hidden))]

    @property
    def _is_default(self) -> bool:
        shared = {field.name for field in fields(Method)}
        own = [field for field in fields(NeuralNet) if field.name not in shared]
        return all(getattr(self, field.name) == field.default for field in own)

    @property
    def derived_kinds(self) -> tuple[DerivedKind, ...]:
        """A plain network has a flag for every level, and so does without their statistics."""
        if self.start is not None:
            return ()
        return ALL_KINDS if self._is_default else ("date_parts", "date_gaps", "text")

    def _is_bagged(self, rows: Ints) -> bool:
        return self._is_default and len(rows) >= LEAST_ROWS_TO_STOP_EARLY

    def seconds(self, table: Table) -> float:
        widths = [len(table.schema.used), *self._widths, max(table.n_classes, 32)]
        weights = sum(a * b for a, b in pairwise(widths))
        return (
            2e-10
            * table.n_rows
            * weights
            * min(self.epochs, 30 if self.early_stopping else math.inf)
        )

    def learn(self, table: Table, rows: Ints, context: Context) -> NeuralNetModel:
        if self.start is not None:
            rate = self.learning_rate or SGD_RATE
            return learn_row_by_row(
                table, rows, context, self.start, self._widths, rate, self.epochs
            )
        if self._is_bagged(rows):
            model = learn_bags(table, bag_splits(table, rows, context), context)[0]
        else:
            model = self._learn_plain(table, rows, context)
        if context.tracer:
            context.tracer.traces.append(NetworkTrace(model, self._is_bagged(rows)))
        return model

    def learn_and_validate(
        self, table: Table, splits: Splits, context: Context
    ) -> tuple[Fitted, Floats]:
        if self._is_bagged(splits.rows):
            return learn_bags(table, splits, context)
        return super().learn_and_validate(table, splits, context)

    def _learn_plain(self, table: Table, rows: Ints, context: Context) -> NeuralNetModel:
        encoding, present = NetworkEncoding.fit_plain(table, rows), table.class_weights(rows) > 0
        inputs, random = encoding.inputs(table, rows), context.random()
        n_flags, widths = sum(encoding.flag_counts(table.schema)), [*self._widths, table.n_classes]
        gain = 4 if self.activation == "sigmoid" else 1
        start = initial_layers(inputs.flags, encoding.n_numbers, n_flags, widths, gain, random)
        size = min(self.batch_size or int(np.clip(len(rows) // 20, 16, 200)), len(rows))

        def fresh() -> Workspace:
            workspace = Workspace(
                start, encoding.n_numbers, self.activation, self.loss, present, size
            )
            workspace.prepare(
                adam=self.optimizer == "adam",
                momentum=self.momentum,
                decay=self.weight_decay / len(rows),
            )
            return workspace

        rate = self.learning_rate or (0.005 if self.optimizer == "adam" else SGD_RATE)
        rates = [rate] * self.epochs
        workspace = fresh()
        is_held_out = np.zeros(len(rows), dtype=bool)
        if self.early_stopping and len(rows) >= LEAST_ROWS_TO_STOP_EARLY:
            is_held_out = np.isin(rows, hold_out(table, rows, 1 / 8, random))
        losses: list[float] = []
        held_out: list[float] = []
        if is_held_out.any():
            rates, losses, held_out = self._until_stalled(
                workspace, inputs, is_held_out, rate, random
            )
        if not is_held_out.any() or len(rows) <= MOST_ROWS_TO_RETRAIN:
            workspace = fresh()
            losses = [workspace.run(inputs, random.permutation(len(rows)), each) for each in rates]
        if (
            not (np.abs(workspace.parameters) < 1e30).all()
            or not np.isfinite(losses + held_out).all()
        ):
            raise InputError(gettext("Training diverged. Lower learning_rate."))
        layers = [layer.copy() for layer in workspace.layers_of(workspace.parameters)]
        return NeuralNetModel(
            encoding,
            layers,
            self.activation,
            self.loss,
            present,
            np.array(losses),
            np.array(held_out),
        )

    def _until_stalled(
        self,
        workspace: Workspace,
        inputs: Inputs,
        is_held_out: Bools,
        rate: float,
        random: np.random.Generator,
    ) -> tuple[list[float], list[float], list[float]]:
        """Leaves the best weights; gives the rates that led to them, and both loss curves."""
        training: Longs = np.flatnonzero(~is_held_out)
        patience = int(np.clip(10_000 // len(training), 2, 8))
        rates: list[float] = []
        losses, held_out, kept = [], [], workspace.parameters.copy()
        best, best_epoch, waited, halvings = math.inf, 0, 0, 0
        while len(rates) < self.epochs and halvings <= HALVINGS:
            rates.append(rate / 2**halvings)
            losses.append(workspace.run(inputs, random.permutation(training), rates[-1]))
            held_out.append(workspace.run(inputs, np.flatnonzero(is_held_out)))
            waited = 0 if held_out[-1] < best * 0.999 - 1e-4 else waited + 1
            if held_out[-1] < best:
                best = held_out[-1]
                best_epoch = len(rates)
                kept = workspace.parameters.copy()
            if waited == patience:
                waited, halvings = 0, halvings + 1
        workspace.parameters[:] = kept
        return rates[:best_epoch], losses, held_out
