"""Introducing a trained model, and one of its decisions."""

from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Floats
from terazi.evaluation.importance import Importance
from terazi.messages.document import Block, Grid, figure
from terazi.messages.wording import counted, listing
from terazi.metrics.policy import DecisionPolicy
from terazi.models.trained import TrainedModel
from terazi.report.tables import policy_blocks


def model_blocks(trained: TrainedModel) -> list[Block]:
    schema, positive = trained.schema, trained.policy.positive
    first = (
        f"{trained.name} predicts {schema.target} ({listing(schema.classes, 6) or 'a number'}) from"
        f" {counted(len(schema.used), 'column')}. It was trained on {counted(trained.rows, 'row')}."
    )
    blocks = [first, *policy_blocks(DecisionPolicy(trained.policy.costs), schema.classes)]
    if trained.policy.threshold is not None and positive is not None:
        blocks.append(
            f"It decides {schema.classes[positive]} from a probability of"
            f" {trained.policy.threshold:.4g} up."
        )
    return blocks


def decision_blocks(
    trained: TrainedModel, number: int, chances: Floats, decision: int
) -> list[Block]:
    classes = trained.schema.classes
    likeliest = [
        f"{classes[label]} {figure(chances[label])}"
        for label in np.argsort(-chances, kind="stable")
    ]
    said = f"Row {number:,}: {classes[decision]}. Probabilities: {listing(likeliest, 4)}."
    if chances[decision] < chances.max() - 1e-9:
        said += " It is not the likeliest class, but " + (
            "it has the least expected cost."
            if trained.policy.threshold is None
            else "the threshold decides."
        )
    return [said]


def importance_grid(found: Sequence[Importance], title: str, most: int = 10) -> Grid:
    rows = [[each.column, figure(each.loss), figure(each.spread)] for each in found[:most]]
    return Grid(
        ["column", "loss", "±"], rows, f"What the held-out {title} loses when a column is shuffled:"
    )
