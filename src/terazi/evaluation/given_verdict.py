"""Which of some given columns predicts best, and whether it beats always deciding the same."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from terazi.evaluation.confidence_set import SIGNIFICANCE, tied_with_best
from terazi.evaluation.scorer import PairTest, Score, Scorer
from terazi.metrics import significance


@dataclass(frozen=True)
class ScoreVerdict:
    """`tied` are not shown to be worse than `best`. Those of them in `equal` have its very score,
    and then `best` is merely the first by name.

    The baseline always decides `baseline_class`; for AUC it ranks by chance, and has no class.
    `gain` is over its score, and more is better.
    """

    metric: str
    best: str
    tied: tuple[str, ...]
    equal: tuple[str, ...]
    score: float
    interval: tuple[float, float]
    baseline_class: str | None
    baseline_score: float
    gain: float
    beats_baseline: bool


def best_first(scores: Iterable[Score], scorer: Scorer) -> list[Score]:
    """Equal scores go by name, and undefined ones last."""

    def place(score: Score) -> tuple[float, str]:
        behind = math.inf if math.isnan(score.value) else -scorer.metric.sign * score.value
        return _without_rounding_error(behind), score.name

    return sorted(scores, key=place)


def decisions_verdict(
    scores: list[Score], tests: list[PairTest], always: Score, scorer: Scorer
) -> ScoreVerdict:
    """`scores` come best first, and `tests` are of their pairs.

    `always` is the baseline's score, under the name of its class.
    """
    p_values = [scorer.tests([each, always])[0].p for each in scores]
    return _verdict(scores, tests, scorer, always.name, always.value, p_values)


def auc_verdict(areas: list[Score], tests: list[PairTest], scorer: Scorer) -> ScoreVerdict:
    """`areas` come best first, and `tests` are of their pairs."""
    p_values = []
    for area in areas:
        # DeLong's error is 0 for a flawless order of even four rows. This is about no difference.
        lead = area.value - 0.5
        error = math.hypot(area.error.size, lead / math.sqrt(area.error.rows))
        p_values.append(significance.two_sided_p(lead, error))
    return _verdict(areas, tests, scorer, None, 0.5, p_values)


def _verdict(
    scores: list[Score],
    tests: list[PairTest],
    scorer: Scorer,
    baseline_class: str | None,
    baseline_score: float,
    p_values: list[float],
) -> ScoreVerdict:
    """`p_values` are of each score against the baseline's. All count, since the best was picked."""
    best, *others = scores
    gain = scorer.metric.sign * (best.value - baseline_score)
    if _same(best.value, baseline_score):
        gain = 0.0
    return ScoreVerdict(
        metric=scorer.metric.name,
        best=best.name,
        tied=tuple(tied_with_best(scores, tests, scorer)),
        equal=tuple(each.name for each in others if _same(each.value, best.value)),
        score=best.value,
        interval=(float(best.interval[0]), float(best.interval[1])),
        baseline_class=baseline_class,
        baseline_score=baseline_score,
        gain=gain,
        beats_baseline=gain > 0 and significance.holm(p_values)[0] < SIGNIFICANCE,
    )


def _same(first: float, second: float) -> bool:
    return _without_rounding_error(first) == _without_rounding_error(second)


def _without_rounding_error(value: float) -> float:
    """To significant digits, since costs come in any unit."""
    return float(f"{value:.12g}")
