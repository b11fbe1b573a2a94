"""Published tests of whether models differ. Every p is two-sided."""

import math
from dataclasses import dataclass

import scipy  # its parts load on first use
from numpy.typing import ArrayLike

from terazi.compute.arrays import ratio
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.metrics import significance
from terazi.metrics.auc import delong
from terazi.metrics.labels import coded, column, numbers
from terazi.metrics.of_scores import one_against_rest


@dataclass(frozen=True)
class Difference:
    """The result of a test between two models.

    Attributes
    ----------
    difference
        The first model's score less the second's.
    error
        The standard error of the difference.
    df
        The degrees of freedom; infinite for a normal or an exact test.
    p
        The two-sided p-value.
    """

    difference: float
    error: float
    df: float
    p: float

    def p_negligible(self, margin: float = 0.01) -> float:
        """The probability, from a flat prior, that the true difference is within ±`margin`."""
        return significance.probability_within(margin, self.difference, self.error, self.df)


@dataclass(frozen=True)
class Friedman:
    """The result of Friedman's test.

    Attributes
    ----------
    mean_ranks
        Each model's mean rank over the tables. Rank 1 is the best.
    chi_square
        Friedman's statistic, which allows for ties.
    p
        Its p-value.
    f
        Iman and Davenport's statistic, which does not allow for ties.
    f_p
        Its p-value.
    critical_difference
        By Nemenyi's test, two models differ if their mean ranks are this far apart.
    """

    mean_ranks: tuple[float, ...]
    chi_square: float
    p: float
    f: float
    f_p: float
    critical_difference: float


def wilson_interval(successes: float, rows: float, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's interval for a share, such as the accuracy on a test set.

    Parameters
    ----------
    successes
        The number of rows that were right.
    rows
        The number of all rows.
    confidence
        The interval's level.

    Returns
    -------
    tuple of float
        The low end and the high end.
    """
    if not (0 <= successes <= rows and rows > 0 and 0 < confidence < 1):
        raise InputError(
            gettext("Give from 0 to `rows` successes, and a confidence between 0 and 1.")
        )
    return significance.wilson(successes / rows, rows, significance.critical_value(confidence))


def mcnemar_test(actual: ArrayLike, first: ArrayLike, second: ArrayLike) -> Difference:
    """McNemar's exact test of two models' accuracies on the same test rows.

    Parameters
    ----------
    actual
        Each row's true class.
    first
        One model's predicted classes.
    second
        The other's, for the same rows.

    Returns
    -------
    Difference
        The first model's score less the second's, and the test's `p`.
    """
    _, (truth, a, b) = coded(actual, first, second)
    differences = (a == truth).astype(float) - (b == truth)
    p = significance.mcnemar(int((differences > 0).sum()), int((differences < 0).sum()))
    return Difference(
        float(differences.mean()),
        float(differences.std() / math.sqrt(len(differences))),
        math.inf,
        p,
    )


def delong_test(
    actual: ArrayLike, first: ArrayLike, second: ArrayLike, *, positive: object = None
) -> Difference:
    """DeLong's test of two models' areas under the ROC curve on the same test rows.

    Parameters
    ----------
    actual
        Each row's true class.
    first
        One model's scores, higher if the positive class is likelier.
    second
        The other's, for the same rows.
    positive
        The class of interest. Of two classes, by default the rarer.

    Returns
    -------
    Difference
        The first model's score less the second's, and the test's `p`.
    """
    scores, is_positive = one_against_rest(actual, first, positive)
    difference, error = delong(is_positive, scores, one_against_rest(actual, second, positive)[0])
    return Difference(difference, error, math.inf, significance.two_sided_p(difference, error))


def corrected_t_test(first: ArrayLike, second: ArrayLike, *, test_share: float) -> Difference:
    """Nadeau and Bengio's t-test of two models' scores, round by round.

    It counts every repeat as evidence, so `terazi.compare` uses a stricter form.

    Parameters
    ----------
    first
        One model's score in each round.
    second
        The other's, in the same rounds.
    test_share
        The share of the rows that a round tests: 0.1 for 10 folds.

    Returns
    -------
    Difference
        The first model's score less the second's, and the test's `p`.
    """
    a = column(numbers(first, "first"), "first")
    differences = a - column(numbers(second, "second"), "second", len(a))
    if len(differences) < 2 or not 0 < test_share < 1:
        raise InputError(
            gettext("The test needs two rounds or more, and a test_share between 0 and 1.")
        )
    error = math.sqrt(
        differences.var(ddof=1) * (1 / len(differences) + test_share / (1 - test_share))
    )
    difference, df = float(differences.mean()), len(differences) - 1
    return Difference(difference, error, df, significance.two_sided_p(difference, error, df))


def friedman_test(scores: ArrayLike, *, alpha: float = 0.05) -> Friedman:
    """Friedman's test of whether models differ over several tables.

    Parameters
    ----------
    scores
        A row for each table and a column for each model. Higher is better.
    alpha
        The level of the critical difference.

    Returns
    -------
    Friedman
        The mean ranks, the tests and the critical difference.
    """
    table = numbers(scores, "scores")
    if table.ndim != 2 or min(table.shape) < 2:
        raise InputError(gettext("Ranking needs at least two tables and two models."))
    n, k = table.shape
    ranks = scipy.stats.rankdata(-table, axis=1)
    means, centre = ranks.mean(axis=0), (k + 1) / 2
    between = n * float(((means - centre) ** 2).sum())
    chi_square = float(ratio(between * n * (k - 1), ((ranks - centre) ** 2).sum(), 0))
    untied = 12 * between / (k * (k + 1))
    f = float(ratio((n - 1) * untied, max(n * (k - 1) - untied, 0), math.inf))
    spread = float(scipy.stats.studentized_range.ppf(1 - alpha, k, math.inf))
    return Friedman(
        tuple(means.tolist()),
        chi_square,
        float(scipy.special.chdtrc(k - 1, chi_square)),
        f,
        float(scipy.special.fdtrc(k - 1, (k - 1) * (n - 1), f)),
        spread * math.sqrt(k * (k + 1) / (12 * n)),
    )
