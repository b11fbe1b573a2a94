"""Logistic regression and the perceptron: a weighted sum for each class."""

from terazi.learners.neural.linear import LinearModel
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._encoding import Flags, scaled_numbers
from terazi.writers.as_sql._maths import softmax, weighted_sum
from terazi.writers.as_sql._syntax import Value, plus, times


def probabilities(model: LinearModel, columns: Columns) -> list[Value]:
    numbers, flags = scaled_numbers(model.encoding, columns), Flags.of(model.encoding, columns)

    def score(label: int) -> Value:
        weights = model.weights[:, label]
        of_numbers = weighted_sum(weights[: len(numbers)], numbers, model.biases[label])
        return times(model.sharpness, plus(of_numbers, *flags.terms(weights[len(numbers) :])))

    scores = [score(label) if present else None for label, present in enumerate(model.present)]
    return softmax(columns.query, scores)
