"""Warnings about a comparison's result."""

from collections.abc import Iterator

import numpy as np

from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.data_checks import duplicate_share, rare_class_notices, table_notices
from terazi.evaluation.departures import STOPPED, departures
from terazi.messages.errors import Notice
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import quote, quoted, sentences
from terazi.models.training import text_notices

FEW_ROWS = 100
MANY_DUPLICATES = 0.02


def result_notices(evaluation: Evaluation) -> list[Notice]:
    checks = (
        _unsuited_rounds,
        _doubtful_metric,
        _unexpected_departures,
        _text_left_out,
        _small_classes,
        _undefined_auc,
        _duplicates,
        _rare_class,
        _few_rows,
        _no_gain,
    )
    notices = [notice for check in checks for notice in check(evaluation)]
    return [*table_notices(evaluation.job.table), *notices]


def _unsuited_rounds(evaluation: Evaluation) -> Iterator[Notice]:
    if evaluation.job.resampling.flaw and (caveat := evaluation.verdict.caveat):
        yield Notice("no-intervals", caveat)


def _doubtful_metric(evaluation: Evaluation) -> Iterator[Notice]:
    yield from evaluation.scorer.metric.notices()


def _unexpected_departures(evaluation: Evaluation) -> Iterator[Notice]:
    for departure in departures(evaluation):
        if departure.expected:
            continue
        if departure.status == STOPPED:
            yield Notice("stopped-early", departure.reason)
        else:
            yield Notice("model-failed", departure.reason)


def _text_left_out(evaluation: Evaluation) -> Iterator[Notice]:
    job = evaluation.job
    tested = [name for name in job.learners if name in evaluation.ranking]
    yield from text_notices({name: job.learners[name] for name in tested}, job.table)


def _small_classes(evaluation: Evaluation) -> Iterator[Notice]:
    table, resampling = evaluation.job.table, evaluation.job.resampling
    folds = round(len(resampling.splits) / evaluation.scorer.design.repeats)
    sizes = zip(table.schema.classes, np.bincount(table.labels).tolist(), strict=True)
    small = {label: size for label, size in sizes if size < folds}
    if not small or resampling.kind != "cv":
        return
    if len(small) > 1:
        message = gettext(
            "The classes {classes} have fewer rows than the {folds} folds, so some folds test none."
            " Their scores are rough; merge them with other classes or gather more rows."
        ).format(classes=quoted(small, 4), folds=folds)
    else:
        ((label, size),) = small.items()
        message = ngettext(
            "The class {label} has {count:,} row, fewer than the {folds} folds, so some folds test"
            " none. Its scores are rough; merge it with another class or gather more rows.",
            "The class {label} has {count:,} rows, fewer than the {folds} folds, so some folds test"
            " none. Its scores are rough; merge it with another class or gather more rows.",
            size,
        ).format(label=quote(label), count=size, folds=folds)
    yield Notice("small-class", message)


def _undefined_auc(evaluation: Evaluation) -> Iterator[Notice]:
    splits = evaluation.job.resampling.splits
    if len(splits) == len(splits.test_rows):
        message = gettext(
            "AUC is undefined: each model was tested on one row, and scores from different"
            " models cannot fairly be ranked together. Use fewer folds to get it."
        )
        yield Notice("auc-undefined", message)


def _duplicates(evaluation: Evaluation) -> Iterator[Notice]:
    table, resampling = evaluation.job.table, evaluation.job.resampling
    tested = slice(int(resampling.splits.test_rows[0]) if resampling.kind == "test" else 0, None)
    if table.groups is None and (share := duplicate_share(table, tested)) >= MANY_DUPLICATES:
        if table.times is None:
            message = gettext(
                "{share:.0%} of the tested rows repeat another row, so models can be tested on what"
                " they trained on. If they are true copies, remove them or give --group."
            )
        else:  # --group is refused beside --time
            message = gettext(
                "{share:.0%} of the tested rows repeat another row, so models can be tested on what"
                " they trained on. If they are true copies, remove them."
            )
        yield Notice("duplicate-rows", message.format(share=share))


def _rare_class(evaluation: Evaluation) -> Iterator[Notice]:
    table = evaluation.job.table
    if evaluation.scorer.metric.name in ("accuracy", "error_rate"):
        weights = evaluation.scorer.policy.class_weights_in_use(table.class_weights(table.all_rows))
        yield from rare_class_notices(weights, table.schema.classes)


def _few_rows(evaluation: Evaluation) -> Iterator[Notice]:
    design = evaluation.scorer.design
    if design.n_units >= (FEW_ROWS // 5 if design.grouped else FEW_ROWS):
        return
    if design.grouped:
        too_few = ngettext(
            "Only {count:,} group could be tested: too few for a firm verdict.",
            "Only {count:,} groups could be tested: too few for a firm verdict.",
            design.n_units,
        )
    else:
        too_few = ngettext(
            "Only {count:,} row could be tested: too few for a firm verdict.",
            "Only {count:,} rows could be tested: too few for a firm verdict.",
            design.n_units,
        )
    remedy = gettext("Tied models may still differ much. Gather more.")
    yield Notice("few-rows", sentences(too_few.format(count=design.n_units), remedy))


def _no_gain(evaluation: Evaluation) -> Iterator[Notice]:
    if len(evaluation.results) > 1 and not evaluation.contest.has_useful_model:
        message = gettext(
            "No model is shown to beat ignoring the columns. Check the --target, give costs if"
            " mistakes differ, or gather more rows or better columns."
        )
        yield Notice("nothing-beats-baseline", message)
