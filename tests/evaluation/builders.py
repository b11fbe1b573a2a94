"""Outcomes, designs and scorers made by hand, so that statistics are tested with nothing fitted."""

import math
from dataclasses import replace

import numpy as np

from terazi.data.resampling.splits import Splits
from terazi.evaluation.confidence_set import ConfidenceSet
from terazi.evaluation.recommendation import Contest
from terazi.evaluation.scorer import Score, Scorer
from terazi.evaluation.uncertainty import Design, StandardError
from terazi.metrics.catalog import METRICS
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from tests.helpers import table_of

TWO_CLASSES = DecisionPolicy.zero_one(2, positive=1)


def outcomes_of(actual, decided=None, *, scores=None, weights=None, rounds=None):
    """`scores` are the second class's probabilities, or a line of probabilities for each entry."""
    actual = np.asarray(actual, dtype=np.int32)
    probabilities = np.asarray(decided if scores is None else scores, dtype=float)
    if probabilities.ndim == 1:
        probabilities = np.column_stack([1 - probabilities, probabilities])
    return Outcomes(
        actual,
        np.asarray(probabilities.argmax(axis=1) if decided is None else decided, dtype=np.int32),
        probabilities,
        np.ones(len(actual)) if weights is None else np.asarray(weights, dtype=float),
        np.zeros_like(actual) if rounds is None else np.asarray(rounds, dtype=np.int32),
    )


def right_on(right, **keywords):
    """The outcomes of a model that is right on just these entries, whose two classes alternate."""
    actual = np.arange(len(right)) % 2
    return outcomes_of(actual, np.where(right, actual, 1 - actual), **keywords)


def first(count, n_rows):
    """True for the first `count` of `n_rows`."""
    return np.arange(n_rows) < count


def folds(n_rows, n_folds, repeats=1):
    """Each round's test rows: consecutive ones, so that entries come in the order of the rows."""
    return np.array_split(np.arange(n_rows), n_folds) * repeats


def design_of(n_rows, tests, *, weights=None, groups=None, training=None):
    table = table_of({"x": np.arange(n_rows) / 2, "y": np.resize(["a", "b"], n_rows)})
    table = replace(table, weights=table.weights if weights is None else weights, groups=groups)
    tests = [np.asarray(rows, dtype=np.int32) for rows in tests]
    return Design.of(table, Splits.of(table.all_rows, tests, training))


def scorer_of(design, metric="accuracy", policy=TWO_CLASSES, margin=0.01):
    return Scorer(METRICS[metric], policy, design, margin)


def influence_on_mean(values, weights=None):
    weights = np.ones(len(values)) if weights is None else weights
    return weights * (values - np.average(values, weights=weights)) / weights.sum()


def score_of(name, value, influence, error=None):
    size = np.linalg.norm(influence) if error is None else error
    return Score(name, None, value, influence, StandardError(size, math.inf, 100), (0, 1))


def unrelated_scores(values, error, n_rows=200, seed=0):
    """Scores named m0, m1 and so on, whose influences are uncorrelated."""
    noise = np.random.default_rng(seed).normal(size=(n_rows, len(values)))
    influences = np.linalg.qr(noise - noise.mean(axis=0)).Q.T * error
    return [score_of(f"m{i}", value, influences[i]) for i, value in enumerate(values)]


def contest_of(scores, log_losses, scorer, informative=None):
    """`scores` come simplest first. Their pairs' errors are those that their influences give."""
    informative = np.ones(len(scores), dtype=bool) if informative is None else np.array(informative)
    confidence_set = ConfidenceSet.of(scores, [], scorer)
    return Contest(scorer, scores, log_losses, confidence_set, informative, informative.any())
