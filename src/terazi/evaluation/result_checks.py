"""Warnings about a comparison's result."""

from collections.abc import Iterator

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.data_checks import duplicate_share, rare_class_notices, table_notices
from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.learners.catalog import BASELINE
from terazi.messages.errors import Notice
from terazi.messages.wording import counted, listing, quote
from terazi.models.training import text_notices

FEW_ROWS = 100
MANY_DUPLICATES = 0.02


def result_notices(evaluation: Evaluation) -> list[Notice]:
    checks = (
        _failures,
        _text_left_out,
        _small_classes,
        _undefined_auc,
        _duplicates,
        _rare_class,
        _few_rows,
        _no_gain,
    )
    found = [notice for check in checks for notice in check(evaluation)]
    return [*table_notices(evaluation.job.table), *found]


def _failures(evaluation: Evaluation) -> Iterator[Notice]:
    for name, failure in evaluation.failures.items():
        yield Notice("model-failed", f"{name} failed and is left out. {failure.message}")


def _text_left_out(evaluation: Evaluation) -> Iterator[Notice]:
    job = evaluation.job
    yield from text_notices({name: job.learners[name] for name in evaluation.runs}, job.table)


def _small_classes(evaluation: Evaluation) -> Iterator[Notice]:
    table, resampling = evaluation.job.table, evaluation.job.resampling
    folds = round(len(resampling.splits) / evaluation.scorer.design.repeats)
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


def _duplicates(evaluation: Evaluation) -> Iterator[Notice]:
    table, resampling = evaluation.job.table, evaluation.job.resampling
    tested = slice(int(resampling.splits.test_rows[0]) if resampling.kind == "test" else 0, None)
    if table.groups is None and (share := duplicate_share(table, tested)) >= MANY_DUPLICATES:
        yield Notice(
            "duplicate-rows",
            f"{share:.0%} of the tested rows repeat another row, so models can be tested on what"
            " they trained on. If they are true copies, remove them or give --group.",
        )


def _rare_class(evaluation: Evaluation) -> Iterator[Notice]:
    table = evaluation.job.table
    if evaluation.scorer.metric.name in ("accuracy", "error_rate"):
        yield from rare_class_notices(table.class_weights(table.all_rows), table.schema.classes)


def _few_rows(evaluation: Evaluation) -> Iterator[Notice]:
    design = evaluation.scorer.design
    if design.n_units < (FEW_ROWS // 5 if design.grouped else FEW_ROWS):
        yield Notice(
            "few-rows",
            f"Only {counted(design.n_units, 'group' if design.grouped else 'row')} could be tested:"
            " too few for a firm verdict. Tied models may still differ much. Gather more.",
        )


def _no_gain(evaluation: Evaluation) -> Iterator[Notice]:
    ahead = (t for t in evaluation.tests if t.b == BASELINE and t.p_adjusted < SIGNIFICANCE)
    if len(evaluation.runs) > 1 and not any(ahead):
        yield Notice(
            "nothing-beats-baseline",
            "No model is shown to beat ignoring the columns. Check the --target, give costs if"
            " mistakes differ, or gather more rows or better columns.",
        )
