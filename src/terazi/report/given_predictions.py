"""Predictions made elsewhere, in words and blocks."""

from collections.abc import Sequence
from dataclasses import replace

from terazi.data.reading.predictions import Predictions
from terazi.data.reading.typed_matrix import TypedMatrix
from terazi.data.weighting import weighting_blocks
from terazi.evaluation.confidence_set import SIGNIFICANCE
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.given_verdict import ScoreVerdict
from terazi.evaluation.scorer import PairTest
from terazi.messages.document import Block, Grid, amount, figure
from terazi.messages.translation import N_, gettext, ngettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.metrics.catalog import METRICS
from terazi.report.confusion import confusion_grid
from terazi.report.dataset import positive_sentence
from terazi.report.given_lists import lists_grid
from terazi.report.given_verdict import verdict_paragraphs
from terazi.report.groups import group_blocks
from terazi.report.labels import interval_label, metric_label, p_value
from terazi.report.policy import policy_blocks
from terazi.report.shortlist import budget_blocks
from terazi.report.verdict import as_verdict

_METHODS = {
    "mcnemar": N_("McNemar"),
    "delong": N_("DeLong"),
    "paired_t": N_("paired t"),
    "corrected_t": N_("corrected t"),
}
_CLOSE_CALL = N_(
    "This table allows for testing every pair, while the verdict tests each column once, against"
    " its strongest rival. On a close call, as here, the two can disagree."
)


def scoring_blocks(scoring: ScoredPredictions) -> list[Block]:
    first, *further = verdict_paragraphs(scoring)
    return [*about_blocks(scoring), *figure_blocks(scoring), as_verdict(first), *further]


def about_blocks(scoring: ScoredPredictions) -> list[Block]:
    """The rows, the costs, and how probabilities became decisions."""
    given, positive = scoring.given, scoring.policy.positive
    first = sentences(_size(given), positive_sentence(positive, given.classes))
    blocks: list[Block] = [
        first,
        *weighting_blocks(given.weighting),
        *policy_blocks(scoring.policy, given.classes),
        *budget_blocks(scoring.top, scoring.policy, given.classes),
    ]
    if (names := list(scoring.costed_probabilities)) and positive is not None:
        message = ngettext(
            "{columns} is read as the probability of {positive}, and each row gets the class of"
            " least expected cost.",
            "{columns} are read as probabilities of {positive}, and each row gets the class of"
            " least expected cost.",
            len(names),
        )
        blocks.append(message.format(columns=listing(names), positive=given.classes[positive]))
    return blocks


def _size(given: Predictions) -> str:
    if isinstance(given, TypedMatrix):
        return ngettext(
            "The matrix counts {count:,} row.", "The matrix counts {count:,} rows.", given.n_cases
        ).format(count=given.n_cases)
    return ngettext(
        "{source}: {count:,} row; {target} is the truth.",
        "{source}: {count:,} rows; {target} is the truth.",
        given.n_cases,
    ).format(source=given.cells.source, count=given.n_cases, target=given.target)


def figure_blocks(scoring: ScoredPredictions) -> list[Block]:
    blocks: list[Block] = [_decisions_grid(scoring)] if scoring.decisions else []
    blocks += [
        confusion_grid(each.outcomes.confusion, scoring.given.classes, each.name)
        for each in scoring.decisions
    ]
    if scoring.areas:
        rows = [
            [each.name, figure(each.value), interval_label(each.interval)] for each in scoring.areas
        ]
        blocks.append(Grid([gettext("score"), METRICS["auc"].title, gettext("95% interval")], rows))
    classes, positive = scoring.given.classes, scoring.policy.positive
    verdicts = {scoring.metric: scoring.decisions_verdict, METRICS["auc"]: scoring.auc_verdict}
    if lists := scoring.lists:
        blocks.append(lists_grid(lists, classes[positive or 0]))
        verdicts[lists.scorer.metric] = lists.verdict
    for metric, tests in scoring.tests.items():
        if tests:
            caption = gettext("Differences in {metric}:").format(metric=metric_label(metric))
            blocks.append(replace(tests_grid(tests), caption=caption))
            if (verdict := verdicts[metric]) and _disagree(verdict, tests):
                blocks.append(gettext(_CLOSE_CALL))
    return [*blocks, *group_blocks(scoring.groups, classes, positive)]


def _disagree(verdict: ScoreVerdict, tests: Sequence[PairTest]) -> bool:
    return any(
        (test.p_adjusted < SIGNIFICANCE) == (test.b in verdict.tied)
        for test in tests
        if test.a == verdict.best
    )


def _decisions_grid(scoring: ScoredPredictions) -> Grid:
    """Best first, and led by the metric that ranks."""
    titles = {
        "accuracy": METRICS["accuracy"].title,
        "balanced_accuracy": pgettext("short for balanced accuracy", "balanced"),
        **{name: METRICS[name].title for name in ("f1", "kappa", "mcc")},
    }
    metric = scoring.metric
    cost_title = pgettext("a short heading beside the total cost", "cost a row")
    ranking = titles.pop(metric.name, cost_title if metric.in_cost_units else metric.title)
    rows = []
    for score in scoring.decisions:
        metrics = scoring.metrics(score)
        others = [figure(metrics[name]) for name in titles]
        cost = amount(metrics["total_cost"])
        rows.append(
            [score.name, figure(score.value), interval_label(score.interval), *others, cost]
        )
    header = [gettext("predicted"), ranking, gettext("95% interval"), *titles.values()]
    return Grid([*header, gettext("total cost")], rows)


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
