"""Evolving a short list of rules against the user's metric or costs."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints, Longs, ratio, shares
from terazi.data.bands import equal_frequency
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.common_levels import commonest_levels
from terazi.learners.conditions import Condition, merged, packed, row_sets
from terazi.learners.contract import Context, Method
from terazi.learners.genetic.evolution import Lineage, evolve
from terazi.learners.rules.model import RuleList, first_match
from terazi.learners.settings import Amount, Count
from terazi.learners.tracing import Trace
from terazi.learners.wrappers.base import Wrapped
from terazi.metrics.confusion import Margins
from terazi.metrics.metric import OfConfusion
from terazi.metrics.outcomes import Outcomes

MOST_ROWS = 10_000
THRESHOLDS = 12
MOST_LEVELS = 30
SMOOTHING = 1.0


@dataclass(frozen=True, eq=False)
class Evolved(Wrapped):
    structure = "evolved"

    history: Floats


@dataclass(frozen=True, eq=False)
class GeneticRulesTrace(Trace):
    """Gene g stands for `pool[g - 1]`, and costs `price`."""

    method = "genetic_rules"

    schema: Schema
    pool: list[Condition]
    metric: str
    price: float
    lineage: Lineage
    fittest: Array


@dataclass(kw_only=True, eq=False, repr=False)
class GeneticRules(Method):
    """A genome is a list of rules; the rows that a rule takes decide its class."""

    name = "genetic"
    complexity = 12

    population: Count = 100
    """The number of rule lists in each generation."""
    generations: Count = 100
    """The number of generations to evolve."""
    rules: Count | None = None
    """The most rules in the list. None is four more than there are classes."""
    conditions: Count = 3
    """The most conditions in a rule."""
    penalty: Amount = 1
    """The training errors that each condition must save. Higher gives shorter rules."""

    def seconds(self, table: Table) -> float:
        return 5e-6 * self.population * self.generations * table.n_classes

    def learn(self, table: Table, rows: Ints, context: Context) -> Evolved:
        random, weights, sample = context.random(), table.weights[rows], rows
        if len(rows) > MOST_ROWS or np.ptp(weights):  # so that fitness only has to count bits
            sample = random.choice(rows, MOST_ROWS, p=shares(weights))
        pool = _conditions(table, sample)
        sets = row_sets(pool, table, sample)  # gene 0 is no condition
        classes = np.array(
            [packed(table.labels[sample] == label) for label in range(table.n_classes)]
        )
        price = self.penalty * context.metric.unit(context.policy) / min(len(rows), len(sample))

        def fitness(genomes: Array) -> Floats:
            signed_scores = _signed_scores(_counts(genomes, sets, classes), context)
            return np.asarray(signed_scores - price * np.count_nonzero(genomes, axis=(1, 2)))

        shape = (self.population, self.rules or min(4 + table.n_classes, 30), self.conditions)
        start = random.integers(len(sets), size=shape) * (random.random(shape) < 0.3)
        mutate = partial(_mutated, len(sets), random)
        lineage = Lineage(context.tracer.extent) if context.tracer else None
        best, history = evolve(start, fitness, mutate, self.generations, random, lineage)
        if context.tracer and lineage:
            context.tracer.traces.append(
                GeneticRulesTrace(table.schema, pool, context.metric.title, price, lineage, best)
            )
        premises = [merged(pool[gene - 1] for gene in rule if gene) for rule in best if rule.any()]
        used = np.unique(first_match(premises, table, rows))
        premises = [each for index, each in enumerate(premises) if index in used]
        return Evolved(RuleList.counted_on(premises, table, rows, SMOOTHING), history)


def _mutated(n_genes: int, random: np.random.Generator, genomes: Array) -> Array:
    """About two genes of each genome are nudged, drawn anew or cleared."""
    # Neighbouring conditions are neighbouring thresholds, so a small step fine-tunes.
    nudged = np.where(genomes > 0, (genomes + random.choice([-1, 1], genomes.shape)) % n_genes, 0)
    fates = [nudged, random.integers(n_genes, size=genomes.shape), genomes * 0, genomes]
    drawn = (random.random(genomes.shape) * genomes[0].size * 1.5).astype(int).clip(0, 3)
    return np.asarray(np.choose(drawn, fates))


def _conditions(table: Table, rows: Ints) -> list[Condition]:
    pool = []
    for feature, numbers in enumerate(table.numbers):
        # Also quantiles of the different values, for columns that are mostly one value.
        samples = (numbers[rows], np.unique(numbers[rows]))
        quantiles = (equal_frequency(each, np.ones(len(each)), THRESHOLDS) for each in samples)
        cuts = np.union1d(*quantiles).tolist()
        pool += [Condition(feature, up_to=cut) for cut in cuts]
        pool += [Condition(feature, above=cut) for cut in cuts]
    for nominal, count in enumerate(table.schema.level_counts):
        feature = len(table.numbers) + nominal
        for level in commonest_levels(table.codes[nominal, rows], MOST_LEVELS).tolist():
            pool.append(Condition(feature, levels=(level,)))
            if count > 2:
                pool.append(Condition(feature, levels=(*range(level), *range(level + 1, count))))
    return pool


def _counts(genomes: Array, sets: Longs, classes: Longs) -> Floats:
    """[genome, rule, class]: the rows that each rule is first to take, and last the rest."""
    left, parts = np.tile(sets[0], (len(genomes), 1)), []
    for genes in genomes.swapaxes(0, 1):
        met = np.bitwise_and.reduce(sets[genes], axis=1) * genes.any(axis=1, keepdims=True)
        parts.append(left & met)
        left = left & ~met
    by_class = ((rows[:, None] & classes).view(np.uint64) for rows in (*parts, left))
    return np.stack([np.bitwise_count(each).sum(axis=2) for each in by_class], 1).astype(float)


def _signed_scores(counts: Floats, context: Context) -> Floats:
    """Rules count rows and not their amounts, so every row is taken to have the mean amount."""
    class_counts, size = counts[0].sum(axis=0), counts.shape[2]
    metric, policy = context.metric, context.policy.for_class_weights(class_counts)
    probabilities = policy.after_prior(shares(counts + SMOOTHING * shares(class_counts)))
    counts = counts * policy.prior_ratios
    decided = policy.decide_for_each_model(probabilities, counts)
    matrices = counts.swapaxes(1, 2) @ np.eye(size)[decided]
    if isinstance(metric, OfConfusion):
        return np.nan_to_num(metric.of(Margins.of(matrices), policy), nan=metric.lowest)
    payoffs = {"accuracy": np.eye(size), "error_rate": np.eye(size) - 1}
    if policy.referral_cost is None:
        payoffs["cost"] = -policy.costs
    if metric.name in payoffs:
        return ratio((matrices * payoffs[metric.name]).sum(axis=(1, 2)), class_counts.sum())
    signed_scores = []
    for rule_counts, rule_probabilities, rule_decisions in zip(
        counts, probabilities, decided, strict=True
    ):
        rule, actual = (each.astype(np.int32) for each in rule_counts.nonzero())
        outcomes = Outcomes(
            actual,
            rule_decisions[rule],
            rule_probabilities[rule],
            rule_counts[rule, actual],
            rule * 0,
        )
        signed_scores.append(metric.signed_score(outcomes, policy))
    return np.array(signed_scores)
