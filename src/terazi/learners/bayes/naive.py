"""Naive Bayes over numeric, nominal and text columns together. Text is multinomial."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy  # its parts load on first use

from terazi.compute.arrays import MISSING, Floats, Ints, cross_counts, shares, softmax
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.bayes import likelihoods
from terazi.learners.contract import Context, Fitted, Subtracting
from terazi.learners.preparation.ordinal_levels import band_for_each_level, learn_on_levels
from terazi.learners.preparation.steps import Prepared
from terazi.learners.settings import Amount
from terazi.learners.tracing import Trace


@dataclass(frozen=True, eq=False)
class Counts:
    """What a model's `prior`, `levels` and `words` were estimated from, in the same shapes."""

    smoothing: float
    classes: Floats
    levels: list[Floats]
    words: list[Floats]


@dataclass(frozen=True, eq=False)
class NaiveBayesModel(Fitted):
    """`means` and `deviations` are [numeric column, class]; each of `levels` is [level, class], and
    each of `words` is [word, class]. `counts` are only for the working, and release 1.0 kept none.
    """

    structure = "naive_bayes"

    prior: Floats
    means: Floats
    deviations: Floats
    levels: list[Floats]
    vocabularies: list[list[str]]
    words: list[Floats]
    counts: Counts | None

    def evidence(self, table: Table, rows: Ints) -> Iterator[Floats]:
        """For each column, its log likelihoods [row, class]."""
        for numbers, means, spreads in zip(table.numbers, self.means, self.deviations, strict=True):
            yield likelihoods.log_densities(numbers[rows], means, spreads)
        for codes, conditionals in zip(table.codes, self.levels, strict=True):
            # MISSING is -1, and so picks the appended row of zeros.
            logs = np.vstack([likelihoods.log_of(conditionals), np.zeros(len(self.prior))])
            yield logs.take(codes[rows], axis=0)
        for bag, vocabulary, conditionals in zip(
            table.texts, self.vocabularies, self.words, strict=True
        ):
            yield bag.over(vocabulary, rows) @ likelihoods.log_of(conditionals)

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return _posterior(np.tile(self.prior, (len(rows), 1)), self.evidence(table, rows))


@dataclass(frozen=True, eq=False)
class NaiveBayesTrace(Trace):
    """`sums` are the `class_sums` of the numeric columns, as [3, column, class]."""

    method = "naive_bayes"

    schema: Schema
    model: NaiveBayesModel
    sums: Floats


def _posterior(prior: Floats, evidence: Iterator[Floats]) -> Floats:
    logs = np.log(prior, out=np.full_like(prior, -np.inf), where=prior > 0)
    for column in evidence:
        logs += column
    return softmax(logs)


@dataclass(kw_only=True, eq=False, repr=False)
class NaiveBayes(Subtracting):
    """Naive Bayes. The prior is never smoothed."""

    name = "nb"
    complexity = 30
    takes_text = True

    smoothing: Amount = 1
    """Added to the count of each level and word, so that none has a probability of 0. 1 is
    Laplace's correction, and 0 turns it off."""
    numeric: Literal["normal", "binned"] = "normal"
    """Whether a numeric column follows a normal curve in each class, or is cut into bands."""

    @property
    def binning(self) -> str | None:
        return self.discretize or ("mdl" if self.numeric == "binned" else None)

    def learn(self, table: Table, rows: Ints, context: Context) -> NaiveBayesModel | Prepared:
        if table.schema.ordinal:
            return learn_on_levels(self, table, rows, context)
        labels, weights = table.labels[rows], table.weights[rows]
        sums = np.empty((3, len(table.numbers), table.n_classes))
        origins = np.empty((len(table.numbers), 1))
        for index, numbers in enumerate(table.numbers):
            values, origins[index] = _centred(numbers[rows])
            sums[:, index] = likelihoods.class_sums(values, labels, weights, table.n_classes)
        means, deviations = likelihoods.normal_parameters(sums)
        means += origins
        levels, level_counts, word_counts = [], [], []
        for codes, n_levels in zip(table.codes, table.schema.level_counts, strict=True):
            counts = cross_counts(codes[rows], labels, weights, (n_levels, table.n_classes))
            totals = counts.sum(axis=0)
            levels.append(likelihoods.level_likelihoods(counts, totals, n_levels, self.smoothing))
            level_counts.append(counts)
        vocabularies, words = table.vocabularies(rows), []
        for bag, vocabulary in zip(table.texts, vocabularies, strict=True):
            by_class = scipy.sparse.csr_array(
                (weights, labels, np.arange(len(rows) + 1)), (len(rows), table.n_classes)
            )
            counts = (bag.over(vocabulary, rows).T @ by_class).toarray(order="C")
            words.append(shares(counts.T + self.smoothing).T)
            word_counts.append(counts)
        counted = Counts(self.smoothing, table.class_weights(rows), level_counts, word_counts)
        prior = shares(counted.classes)
        model = NaiveBayesModel(prior, means, deviations, levels, vocabularies, words, counted)
        if context.tracer:
            context.tracer.traces.append(NaiveBayesTrace(table.schema, model, sums))
        return model

    def leave_one_out(self, table: Table, context: Context) -> Floats:
        if table.schema.ordinal:
            table = band_for_each_level(table.schema).apply(table)
        # Stored class by class, since NumPy is slow along a short last axis.
        own = (np.eye(table.n_classes).take(table.labels, axis=1) * table.weights).T
        prior = shares(table.class_weights(table.all_rows) - own)
        outliers: set[int] = set()
        result = _posterior(prior, self._evidence_of_others(table, own, outliers))
        for row in outliers:
            others, alone = np.delete(table.all_rows, row), table.all_rows[row : row + 1]
            model = self.learn(table, others, context.part(int(row)))
            result[row] = model.probabilities(table, alone)[0]
        return result

    def _evidence_of_others(
        self, table: Table, own: Floats, outliers: set[int]
    ) -> Iterator[Floats]:
        """Subtracts each row from the sums, noting the rows that would take all their precision."""
        for numbers in table.numbers:
            values, _ = _centred(numbers)
            sums = likelihoods.class_sums(values, table.labels, table.weights, table.n_classes)
            known = np.nan_to_num(values)
            parts = np.array([own.T, own.T * known, own.T * known**2])
            others = (sums[..., None] - parts).swapaxes(1, 2)
            outliers.update(np.flatnonzero(others[2].sum(axis=1) < 1e-3 * sums[2].sum()))
            yield likelihoods.log_densities(values, *likelihoods.normal_parameters(others))
        for codes, n_levels in zip(table.codes, table.schema.level_counts, strict=True):
            counts = cross_counts(codes, table.labels, table.weights, (n_levels + 1, own.shape[1]))
            others, totals = counts[codes] - own, counts.sum(axis=0) - own
            conditionals = likelihoods.level_likelihoods(others, totals, n_levels, self.smoothing)
            yield np.where(codes[:, None] == MISSING, 0, likelihoods.log_of(conditionals))


def _centred(values: Floats) -> tuple[Floats, float]:
    """The values less a middling one of them, so that their squares keep their precision."""
    sample = values[~np.isnan(values)][:101]
    origin = float(np.sort(sample)[len(sample) // 2]) if len(sample) else 0.0
    return values - origin, origin
