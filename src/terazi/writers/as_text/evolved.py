"""The genetic search that found a model."""

from terazi.learners.genetic.rules import Evolved
from terazi.writers.as_text._curves import fitness_curve
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(evolved: Evolved, view: View) -> Explanation:
    return fitness_curve(evolved.history)
