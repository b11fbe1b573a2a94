"""Predictions made elsewhere, in words and grids."""

from collections.abc import Sequence

from terazi.data.weighting import weighting_blocks
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.scorer import PairTest
from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.messages.document import Block, Grid, amount, figure
from terazi.messages.translation import N_, gettext, ngettext, pgettext
from terazi.messages.wording import sentences
from terazi.metrics.catalog import METRICS
from terazi.report.confusion import confusion_grid
from terazi.report.dataset import positive_sentence
from terazi.report.labels import interval_label, p_value
from terazi.report.policy import policy_blocks

_METHODS = {
    "mcnemar": N_("McNemar"),
    "delong": N_("DeLong"),
    "paired_t": N_("paired t"),
    "corrected_t": N_("corrected t"),
}


def scoring_blocks(scoring: ScoredPredictions) -> list[Block]:
    given, positive = scoring.given, scoring.policy.positive
    size = ngettext(
        "{source}: {count:,} row; {target} is the truth.",
        "{source}: {count:,} rows; {target} is the truth.",
        given.n_cases,
    ).format(source=given.cells.source, count=given.n_cases, target=given.target)
    first = sentences(size, positive_sentence(positive, given.classes))
    blocks: list[Block] = [
        first,
        *weighting_blocks(given.weighting),
        *policy_blocks(scoring.policy, given.classes),
    ]
    if scoring.accuracies:
        rows = []
        for score in scoring.accuracies:
            metrics = scoring.metrics(score)
            others = [figure(metrics[name]) for name in ("balanced_accuracy", "f1", "kappa", "mcc")]
            cost = amount(metrics["total_cost"])
            rows.append(
                [score.name, figure(score.value), interval_label(score.interval), *others, cost]
            )
        header = [
            gettext("predicted"),
            METRICS["accuracy"].title,
            gettext("95% interval"),
            pgettext("short for balanced accuracy", "balanced"),
            *(METRICS[name].title for name in ("f1", "kappa", "mcc")),
            gettext("total cost"),
        ]
        blocks.append(Grid(header, rows))
    blocks += [
        confusion_grid(each.outcomes.confusion, given.classes, each.name)
        for each in scoring.accuracies
    ]
    if scoring.areas:
        rows = [
            [each.name, figure(each.value), interval_label(scoring.area_interval(each))]
            for each in scoring.areas
        ]
        blocks.append(Grid([gettext("score"), METRICS["auc"].title, gettext("95% interval")], rows))
    return [*blocks, tests_grid(scoring.tests)] if scoring.tests else blocks


def tests_grid(tests: Sequence[PairTest]) -> Grid:
    rows = [
        [
            test.a,
            test.b,
            gettext(_METHODS[test.method]),
            figure(test.difference),
            *(p_value(p) for p in (test.p, test.p_adjusted)),
            gettext("differ") if test.p_adjusted < SIGNIFICANCE else gettext("not shown to differ"),
        ]
        for test in tests
    ]
    header = [
        gettext("first"),
        gettext("second"),
        gettext("test"),
        gettext("difference"),
        gettext("p"),
        gettext("adjusted p"),
        "",
    ]
    return Grid(header, rows, labels=3)
