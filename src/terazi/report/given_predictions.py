"""Predictions made elsewhere, in words and grids."""

from collections.abc import Sequence

from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.scorer import PairTest
from terazi.evaluation.verdict import SIGNIFICANCE
from terazi.messages.document import Block, Grid, amount, figure
from terazi.messages.wording import counted
from terazi.report.comparison import span
from terazi.report.tables import confusion_grid, policy_blocks

_METHODS = {
    "mcnemar": "McNemar",
    "delong": "DeLong",
    "paired_t": "paired t",
    "corrected_t": "corrected t",
}


def scoring_blocks(scoring: ScoredPredictions) -> list[Block]:
    given, positive = scoring.given, scoring.policy.positive
    first = (
        f"{given.cells.source}: {counted(len(given.actual), 'row')}; {given.target} is the truth."
    )
    if positive is not None:
        first += f" The positive class is {given.classes[positive]}."
    blocks: list[Block] = [first, *policy_blocks(scoring.policy, given.classes)]
    if scoring.accuracies:
        rows = []
        for score in scoring.accuracies:
            metrics = scoring.metrics(score)
            others = [figure(metrics[name]) for name in ("balanced_accuracy", "f1", "kappa", "mcc")]
            cost = amount(metrics["total_cost"])
            rows.append([score.name, figure(score.value), span(score.interval), *others, cost])
        header = [
            "predicted",
            "accuracy",
            "95% interval",
            "balanced",
            "F1",
            "kappa",
            "MCC",
            "total cost",
        ]
        blocks.append(Grid(header, rows))
    blocks += [
        confusion_grid(each.outcomes.confusion, given.classes, each.name)
        for each in scoring.accuracies
    ]
    if scoring.areas:
        rows = [
            [each.name, figure(each.value), span(scoring.area_interval(each))]
            for each in scoring.areas
        ]
        blocks.append(Grid(["score", "AUC", "95% interval"], rows))
    return [*blocks, tests_grid(scoring.tests)] if scoring.tests else blocks


def tests_grid(tests: Sequence[PairTest]) -> Grid:
    rows = [
        [
            test.a,
            test.b,
            _METHODS[test.method],
            figure(test.difference),
            *(p_value(p) for p in (test.p, test.p_adjusted)),
            "differ" if test.p_adjusted < SIGNIFICANCE else "not shown to differ",
        ]
        for test in tests
    ]
    return Grid(["first", "second", "test", "difference", "p", "adjusted p", ""], rows, labels=3)


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else figure(p)
