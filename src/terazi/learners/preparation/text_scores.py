"""For a text column, the scores of a linear model on the tf-idf of its words, and its length."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats, Ints, ratio, totals
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.learners.preparation.derived_columns import (
    Derivation,
    Derived,
    cross_fitting_folds,
    relative_weights,
    scored_classes,
)
from terazi.learners.preparation.ridge import ridge_weights

FOLDS = 5
PENALTY = 1.0
MOST_SCORES = 64
MOST_WORDS = 10_000
MOST_WEIGHTS = 200_000


@dataclass(frozen=True, eq=False)
class WordWeights:
    """`idf` is [word], and `weights` is [word, scored class]."""

    column: str
    vocabulary: list[str]
    idf: Floats
    weights: Floats

    def values(self, bag: Bag, rows: Ints) -> Floats:
        scores = _tf_idf(bag.over(self.vocabulary, rows), self.idf) @ self.weights
        return np.vstack([scores.T, _lengths(bag)])


@dataclass(frozen=True, eq=False)
class TextScores(Derivation):
    """Each text gets a score for each of `classes`, and then its number of words."""

    structure = "text_scores"

    classes: Ints
    texts: list[WordWeights]

    def derived(self, schema: Schema) -> list[Derived]:
        names = [f"score for {schema.classes[label]}" for label in self.classes]  # not a message
        return [
            Derived(f"{text.column}: {name}", (text.column,))
            for text in self.texts
            for name in (*names, "words")
        ]

    def values(self, table: Table) -> Floats:
        bags = table.by_name()
        return np.vstack([text.values(bags[text.column], table.all_rows) for text in self.texts])


def learn_text_scores(table: Table, random: np.random.Generator) -> tuple[TextScores, Floats]:
    """The step, and the cross-fitted values of the table's own rows."""
    classes = scored_classes(table, max(1, MOST_SCORES // len(table.texts)))
    most_words = min(MOST_WORDS, MOST_WEIGHTS // max(1, len(classes) * len(table.texts)))
    folds, row_weights = cross_fitting_folds(table, FOLDS, random), relative_weights(table)
    targets = (table.labels[:, None] == classes).astype(np.float64)
    texts, values = [], []
    for column, bag in zip(table.schema.texts, table.texts, strict=True):
        vocabulary, idf = _vocabulary(bag, most_words)
        inputs = _tf_idf(bag.over(vocabulary, table.all_rows), idf)
        held_out = np.zeros(targets.shape)
        for fold in range(FOLDS):
            weights = ridge_weights(inputs, targets, row_weights * (folds != fold), PENALTY)
            held_out[folds == fold] = (inputs @ weights)[folds == fold]
        weights = ridge_weights(inputs, targets, row_weights, PENALTY)
        texts.append(WordWeights(column.name, vocabulary, idf, weights))
        values += [held_out.T, _lengths(bag)]
    return TextScores(classes, texts), np.vstack(values)


def _vocabulary(bag: Bag, most: int) -> tuple[list[str], Floats]:
    """The words that most rows use, and their inverse document frequencies."""
    frequencies = totals(bag.counts.indices, None, len(bag.words))
    commonest = np.sort(np.argsort(-frequencies, kind="stable")[:most])
    kept = commonest[frequencies[commonest] > 0]
    idf = 1 + np.log((1 + len(bag.cells)) / (1 + frequencies[kept]))
    return [bag.words[place] for place in kept], idf


def _tf_idf(counts: Any, idf: Floats) -> Any:
    """Sparse [row, word], each row of length 1 or empty."""
    inputs = counts.copy()
    inputs.data = (1 + np.log(counts.data)) * idf[counts.indices]
    lengths = np.sqrt(inputs.power(2).sum(axis=1))
    inputs.data *= np.repeat(ratio(1, lengths, 0), np.diff(inputs.indptr))
    return inputs


def _lengths(bag: Bag) -> Floats:
    return np.asarray(bag.counts.sum(axis=1), dtype=np.float64)
