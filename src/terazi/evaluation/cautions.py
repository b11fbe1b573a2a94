"""Warnings about a comparison's result."""

from collections.abc import Iterator

import numpy as np

from terazi.errors import Notice, counted, listing, quote
from terazi.evaluation.comparison import Evaluation
from terazi.models.deciding import text_notices


def cautions(evaluation: Evaluation) -> list[Notice]:
    checks = (_failures, _text_left_out, _small_classes, _undefined_auc)
    return [notice for check in checks for notice in check(evaluation)]


def _failures(evaluation: Evaluation) -> Iterator[Notice]:
    for name, failure in evaluation.failures.items():
        yield Notice("model-failed", f"{name} failed and is left out. {failure.message}")


def _text_left_out(evaluation: Evaluation) -> Iterator[Notice]:
    job = evaluation.job
    yield from text_notices({name: job.learners[name] for name in evaluation.runs}, job.table)


def _small_classes(evaluation: Evaluation) -> Iterator[Notice]:
    table, resampling = evaluation.job.table, evaluation.job.resampling
    folds = round(len(resampling.splits) / evaluation.judge.design.repeats)
    sizes = zip(table.schema.classes, np.bincount(table.labels), strict=True)
    small = [f"{quote(label)} has {counted(size, 'row')}" for label, size in sizes if size < folds]
    if small and resampling.kind == "cv":
        yield Notice(
            "small-class",
            f"The class {listing(small, 4)}, fewer than the {folds} folds, so some folds test none."
            " Its scores are rough; merge it with another class or gather more rows.",
        )


def _undefined_auc(evaluation: Evaluation) -> Iterator[Notice]:
    splits = evaluation.job.resampling.splits
    if len(splits) == len(splits.test_rows):
        yield Notice(
            "auc-undefined",
            "AUC is undefined: each model was tested on one row, and scores from different"
            " models cannot fairly be ranked together. Use fewer folds to get it.",
        )
