"""A multilayer network trained by backpropagation."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Bools, Floats, Ints, Longs, Singles, shares
from terazi.data.schema import Schema
from terazi.data.splits import hold_out
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.explaining import Explanation, View, milestones
from terazi.learners.neural.backpropagation import Inputs
from terazi.learners.neural.encoding import Encoding
from terazi.learners.neural.workspace import Activation, Loss, Workspace
from terazi.learners.settings import Amount, Count, Positive
from terazi.learners.validation import length, require, shaped
from terazi.messages.document import Grid, figure
from terazi.messages.errors import InputError
from terazi.messages.wording import counted

Widths = Annotated[
    str, Meta(pattern=r"^[1-9]\d{0,5}(x[1-9]\d{0,5})*$", description="widths such as 64x32")
]
Momentum = Annotated[float, Meta(ge=0, lt=1, description="a number from 0 to below 1")]
MOST_PARAMETERS = 5 * 10**7
LEAST_ROWS_TO_STOP_EARLY = 100
MOST_ROWS_TO_RETRAIN = 5000
HALVINGS = 2


def _inputs(encoding: Encoding, table: Table, rows: Ints) -> Inputs:
    weights, numbers = table.weights[rows], encoding.numbers(table, rows).astype(np.float32)
    return Inputs(
        numbers, encoding.flags(table, rows), table.labels[rows].clip(0), weights / weights.mean()
    )


@dataclass(frozen=True, eq=False)
class NeuralNetModel(Fitted):
    """`losses` has each epoch's training loss, and `held_out_losses` those that stopped it."""

    structure = "layers"

    encoding: Encoding
    layers: list[Singles]
    activation: Activation
    loss: Loss
    present: Bools
    losses: Floats
    held_out_losses: Floats

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        machine = Workspace(
            self.layers, len(table.numbers), self.activation, self.loss, self.present, 64
        )
        outputs = np.empty((len(rows), len(self.present)))
        machine.run(_inputs(self.encoding, table, rows), np.arange(len(rows)), out=outputs)
        return shares(np.nan_to_num(outputs))

    @property
    def is_readable(self) -> bool:
        return False

    def explain(self, view: View) -> Explanation:
        hidden = [layer.shape[1] for layer in self.layers[:-1]]
        units = f"{' + '.join(map(str, hidden)) or 'no'} hidden {self.activation} units"
        weights = counted(sum(layer.size for layer in self.layers), "weight")
        said = (
            f"A network with {units} and {weights}. Its weights cannot be read one by one:"
            " explain a row, or ask for --importance on held-out rows."
        )
        held = dict(enumerate(map(figure, self.held_out_losses)))
        rows = [
            [f"{i + 1}", figure(self.losses[i]), held.get(i, "")]
            for i in milestones(len(self.losses))
        ]
        grid = Grid(
            ["epoch", "training", "held out"], rows, f"Its {self.loss.replace('_', ' ')} by epoch:"
        )
        facts = {
            "hidden": hidden,
            "loss_curve": self.losses,
            "held_out_loss_curve": self.held_out_losses,
        }
        return Explanation([said, grid], facts)

    def explain_row(self, view: View, row: Table, steps: bool) -> Explanation:
        size, n_numeric = len(view.schema.features), len(row.numbers)
        cases = row.take(np.zeros(size + 1, dtype=np.int32))
        np.fill_diagonal(cases.numbers, self.encoding.means)
        np.fill_diagonal(cases.codes[:, n_numeric:], -1)
        chances = self.probabilities(cases, cases.all_rows)
        label = view.decide(chances[-1:])[0]
        caption = (
            f"The probability of {view.schema.classes[label]} that each value adds over an"
            " average or blank one:"
        )
        return Explanation.of_effects(row, chances[-1, label] - chances[:-1, label], caption)

    def check(self, schema: Schema) -> None:
        self.encoding.check(schema)
        shaped(self.present, len(schema.classes))
        require(self.layers and self.present.any(), "the network is empty")
        inputs = len(schema.numeric) + int(self.encoding.flag_starts(schema)[-1])
        for layer in self.layers:
            require(layer.ndim == 2 and layer.size, "a layer is no matrix")
            shaped(layer, inputs + 1, inputs := layer.shape[1], low=-1e30, high=1e30)
        require(inputs == len(self.present), "the outputs are not the classes")
        for curve in (self.losses, self.held_out_losses):
            shaped(curve, length(curve))


