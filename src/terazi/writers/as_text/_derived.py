"""The columns that a step derives, by their sources."""

from terazi.learners.preparation.derived_columns import Derivation
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def derived_columns(step: Derivation, view: View, summary: str) -> Explanation:
    sources = {each.name: list(each.sources) for each in step.new_columns(view.schema)}
    return Explanation([summary], {step.structure: sources})
