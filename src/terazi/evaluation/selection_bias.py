"""What to expect of a model that was picked for doing well on the very rows that scored it."""

import math
from collections.abc import Sequence

import numpy as np

from terazi.compute.arrays import Floats, Longs, ratio, totals
from terazi.evaluation.recommendation import Contest
from terazi.evaluation.scorer import Score
from terazi.evaluation.uncertainty import Design

CHOICE_ROUNDS = 1000
MOST_BLOCKS = 300
REAL_SHARE = 0.75
"""Of a score's variance, which is reckoned cautiously. Simulation on pure noise sets this."""


def expected_score(contest: Contest, seed: int) -> float:
    """The winner's score, less what the choice may have added to it."""
    metric, own = contest.scorer.metric, contest.winner.value
    if not contest.informative.any():
        return own  # the baseline is never picked for a lucky score
    # Picking at random among the candidates would get their mean, and no rule does worse. On a few
    # rows, the bootstrap alone would say that it does.
    at_random = contest.signed_scores[contest.candidates(contest.signed_scores)].mean()
    signed = min(metric.sign * own, max(_signed_score_after_choosing(contest, seed), at_random))
    return metric.sign * float(signed)


def _signed_score_after_choosing(contest: Contest, seed: int) -> float:
    """Choose again on bootstrap samples of the held-out rows, and score on the rows left out.

    This is Tsamardinos, Greasidou and Borboudakis's correction. Scores are moved by their
    influences and not recomputed, and rows are drawn in random blocks, so size costs nothing.
    """
    design, random = contest.scorer.design, np.random.default_rng(seed)
    n_blocks = min(design.n_units, MOST_BLOCKS)
    blocks = random.permutation(design.n_units) % n_blocks
    on_scores = contest.scorer.metric.sign * _block_influences(contest.scores, design, blocks)
    on_losses = _block_influences(contest.log_losses, design, blocks)
    drawn = random.integers(n_blocks, size=(CHOICE_ROUNDS, n_blocks))
    drawn += n_blocks * np.arange(CHOICE_ROUNDS)[:, None]
    copies = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    copies = copies[(copies == 0).any(axis=1)]
    if not len(copies):
        return math.inf
    picks = contest.pick(
        contest.signed_scores + np.einsum("rb,bm->rm", copies, on_scores),
        contest.losses + np.einsum("rb,bm->rm", copies, on_losses),
    )
    left_out = copies == 0
    moved = np.einsum("rb,bm->rm", left_out, on_scores) / left_out.mean(axis=1, keepdims=True)
    moved -= moved.mean(axis=0)  # a model that is always picked keeps exactly its own score
    return float((contest.signed_scores + moved)[np.arange(len(picks)), picks].mean())


def _block_influences(scores: Sequence[Score], design: Design, blocks: Longs) -> Floats:
    """[block, model]."""
    influence = np.array(
        [totals(blocks, design.by_unit(np.nan_to_num(each.influence))) for each in scores]
    ).T
    # A chance pattern is learned in some folds and found in others, which resampling the held-out
    # rows cannot show. So each model's influences are stretched to its standard error.
    errors = np.nan_to_num([each.error.size for each in scores]) * math.sqrt(REAL_SHARE)
    return np.asarray(influence * ratio(errors, np.linalg.norm(influence, axis=0), 0))
