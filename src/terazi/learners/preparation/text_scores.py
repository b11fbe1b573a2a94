"""For a text column, the scores of a linear model on the tf-idf of its words, and its length."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats, Ints, Longs, ratio, shares, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.learners.preparation.derived_columns import (
    Derivation,
    Derived,
    candidate_classes,
    cross_fitting_folds,
    relative_weights,
    telling_classes,
)
from terazi.learners.preparation.ridge import ridge_weights

FOLDS = 5
PENALTY = 1.0
MOST_SCORES = 128
"""Shared between the columns, each of which may have at least one."""
MOST_WORDS = 10_000
MOST_WEIGHTS = 200_000


@dataclass(frozen=True, eq=False)
class WordWeights:
    """`weights` is [word, one of `classes`], and is applied to `term_frequencies`."""

    column: str
    classes: Ints
    vocabulary: list[str]
    weights: Floats

    def values(self, bag: Bag) -> Floats:
        scores = term_frequencies(bag, self.vocabulary) @ self.weights
        return np.vstack([scores.T, _lengths(bag)])


@dataclass(frozen=True, eq=False)
class TextScores(Derivation):
    """Each text gets a score for each of its classes, and then its number of words."""

    structure = "text_scores"

    texts: list[WordWeights]

    def derived(self, schema: Schema) -> list[Derived]:
        derived = []
        for text in self.texts:
            labels = [schema.classes[label] for label in text.classes]
            names = [*(f"score for {label}" for label in labels), "words"]  # not a message
            derived += [Derived(f"{text.column}: {name}", (text.column,)) for name in names]
        return derived

    def values(self, table: Table) -> Floats:
        bags = table.by_name()
        return np.vstack([text.values(bags[text.column]) for text in self.texts])


def learn_text_scores(table: Table, random: np.random.Generator) -> tuple[TextScores, Floats]:
    """The step, and the cross-fitted values of the table's own rows."""
    classes, folds = candidate_classes(table), cross_fitting_folds(table, FOLDS, random)
    targets = (table.labels[:, None] == classes).astype(np.float64)
    row_weights, most_scores = relative_weights(table), max(1, MOST_SCORES // len(table.texts))
    most_words = min(MOST_WORDS, MOST_WEIGHTS // max(1, len(classes)))
    texts, values = [], []
    for column, bag in zip(table.schema.texts, table.texts, strict=True):
        vocabulary, idf = _commonest_words(bag, most_words)
        frequencies = term_frequencies(bag, vocabulary)
        weights, scores = cross_fitted_scores(frequencies, idf, targets, row_weights, folds)
        kept = telling_classes(_z_scores(scores, targets, row_weights), most_scores)
        used = np.flatnonzero(weights[:, kept].any(axis=1))
        words = [vocabulary[place] for place in used]
        texts.append(WordWeights(column.name, classes[kept], words, weights[np.ix_(used, kept)]))
        values += [scores[:, kept].T, _lengths(bag)]
    return TextScores(texts), np.vstack(values)


def term_frequencies(bag: Bag, vocabulary: list[str]) -> Any:
    """Sparse [row, word]: log(1 + a word's count), over the root of the text's number of words.

    Unknown words count in that number, so a new text is scaled as a training text was.
    """
    frequencies = bag.over(vocabulary, np.arange(len(bag.cells), dtype=np.int32)).log1p()
    frequencies.data /= np.repeat(np.sqrt(_lengths(bag)), np.diff(frequencies.indptr))
    return frequencies


def cross_fitted_scores(
    frequencies: Any, idf: Floats, targets: Floats, row_weights: Floats, folds: Longs
) -> tuple[Floats, Floats]:
    """The folds' mean weights [word, target], and the held-out scores [row, target]."""
    # So that the penalty means the same for any texts, the average row has a length of 1.
    scales = ratio(idf, np.sqrt(shares(row_weights) @ (frequencies.power(2) @ idf**2)), 0)
    inputs = frequencies.copy()
    inputs.data *= scales[inputs.indices]
    summed, scores = np.zeros((len(idf), targets.shape[1])), np.zeros(targets.shape)
    for fold in range(folds.max() + 1):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        weights = ridge_weights(inputs[train], targets[train], row_weights[train], PENALTY)
        scores[test] = inputs[test] @ weights
        summed += weights
    return summed * scales[:, None] / (folds.max() + 1), scores


def _commonest_words(bag: Bag, most: int) -> tuple[list[str], Floats]:
    """The words that most rows use, and their inverse document frequencies."""
    n_rows = totals(bag.counts.indices, None, len(bag.words))
    commonest = np.sort(np.argsort(-n_rows, kind="stable")[:most])
    kept = commonest[n_rows[commonest] > 0]
    idf = 1 + np.log((1 + len(bag.cells)) / (1 + n_rows[kept]))
    return [bag.words[place] for place in kept], idf


def _z_scores(scores: Floats, targets: Floats, row_weights: Floats) -> Floats:
    """Of the correlation between each score and its target."""
    row_shares = shares(row_weights)
    scores, targets = scores - row_shares @ scores, targets - row_shares @ targets
    variances = (row_shares @ scores**2) * (row_shares @ targets**2) * (row_shares @ row_shares)
    return ratio(row_shares @ (scores * targets), np.sqrt(variances), 0)


def _lengths(bag: Bag) -> Floats:
    return np.asarray(bag.counts.sum(axis=1), dtype=np.float64)
