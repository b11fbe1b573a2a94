"""One weighted sum a class: the model that both the perceptron and logistic regression give."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from terazi.compute.arrays import Bools, Floats, Ints, offsets, softmax
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.explaining import Explanation, View, strongest
from terazi.learners.neural.encoding import Encoding
from terazi.learners.validation import require, shaped
from terazi.messages.document import Grid

MOST_WEIGHTS_SHOWN = 40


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

    def _inputs(self, schema: Schema) -> list[tuple[str, str]]:
        texts = zip(schema.texts, self.vocabularies, strict=True)
        words = [(column.name, word) for column, vocabulary in texts for word in vocabulary]
        return [
            *((each.name, "") for each in schema.numeric),
            *self.encoding.flag_names(schema),
            *words,
        ]

    def explain(self, view: View) -> Explanation:
        """In the columns' own units. Two classes make one unit, which speaks for the second."""
        schema, size = view.schema, len(view.schema.numeric)
        weights, biases, classes = self.weights, self.biases, schema.classes
        said = (
            "Each class adds up its weights, and the one furthest above its threshold is likeliest."
        )
        if len(classes) == 2:
            weights = np.diff(weights)
            biases = np.diff(biases)
            classes = classes[1:]
            said = (
                f"{classes[0]} is the likelier class when the weights add up to over the threshold."
            )
        raw = np.vstack([weights[:size] * self.encoding.scales[:, None], weights[size:]])
        thresholds, inputs = self.encoding.means @ raw[:size] - biases, self._inputs(schema)
        first_word = len(inputs) - sum(map(len, self.vocabularies))
        order = strongest(
            {i: np.abs(weights[i]).max() for i in range(first_word) if weights[i].any()}, None
        )
        rows = [
            [*inputs[i], *(f"{each:+.4g}" for each in raw[i])] for i in order[:MOST_WEIGHTS_SHOWN]
        ]
        rows.append(["threshold", "", *(f"{each:.4g}" for each in thresholds)])
        caption = f"{said} A number's weight is for each of its units. The strongest come first:"
        facts = {
            "weights": [
                {
                    "column": inputs[i][0],
                    "value": inputs[i][1] or None,
                    "weight": dict(zip(classes, raw[i], strict=True)),
                }
                for i in order
            ],
            "thresholds": dict(zip(classes, thresholds, strict=True)),
        }
        words = self.weights[first_word:] - self.weights[first_word:].mean(axis=1, keepdims=True)
        by_text = np.split(words, offsets([len(each) for each in self.vocabularies]))[1:-1]
        found = Explanation([Grid(["column", "value", *classes], rows, caption, labels=2)], facts)
        return found + Explanation.of_words(schema, self.vocabularies, by_text)

    def explain_row(self, view: View, row: Table, steps: bool) -> Explanation:
        schema, size = view.schema, len(view.schema.numeric)
        chosen, rival = view.contest(self.probabilities(row, row.all_rows)[0])
        lead, inputs = self.weights[:, chosen] - self.weights[:, rival], self._inputs(schema)
        features = {column.name: index for index, column in enumerate(schema.features)}
        effects, words = np.zeros(len(features)), {}
        effects[:size] = self.encoding.numbers(row, row.all_rows)[0] * lead[:size]
        on = sparse_inputs(self.encoding, self.vocabularies, row, row.all_rows)
        for place, value in zip(on.indices + size, on.data, strict=True):
            if inputs[place][0] in features:
                effects[features[inputs[place][0]]] += value * lead[place]
            else:
                words[inputs[place]] = value * lead[place]
        caption = (
            f"What each column adds to the sum for {schema.classes[chosen]} against"
            f" {schema.classes[rival]}, numbers counting from their means:"
        )
        return Explanation.of_effects(row, effects, caption, words)

    def check(self, schema: Schema) -> None:
        self.encoding.check(schema)
        require(len(self.vocabularies) == len(schema.texts), "a text has no words")
        shaped(self.weights, len(self._inputs(schema)), len(schema.classes), low=-1e50, high=1e50)
        shaped(self.biases, len(schema.classes), low=-1e50, high=1e50)
        shaped(self.present, len(schema.classes))
        require(self.present.any() and 0 < self.sharpness < 1e50, "no class can be predicted")
