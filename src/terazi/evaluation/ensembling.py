"""An ensemble inside a comparison, from the held-out probabilities that its members have there."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints
from terazi.data.splits import units_of
from terazi.evaluation.job import Job, Rounds
from terazi.learners.catalog import FITTED_TO_COSTS, QUERYABLE
from terazi.learners.ensemble.learner import Ensemble, Mixture
from terazi.learners.ensemble.selection import member_weights, price_of
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

LEAVE_ONE_OUT_BLOCKS = 20


def drawn_ensembles(job: Job) -> dict[str, Mixture]:
    """The job's ensembles whose members are other learners of the job. Any other trains alone."""
    others = {name: each for name, each in job.learners.items() if each.kind != Ensemble.name}
    ensembles = {}
    for name, learner in job.learners.items():
        if not isinstance(learner, Ensemble):
            continue
        if not learner.members:
            members = {key: each for key, each in others.items() if each.kind in QUERYABLE}
            steady = {k: each for k, each in members.items() if each.kind not in FITTED_TO_COSTS}
            if job.context.metric.name == "cost" and len(steady) > 1:
                members = steady  # so that its probabilities, and the advice, hold at other costs
            if len(members) > 1:
                ensembles[name] = Mixture(members)
        elif others.keys() >= set(learner.member_specs):
            members = {spec: others[spec] for spec in learner.member_specs}
            ensembles[name] = Mixture(members, priced=False)
    return ensembles


def mixed_rounds(
    job: Job, mixture: Mixture, results: Mapping[str, Rounds]
) -> tuple[Rounds, Mixture]:
    """The ensemble's outcomes, and the mixture with the weights that all held-out rows choose.

    Each round is scored with weights that none of its rows had a say in.
    """
    members = {name: results[name] for name in mixture.learners if name in results}
    outcomes = next(iter(members.values())).held_out
    actual, row_weights = outcomes.actual, outcomes.weights
    prices = np.array([price_of(each.n_terms) * mixture.priced for each in members.values()])
    class_weights = job.resampling.splits.training_class_weights(job.table)

    def by_round(policy: DecisionPolicy, which: Bools) -> DecisionPolicy:
        return policy.for_class_weights(class_weights[outcomes.rounds[which]])

    # A finished ensemble takes the mean of its members' own probabilities, and then the prior.
    everything = np.ones(len(actual), dtype=bool)
    before_prior = by_round(job.context.policy, everything).before_prior
    own = [before_prior(each.held_out.probabilities) for each in members.values()]

    def mean_of(weights: Floats, which: Bools) -> Floats:
        mean = _mean(weights, [each[which] for each in own])
        return by_round(job.context.policy, which).after_prior(mean)

    def chosen_by(which: Bools) -> Floats:
        probabilities, policy = [each[which] for each in own], by_round(job.context.policy, which)
        return member_weights(probabilities, actual[which], row_weights[which], prices, policy)

    def settled(choosing: Bools) -> tuple[Floats, DecisionPolicy]:
        policy = job.context.policy
        if not choosing.any():  # as in the first round in time: no evidence, so an even mix
            weights = np.full(len(members), 1 / len(members))
            return weights, policy if policy.target is None else replace(policy, threshold=0.5)
        weights = chosen_by(choosing)
        if policy.target is not None:
            in_use = policy.weights_in_use(actual[choosing], row_weights[choosing])
            policy = policy.reaching_target(mean_of(weights, choosing), actual[choosing], in_use)
        return weights, policy

    mixed, decided = np.empty_like(outcomes.probabilities), np.empty_like(outcomes.decided)
    choices: list[dict[str, object]] = []
    training = None
    for scored, choosing in _blocks(job):
        weights, policy = settled(choosing)
        mixed[scored] = mean_of(weights, scored)
        amounts = None if outcomes.amounts is None else outcomes.amounts[scored]
        decided[scored] = by_round(policy, scored).decide(mixed[scored], amounts)
        choices.append({} if policy.threshold is None else {"threshold": policy.threshold})
        if training is None:
            on_training = [each.training for each in members.values() if each.training]
            training = _mixed(weights, on_training, policy.for_class_weights(class_weights[0]))
    final = chosen_by(everything).tolist()
    heaviest_first = sorted(zip(members, final, strict=True), key=lambda pair: -pair[1])
    named = {name: weight for name, weight in heaviest_first if weight}
    held_out = replace(outcomes, probabilities=mixed, decided=decided)
    n_terms = sum(members[name].n_terms for name in named)
    return Rounds(held_out, training, choices, [], [named], n_terms), Mixture(
        mixture.learners, named
    )


def _blocks(job: Job) -> Iterator[tuple[Bools, Bools]]:
    """The held-out entries that are scored together, and those that may choose their weights."""
    splits = job.resampling.splits
    units = units_of(job.table, splits.test_rows)
    blocks: Ints = splits.rounds
    if job.resampling.kind == "loo":
        blocks = blocks % LEAVE_ONE_OUT_BLOCKS
    for block in np.unique(blocks):
        scored = blocks == block
        if job.table.times is not None:
            yield scored, blocks < block
        else:  # a repeat tests the same rows again, and they must have no say there either
            yield scored, ~np.isin(units, units[scored], kind="table")


def _mixed(weights: Floats, members: list[Outcomes], policy: DecisionPolicy) -> Outcomes:
    """Of members that were all trained with the policy's class weights."""
    own = [policy.before_prior(each.probabilities) for each in members]
    mean = policy.after_prior(_mean(weights, own))
    return replace(members[0], probabilities=mean, decided=policy.decide(mean, members[0].amounts))


def _mean(weights: Floats, probabilities: list[Floats]) -> Floats:
    mean = np.zeros_like(probabilities[0])
    for weight, each in zip(weights, probabilities, strict=True):
        mean += weight * each
    return mean
