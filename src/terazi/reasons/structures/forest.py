"""A forest: the mean of its trees' Shapley values, or sampled ones if it is large."""

from terazi.learners.tree.forest import ForestModel
from terazi.reasons.attribution import Attribution
from terazi.reasons.background import Background
from terazi.reasons.sampling import sampled
from terazi.reasons.structures.tree import mean_of

MOST_NODES = 500_000
"""Counted once for each class but one. Exact values visit every node for every row."""


def attribution(model: ForestModel, background: Background) -> Attribution:
    if model.n_terms * (len(background.schema.classes) - 1) > MOST_NODES:
        return sampled(model, background)
    return mean_of(model.trees, background)
