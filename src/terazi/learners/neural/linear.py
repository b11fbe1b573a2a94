"""One weighted sum a class: the model that both the perceptron and logistic regression give."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from terazi.compute.arrays import Bools, Floats, Ints, softmax
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.neural.encoding import Encoding

MARGIN = 1e-6
"""Under the perceptron rule, a sum that equals the threshold on paper gives 0 despite rounding."""


def sparse_inputs(
    encoding: Encoding, vocabularies: list[list[str]], table: Table, rows: Ints
) -> Any:
    """The flags, then log(1 + count) of each word."""
    flags = encoding.flags(table, rows)
    parts = (np.ones(flags.size), flags.ravel(), np.arange(len(rows) + 1) * flags.shape[1])
    on = sparse.csr_array(parts, (len(rows), encoding.flag_starts(table.schema)[-1]))
    words = [
        bag.over(each, rows).log1p() for bag, each in zip(table.texts, vocabularies, strict=True)
    ]
    return sparse.hstack([on, *words], format="csr") if words else on


@dataclass(frozen=True, eq=False)
class LinearModel(Fitted):
    """`weights` is [input, class] over the numbers, flags and words. Probabilities are the softmax
    of the sums times `sharpness`, over the classes `present` in training.

    `flag_means` holds each flag's weighted mean over the training rows. Format 1 did not store it.
    """

    structure = "linear"

    encoding: Encoding
    vocabularies: list[list[str]]
    weights: Floats
    biases: Floats
    sharpness: float
    present: Bools
    flag_means: Floats | None = None

    def sums(self, table: Table, rows: Ints) -> Floats:
        size = len(table.numbers)
        total = self.encoding.numbers(table, rows) @ self.weights[:size] + self.biases
        total += sparse_inputs(self.encoding, self.vocabularies, table, rows) @ self.weights[size:]
        return np.asarray(total)

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return softmax(np.where(self.present, self.sharpness * self.sums(table, rows), -np.inf))
