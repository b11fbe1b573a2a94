"""Saying how a table was read, and what is at stake."""

from collections import Counter

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.dataset import Dataset
from terazi.evaluation.summaries import per_class
from terazi.messages.document import Block, Grid, amount, exact, figure
from terazi.messages.wording import counted, listing
from terazi.metrics.policy import DecisionPolicy

MOST_CLASSES_IN_A_MATRIX = 8
MOST_COSTS_SAID = 6


def dataset_blocks(dataset: Dataset, positive: int | None) -> list[Block]:
    table, schema = dataset.table, dataset.table.schema
    kinds = Counter(column.kind for column in schema.columns if column.kind != "ignored")
    used = listing([f"{count:,} {kind}" for kind, count in kinds.most_common()])
    ignored = [column.name for column in schema.columns if column.kind == "ignored"]
    blanks = sum(count for name, count in dataset.missing.items() if name not in ignored)
    first = (
        f"{dataset.source}: {counted(table.n_rows, 'row')}, {used}"
        f" {'column' if kinds.total() == 1 else 'columns'}, {counted(blanks, 'blank')}."
    )
    if ignored:
        first += f" Left out: {listing(ignored, 5)}."
    sizes = np.bincount(table.labels, minlength=table.n_classes)
    order = np.argsort(-sizes, kind="stable")
    classes = listing([f"{schema.classes[label]} ({sizes[label]:,})" for label in order], 4)
    which = "" if dataset.target_given else " (the last column)"
    second = f"Predicting {schema.target}{which}: {classes}."
    if positive is not None:
        second += f" The positive class is {schema.classes[positive]}."
    return [first, second]


def policy_blocks(policy: DecisionPolicy, classes: tuple[str, ...]) -> list[Block]:
    blocks: list[Block] = [] if policy.is_zero_one else [costs_sentence(policy.costs, classes)]
    if policy.uses_threshold and policy.positive is not None:
        positive = classes[policy.positive]
        blocks.append(
            f"A row is called {positive} when its probability is at least"
            f" {exact(policy.threshold or 0)}."
            if policy.target is None
            else f"The threshold for {positive} is chosen on the training rows to reach a"
            f" {policy.target.metric} of {exact(policy.target.value)}."
        )
    return blocks


def costs_sentence(costs: Floats, classes: tuple[str, ...]) -> str:
    usual = costs == 1 - np.eye(len(costs))
    named = [
        f"predicting {classes[decided]} when the truth is {classes[actual]}"
        f" costs {exact(costs[actual, decided])}"
        for actual, decided in np.argwhere(~usual)
    ]
    if len(named) > MOST_COSTS_SAID:
        named[MOST_COSTS_SAID:] = [f"{len(named) - MOST_COSTS_SAID} more costs are as given"]
    if usual.sum() > np.trace(usual):
        named.append("any other mistake costs 1")
    if np.trace(usual):
        named.append(
            f"{'a' if np.trace(usual) == len(costs) else 'any other'} right answer costs 0"
        )
    return f"Costs: {'; '.join(named)}."


def confusion_grid(matrix: Floats, classes: tuple[str, ...], caption: str) -> Grid:
    """The matrix with each class's scores or, if that would not fit a screen, its worst cells."""
    if len(classes) > MOST_CLASSES_IN_A_MATRIX:
        wrong = matrix * (1 - np.eye(len(classes)))
        cells = zip(
            *np.unravel_index(np.argsort(-wrong, None, "stable")[:5], wrong.shape), strict=True
        )
        rows = [
            [
                classes[actual],
                classes[decided],
                _count(wrong[actual, decided]),
                _count(matrix[actual].sum()),
            ]
            for actual, decided in cells
            if wrong[actual, decided]
        ]
        caption += f", its commonest mistakes (--json has all {len(classes)} classes):"
        return Grid(["actual", "predicted", "rows", "of"], rows, caption, labels=2)
    scores = per_class(matrix, classes)
    numbered = sum(len(name) + 2 for name in classes) + max(map(len, classes)) > 55
    heads = [f"({index + 1})" if numbered else name for index, name in enumerate(classes)]
    rows = [
        [
            f"{head} {name}" if numbered else name,
            *map(_count, line),
            *map(figure, scores[name].values()),
        ]
        for head, name, line in zip(heads, classes, matrix, strict=True)
    ]
    header = ["actual \\ predicted", *heads, "precision", "recall", "specificity", "F1"]
    return Grid(header, rows, caption + ":")


def _count(rows: float) -> str:
    return amount(round(rows, 1))
