"""Which model to use, and what to expect of it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Array, Floats, ratio, totals
from terazi.evaluation.scorer import PairTest, Score, Scorer
from terazi.learners.catalog import BASELINE

SIGNIFICANCE = 0.05
CHOICE_ROUNDS = 1000
MOST_BLOCKS = 300
REAL_SHARE = 0.75
"""Of a score's variance, which is reckoned cautiously. Simulation on pure noise sets this."""


@dataclass(frozen=True)
class Verdict:
    """`tied` are not shown to be worse than `best`. `gain` is over the baseline; more is better."""

    best: str
    tied: tuple[str, ...]
    recommended: str
    expected_score: float
    expected_interval: tuple[float, float]
    gain: float
    beats_baseline: bool


def reach_verdict(
    scores: list[Score],
    tests: list[PairTest],
    complexity: Mapping[str, int],
    scorer: Scorer,
    seed: int,
) -> Verdict:
    """Recommend the simplest model that is tied with the best and within the margin of it.

    `scores` come best first.
    """
    different = {frozenset((test.a, test.b)) for test in tests if test.p_adjusted < SIGNIFICANCE}
    defined = [score for score in scores if not math.isnan(score.value)]
    best = defined[0]
    tied = [score for score in defined[1:] if {best.name, score.name} not in different]
    simplest_first = sorted(defined, key=lambda score: complexity[score.name])
    eligible = np.array([score is best or score in tied for score in simplest_first])
    signed_scores = scorer.metric.sign * np.array([score.value for score in simplest_first])
    chosen = simplest_first[int(_pick(signed_scores, eligible, scorer.margin))]

    rechosen = _score_after_choosing(simplest_first, signed_scores, eligible, scorer, seed)
    expected = scorer.metric.sign * min(scorer.metric.sign * chosen.value, rechosen)
    bounds = scorer.metric.bounds(scorer.policy)
    expected = min(max(expected, bounds[0]), bounds[1])
    baseline = next(score for score in scores if score.name == BASELINE)
    gain = scorer.metric.sign * (chosen.value - baseline.value)
    return Verdict(
        best.name,
        tuple(score.name for score in tied),
        chosen.name,
        expected,
        chosen.error.interval(chosen.value, bounds, expected),
        gain,
        gain > 0 and {chosen.name, BASELINE} in different,
    )


def _pick(signed_scores: Floats, eligible: Array, margin: float) -> Array:
    """Along the last axis: the first model that is the best, or eligible and near the best."""
    behind = signed_scores.max(axis=-1, keepdims=True) - signed_scores
    return np.asarray(((behind <= 1e-12) | (eligible & (behind <= margin + 1e-12))).argmax(axis=-1))


def _score_after_choosing(
    scores: list[Score], signed_scores: Floats, eligible: Array, scorer: Scorer, seed: int
) -> float:
    """Choose again on bootstrap samples of the held-out rows, and score on the rows left out.

    This is Tsamardinos, Greasidou and Borboudakis's correction. Scores are moved by their
    influences and not recomputed, and rows are drawn in random blocks, so size costs nothing.
    """
    design, random = scorer.design, np.random.default_rng(seed)
    n_blocks = min(design.n_units, MOST_BLOCKS)
    block = random.permutation(design.n_units) % n_blocks
    by_block = [totals(block, design.by_unit(np.nan_to_num(each.influence))) for each in scores]
    influence = scorer.metric.sign * np.array(by_block).T
    # A chance pattern is learned in some folds and found in others, which resampling the held-out
    # rows cannot show. So each model's influences are stretched to its standard error.
    errors = np.nan_to_num([each.error.size for each in scores])
    influence = influence * ratio(
        errors * math.sqrt(REAL_SHARE), np.linalg.norm(influence, axis=0), 0
    )
    drawn = random.integers(n_blocks, size=(CHOICE_ROUNDS, n_blocks))
    drawn += n_blocks * np.arange(CHOICE_ROUNDS)[:, None]
    copies = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    left_out = copies == 0
    share = np.count_nonzero(left_out, axis=1) / n_blocks
    if not (useful := share > 0).any():
        return math.inf
    picks = _pick(
        signed_scores + np.einsum("rb,bm->rm", copies, influence)[useful], eligible, scorer.margin
    )
    moved = np.einsum("rb,bm->rm", left_out, influence)[useful] / share[useful, None]
    moved -= moved.mean(axis=0)  # a model that is always picked keeps exactly its own score
    return float((signed_scores + moved)[np.arange(len(picks)), picks].mean())
