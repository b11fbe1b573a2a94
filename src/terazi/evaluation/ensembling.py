"""An ensemble inside a comparison, from the held-out probabilities that its members have there."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints
from terazi.data.resampling.splits import units_of
from terazi.evaluation.job import Failure, Job, Rounds
from terazi.learners.catalog import FITTED_TO_COSTS, QUERYABLE
from terazi.learners.ensemble.learner import Ensemble
from terazi.learners.ensemble.mixture import Mixture
from terazi.learners.ensemble.selection import choose_weights, member_weights, price_of
from terazi.messages.translation import gettext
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


def with_ensembles(
    job: Job,
    ensembles: Mapping[str, Mixture],
    results: Mapping[str, Rounds],
    failures: Mapping[str, Failure],
) -> tuple[Job, dict[str, Rounds], dict[str, Failure]]:
    """The job, results and failures, joined by those of the ensembles of its learners."""
    learners, results, failures = dict(job.learners), dict(results), dict(failures)
    for name, mixture in ensembles.items():
        if members := {each: learners[each] for each in mixture.learners if each in results}:
            present = Mixture(members, priced=mixture.priced)
            results[name], learners[name] = mixed_rounds(job, present, results)
        elif failures.keys() >= mixture.learners.keys():
            failures[name] = Failure(gettext("None of its members could be fitted."))
    return replace(job, learners=learners), results, failures


def mixed_rounds(
    job: Job, mixture: Mixture, results: Mapping[str, Rounds]
) -> tuple[Rounds, Mixture]:
    """The ensemble's outcomes, and the mixture with the weights that all held-out rows choose.

    Each round is scored with weights that none of its rows had a say in.
    """
    members = {name: results[name] for name in mixture.learners}
    blend = _Blend(job, members, mixture.priced)
    outcomes = blend.outcomes
    mixed, decided = np.empty_like(outcomes.probabilities), np.empty_like(outcomes.decided)
    choices: list[dict[str, object]] = []
    training = None
    for scored, choosing in _blocks(job):
        weights, policy = blend.settled(choosing)
        mixed[scored] = blend.mean(weights, scored)
        amounts = None if outcomes.amounts is None else outcomes.amounts[scored]
        decided[scored] = blend.by_round(policy, scored).decide(mixed[scored], amounts)
        choices.append({} if policy.threshold is None else {"threshold": policy.threshold})
        if training is None:
            on_training = [each.training for each in members.values() if each.training]
            training = _mixed(
                weights, on_training, policy.for_class_weights(blend.class_weights[0])
            )
    final = blend.final_weights()
    held_out = replace(outcomes, probabilities=mixed, decided=decided)
    n_terms = sum(members[name].n_terms for name in final)
    rounds = Rounds(held_out, training, choices, [], [final], n_terms)
    return rounds, Mixture(mixture.learners, final)


class _Blend:
    """The members' held-out probabilities, of which any entries can choose weights or be mixed."""

    def __init__(self, job: Job, members: Mapping[str, Rounds], priced: bool) -> None:
        self._policy, self._names = job.context.policy, list(members)
        self.outcomes = next(iter(members.values())).held_out
        self.class_weights = job.resampling.splits.training_class_weights(job.table)
        self._prices = np.array([price_of(each.n_terms) * priced for each in members.values()])
        self._everything = np.ones(len(self.outcomes.actual), dtype=bool)
        # A finished ensemble takes the mean of its members' own probabilities, and then the prior.
        before_prior = self.by_round(self._policy, self._everything).before_prior
        self._own = [before_prior(each.held_out.probabilities) for each in members.values()]

    def by_round(self, policy: DecisionPolicy, which: Bools) -> DecisionPolicy:
        return policy.for_class_weights(self.class_weights[self.outcomes.rounds[which]])

    def mean(self, weights: Floats, which: Bools) -> Floats:
        used = np.flatnonzero(weights)
        mean = _mean(weights[used], [self._own[member][which] for member in used])
        return self.by_round(self._policy, which).after_prior(mean)

    def _chosen_by(self, which: Bools) -> Floats:
        actual, row_weights = self.outcomes.actual[which], self.outcomes.weights[which]
        if self._policy.prior is None:  # so that many classes' probabilities are not copied
            likelihoods = np.array([each[which, actual] for each in self._own])
            return choose_weights(likelihoods, row_weights, self._prices)
        probabilities = [each[which] for each in self._own]
        policy = self.by_round(self._policy, which)
        return member_weights(probabilities, actual, row_weights, self._prices, policy)

    def settled(self, choosing: Bools) -> tuple[Floats, DecisionPolicy]:
        """The weights, and the policy with any threshold, that these entries choose."""
        policy = self._policy
        if not choosing.any():  # as in the first round in time: no evidence, so an even mix
            weights = np.full(len(self._names), 1 / len(self._names))
            return weights, policy if policy.target is None else replace(policy, threshold=0.5)
        weights = self._chosen_by(choosing)
        if policy.target is not None:
            actual = self.outcomes.actual[choosing]
            in_use = policy.weights_in_use(actual, self.outcomes.weights[choosing])
            policy = policy.reaching_target(self.mean(weights, choosing), actual, in_use)
        return weights, policy

    def final_weights(self) -> dict[str, float]:
        """By all the entries: the heaviest first, and none of 0."""
        weights = zip(self._names, self._chosen_by(self._everything).tolist(), strict=True)
        return {name: each for name, each in sorted(weights, key=lambda pair: -pair[1]) if each}


def _blocks(job: Job) -> Iterator[tuple[Bools, Bools]]:
    """The held-out entries that are scored together, and those that may choose their weights."""
    splits = job.resampling.splits
    units = units_of(job.table, splits.test_rows)
    blocks: Ints = splits.rounds
    if job.resampling.kind == "loo":
        blocks = blocks % LEAVE_ONE_OUT_BLOCKS
    elif len(splits) == 1 and not job.is_in_time_order:  # cut short, so its halves take turns
        blocks = (units % 2).astype(np.int32)
    for block in np.unique(blocks):
        scored = blocks == block
        if job.is_in_time_order:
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
