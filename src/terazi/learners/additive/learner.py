"""A generalised additive model with pairs (Lou, Caruana, Gehrke and Hooker 2013)."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Bools, Floats, Ints
from terazi.data.resampling.splits import Splits
from terazi.data.table import Table
from terazi.learners.additive.axes import BinnedColumns
from terazi.learners.additive.bags import Bag, Booster, boost
from terazi.learners.additive.model import AdditiveModel, Term, n_outputs
from terazi.learners.additive.purification import purified
from terazi.learners.boosting.binning import MOST_BINS
from terazi.learners.boosting.learner import seconds_a_column
from terazi.learners.contract import Context, Method
from terazi.learners.inner_cv import bag_splits
from terazi.messages.translation import N_

FEWEST_BINS = 32
ROWS_A_BIN = 16
MOST_PAIR_BINS = 31
MOST_PAIRED_COLUMNS = 32
MANY_CLASSES = 5
LEAST_GAIN_OF_PAIRS = 1e-3

Pairs = Annotated[
    int,
    Meta(
        ge=0,
        le=500,
        description=N_(
            "The setting {setting} of {model} must be a whole number from 0 to 500, not {value}."
        ),
    ),
]


@dataclass(kw_only=True, eq=False, repr=False)
class Additive(Method):
    """Boosts a term for each column, and then up to `pairs` terms of two on what those leave."""

    name = "additive"
    complexity = 38
    derives_columns = True
    derived_kinds = ("date_parts", "date_gaps", "codes", "text")  # levels get tables of their own

    pairs: Pairs = 10
    """The most terms for pairs of columns. 0 gives the model that is easiest to read."""

    def seconds(self, table: Table) -> float:
        return 0.3 * seconds_a_column(table) * len(table.schema.used)

    def learn(self, table: Table, rows: Ints, context: Context) -> AdditiveModel:
        return self.learn_and_validate(table, bag_splits(table, rows, context), context)[0]

    def learn_and_validate(
        self, table: Table, splits: Splits, context: Context
    ) -> tuple[AdditiveModel, Floats]:
        present = table.class_weights(splits.rows) > 0
        held_out = np.zeros((len(splits.test_rows), table.n_classes))
        if present.sum() < 2:
            held_out[:, present] = 1
            return AdditiveModel(np.zeros(n_outputs(table.n_classes)), [], present), held_out
        part, random = table.take(splits.rows), context.random()
        bags = _bags(table, splits, present)
        terms = _column_terms(part, bags, random)
        terms = purified(terms, self._pair_terms(part, bags, terms, random))
        held_out[:, present] = np.concatenate([bag.validation_probabilities() for bag in bags])
        return _centred(np.mean([bag.intercept for bag in bags], axis=0), terms, present), held_out

    def _pair_terms(
        self, table: Table, bags: list[Bag], singles: list[Term], random: np.random.Generator
    ) -> list[Term]:
        """Each bag boosts the pairs that it finds best, and the strongest on average are kept."""
        most_columns = MOST_PAIRED_COLUMNS // (2 if table.n_classes >= MANY_CLASSES else 1)
        features = [term.axes[0].feature for term in _strongest(singles)[:most_columns]]
        if not self.pairs or len(features) < 2:
            return []
        most_bins = min(MOST_PAIR_BINS, math.isqrt(table.n_rows) + 1)
        columns = BinnedColumns.of(
            table, most_bins, MOST_PAIR_BINS, [term.axes[0] for term in singles]
        )
        candidates = np.array(list(combinations(sorted(features), 2)))
        boosters = [
            Booster(bag, columns, bag.best_pairs(columns, candidates, self.pairs)) for bag in bags
        ]
        effects = boost(boosters, random, LEAST_GAIN_OF_PAIRS)
        terms = [columns.term(pair, each, table.weights) for pair, each in effects.items()]
        return _strongest(terms)[: self.pairs]


def _bags(table: Table, splits: Splits, present: Bools) -> list[Bag]:
    """Their rows are places among `splits.rows`, and their labels count the `present` classes."""
    places = np.zeros(table.n_rows, dtype=np.int32)
    places[splits.rows] = np.arange(len(splits.rows))
    # A row of an absent class has no weight, so any label will do for it.
    labels = (np.cumsum(present) - 1).clip(0)[table.labels[splits.rows]]
    weights = table.weights[splits.rows] / table.weights[splits.rows].mean()
    return [
        Bag(places[splits.train(bag)], places[splits.test(bag)], labels, weights, present.sum())
        for bag in range(len(splits))
    ]


def _column_terms(table: Table, bags: list[Bag], random: np.random.Generator) -> list[Term]:
    """One for each column that varies. Where none helps, they are all zeros."""
    most_bins = int(np.clip(table.n_rows // ROWS_A_BIN, FEWEST_BINS, MOST_BINS))
    columns = BinnedColumns.of(table, most_bins, MOST_BINS)
    singles = [(feature,) for feature in columns.varying.tolist()]
    effects = boost([Booster(bag, columns, singles) for bag in bags], random) if singles else {}
    zeros = np.zeros((MOST_BINS + 1, len(bags[0].intercept)))
    return [
        columns.term(each, effects.get(each, zeros[: columns.axes[each[0]].size]), table.weights)
        for each in singles
    ]


def _strongest(terms: list[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: -term.strength)


def _centred(intercept: Floats, terms: list[Term], present: Bools) -> AdditiveModel:
    """With each term averaging 0 over the training rows, and the strongest first."""
    centred = []
    for term in terms:
        intercept = intercept + term.mean
        effects = _over_all_classes(term.effects - term.mean, present)
        counts = term.counts.reshape(term.shape)
        for axis in range(len(term.axes)):
            if not np.count_nonzero(counts.swapaxes(0, axis)[0]):
                # No training row was blank, so a blank counts as the average row.
                effects.reshape(*term.shape, -1).swapaxes(0, axis)[0] = 0
        if np.count_nonzero(effects):
            centred.append(Term(term.axes, effects, term.counts))
    return AdditiveModel(
        _over_all_classes(intercept[None], present)[0], _strongest(centred), present
    )


def _over_all_classes(scores: Floats, present: Bools) -> Floats:
    """Of three classes or more, the scores sum to 0 over the present ones, and others have 0."""
    if len(present) == 2:
        return scores
    spread = np.zeros((len(scores), len(present)))
    spread[:, np.flatnonzero(present)[-scores.shape[1] :]] = scores
    return np.asarray(spread - present * spread[:, present].mean(axis=1, keepdims=True))