@dataclass(kw_only=True, eq=False, repr=False)
class NeuralNet(Method):
    """With `early_stopping`, an eighth of the rows watch the loss. When it stalls the learning rate
    is halved twice, and then training ends. A small table is then learned again on all its rows."""

    name = "mlp"
    complexity = 80

    hidden: Count | Widths | list[Count] = 64
    activation: Activation = "relu"
    loss: Loss = "cross_entropy"
    optimizer: Literal["adam", "sgd"] = "adam"
    learning_rate: Positive | None = None
    momentum: Momentum = 0.9
    weight_decay: Amount = 1
    epochs: Count = 200
    batch_size: Count | None = None
    early_stopping: bool = True

    @property
    def _widths(self) -> list[int]:
        return [int(width) for width in re.findall(r"\d+", str(self.hidden))]

    def seconds(self, table: Table) -> float:
        weights = sum(a * b for a, b in pairwise([len(table.schema.used), *self._widths, 32]))
        return (
            2e-10
            * table.n_rows
            * weights
            * min(self.epochs, 30 if self.early_stopping else math.inf)
        )

    def learn(self, table: Table, rows: Ints, context: Context) -> NeuralNetModel:
        encoding, present = Encoding.fit(table, rows), table.class_weights(rows) > 0
        inputs, random = _inputs(encoding, table, rows), context.random()
        start = self._start(
            inputs, int(encoding.flag_starts(table.schema)[-1]), table.n_classes, random
        )
        size = min(self.batch_size or int(np.clip(len(rows) // 20, 16, 200)), len(rows))

        def fresh() -> Workspace:
            machine = Workspace(
                start, len(table.numbers), self.activation, self.loss, present, size
            )
            machine.prepare(
                adam=self.optimizer == "adam",
                momentum=self.momentum,
                decay=self.weight_decay / len(rows),
            )
            return machine

        rate = self.learning_rate or (0.005 if self.optimizer == "adam" else 0.1)
        rates = [rate] * self.epochs
        machine = fresh()
        watching = np.zeros(len(rows), dtype=bool)
        if self.early_stopping and len(rows) >= LEAST_ROWS_TO_STOP_EARLY:
            watching = np.isin(rows, hold_out(table, rows, 1 / 8, random))
        losses: list[float] = []
        held: list[float] = []
        if watching.any():
            rates, losses, held = self._until_stalled(machine, inputs, watching, rate, random)
        if not watching.any() or len(rows) <= MOST_ROWS_TO_RETRAIN:
            machine = fresh()
            losses = [machine.run(inputs, random.permutation(len(rows)), each) for each in rates]
        if not (np.abs(machine.parameters) < 1e30).all() or not np.isfinite(losses + held).all():
            raise InputError("Training diverged. Lower learning_rate.")
        layers = [layer.copy() for layer in machine.layers_of(machine.parameters)]
        return NeuralNetModel(
            encoding, layers, self.activation, self.loss, present, np.array(losses), np.array(held)
        )

    def _start(
        self, inputs: Inputs, n_flags: int, n_classes: int, random: np.random.Generator
    ) -> list[Singles]:
        """Glorot's weights. A flag that no training row has on stays at 0, and so has no say."""
        n_numbers, layers = inputs.numbers.shape[1], []
        sizes = [n_numbers + n_flags, *self._widths, n_classes]
        if sum(a * b for a, b in pairwise(sizes)) > MOST_PARAMETERS:
            raise InputError(
                f"The network would have more weights than the limit of {MOST_PARAMETERS:,}."
            )
        for before, width in pairwise(sizes):
            reach = math.sqrt(6 / (before + width)) * (4 if self.activation == "sigmoid" else 1)
            layers.append(random.uniform(-reach, reach, (before + 1, width)).astype(np.float32))
        layers[0][n_numbers + 1 :] *= (
            np.bincount(inputs.flags.ravel(), minlength=n_flags)[:, None] > 0
        )
        return layers

    def _until_stalled(
        self,
        machine: Workspace,
        inputs: Inputs,
        watching: Bools,
        rate: float,
        random: np.random.Generator,
    ) -> tuple[list[float], list[float], list[float]]:
        """Leaves the best weights; gives the rates that led to them, and both loss curves."""
        learning: Longs = np.flatnonzero(~watching)
        patience = int(np.clip(10_000 // len(learning), 2, 8))
        rates: list[float] = []
        losses, held, kept = [], [], machine.parameters.copy()
        best, best_epoch, waited, halvings = math.inf, 0, 0, 0
        while len(rates) < self.epochs and halvings <= HALVINGS:
            rates.append(rate / 2**halvings)
            losses.append(machine.run(inputs, random.permutation(learning), rates[-1]))
            held.append(machine.run(inputs, np.flatnonzero(watching)))
            waited = 0 if held[-1] < best * 0.999 - 1e-4 else waited + 1
            if held[-1] < best:
                best = held[-1]
                best_epoch = len(rates)
                kept = machine.parameters.copy()
            if waited == patience:
                waited, halvings = 0, halvings + 1
        machine.parameters[:] = kept
        return rates[:best_epoch], losses, held
