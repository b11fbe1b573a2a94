"""Which model to use, and what to expect of it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import scipy  # its parts load on first use

from terazi.evaluation.recommendation import Basis, Contest
from terazi.evaluation.scorer import PairTest, Score
from terazi.evaluation.selection_bias import expected_score
from terazi.evaluation.usefulness import beating_baseline
from terazi.learners.catalog import BASELINE
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences

POWER = 0.8
"""The chance of telling the best two apart that `rows_to_settle` would give."""
MOST_GROWTH = 1000
"""To need over so many times the table's rows is hopeless."""


@dataclass(frozen=True)
class Readable:
    """The best model that a person can read, and how far its score trails the recommended one's."""

    name: str
    behind: float


@dataclass(frozen=True)
class Verdict:
    """`tied` are not shown to be worse than `best`. `gain` is over the baseline; more is better.

    A `caveat` says why the rounds support nothing but the scores, if they do not.
    """

    best: str
    tied: tuple[str, ...]
    recommended: str
    expected_score: float
    expected_interval: tuple[float, float]
    gain: float
    beats_baseline: bool
    readable: Readable | None
    basis: Basis
    rows_to_settle: int | None
    caveat: str | None


def reach_verdict(
    scores: Sequence[Score],
    tests: Sequence[PairTest],
    contest: Contest,
    readable: Collection[str],
    n_rows: int,
    seed: int,
) -> Verdict:
    """`scores` come best first, and `readable` names the models that a person can read."""
    scorer, winner = contest.scorer, contest.winner
    tied = {
        score.name for score, is_tied in zip(contest.scores, contest.tied, strict=True) if is_tied
    }
    expected = expected_score(contest, seed)
    baseline = next(score for score in scores if score.name == BASELINE)
    return Verdict(
        best=scores[0].name,
        tied=tuple(score.name for score in scores[1:] if score.name in tied),
        recommended=winner.name,
        expected_score=expected,
        expected_interval=winner.error.interval(
            winner.value, scorer.metric.bounds(scorer.policy), expected
        ),
        gain=scorer.metric.sign * (winner.value - baseline.value),
        beats_baseline=winner.name in beating_baseline(scores, tests, scorer.metric.sign),
        readable=_best_readable(contest, readable),
        basis=contest.basis,
        rows_to_settle=_rows_to_settle(scores, contest, n_rows),
        caveat=None,
    )


def verdict_of_scores(
    scores: Sequence[Score], contest: Contest, readable: Collection[str], flaw: str
) -> Verdict:
    """For rounds that have a `flaw`: who scored best, and no claim beyond that."""
    winner, baseline = contest.winner, next(score for score in scores if score.name == BASELINE)
    limit = gettext(
        "So the scores come without intervals or tests: they do not show that one model is better"
        " than another, or as good, nor what to expect on new rows."
    )
    return Verdict(
        best=scores[0].name,
        tied=(),
        recommended=winner.name,
        expected_score=math.nan,
        expected_interval=(math.nan, math.nan),
        gain=contest.scorer.metric.sign * (winner.value - baseline.value),
        beats_baseline=False,
        readable=_best_readable(contest, readable),
        basis=contest.basis,
        rows_to_settle=None,
        caveat=sentences(flaw, limit),
    )


def _best_readable(contest: Contest, readable: Collection[str]) -> Readable | None:
    """By the same rule as the recommended model, among the readable ones."""
    if contest.winner.name in readable:
        return Readable(contest.winner.name, 0.0)
    if not any(score.name in readable for score in contest.scores):
        return None
    best = contest.among(readable).winner
    return Readable(best.name, contest.scorer.metric.sign * (contest.winner.value - best.value))


def _rows_to_settle(scores: Sequence[Score], contest: Contest, n_rows: int) -> int | None:
    """The size of table that would tell the best two apart, if their gap is as it looks here."""
    if len(contest.scores) < 2:
        return None
    first, second = (contest.scores.index(score) for score in scores[:2])
    gap = contest.signed_scores[first] - contest.signed_scores[second]
    if gap <= 0 or not contest.tied[second]:
        return None
    wanted = contest.confidence_set.critical[second] + scipy.special.ndtri(POWER)
    growth = float(wanted * contest.confidence_set.errors[second, first] / gap) ** 2
    if growth > MOST_GROWTH:
        return None
    rows = math.ceil(n_rows * growth)
    return round(rows, 2 - len(str(rows)))
