"""The baseline's outcomes, without what it seems to know only because its rounds differ."""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import shares
from terazi.evaluation.job import Job, Rounds
from terazi.metrics.outcomes import Outcomes


def without_round_effects(job: Job, baseline: Rounds) -> Rounds:
    outcomes = baseline.held_out
    if job.resampling.kind == "loo" and not job.context.policy.uses_threshold:
        outcomes = _decided_from_all_rows(job, outcomes)
    if job.context.top is not None:
        outcomes = _with_mean_probabilities(outcomes)
    return replace(baseline, held_out=outcomes)


def _decided_from_all_rows(job: Job, outcomes: Outcomes) -> Outcomes:
    """Leaving a row out tips even classes against it, and anything would beat a score of 0."""
    class_weights = job.table.class_weights(job.table.all_rows)
    policy = job.context.policy.for_class_weights(class_weights)
    probabilities = np.tile(policy.after_prior(shares(class_weights)), (len(outcomes.actual), 1))
    return replace(outcomes, decided=policy.decide(probabilities, outcomes.amounts))


def _with_mean_probabilities(outcomes: Outcomes) -> Outcomes:
    """Its rounds' probabilities differ a little, and a list drawn from them would pick by round."""
    mean = np.tile(outcomes.probabilities.mean(axis=0), (len(outcomes.actual), 1))
    return replace(outcomes, probabilities=mean)
