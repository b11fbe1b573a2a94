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
    """The first model's score less the second's, its standard error, and the test's p."""

    difference: float
    error: float
    df: float
    p: float

    def p_negligible(self, margin: float = 0.01) -> float:
        """The probability, from a flat prior, that the true difference is within ±`margin`."""
        return significance.probability_within(margin, self.difference, self.error, self.df)


@dataclass(frozen=True)
class Friedman:
    """Rank 1 is the best. `chi_square` and `p` allow for ties; Iman and Davenport's `f` does not.

    Two models differ, by Nemenyi's test, if their mean ranks are `critical_difference` apart.
    """

    mean_ranks: tuple[float, ...]
    chi_square: float
    p: float
    f: float
    f_p: float
    critical_difference: float


def wilson_interval(successes: float, rows: float, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's interval for a share, such as the accuracy on a test set."""
    if not (0 <= successes <= rows and rows > 0 and 0 < confidence < 1):
        raise InputError(
            gettext("Give from 0 to `rows` successes, and a confidence between 0 and 1.")
        )
    return significance.wilson(successes / rows, rows, significance.critical_value(confidence))


def mcnemar_test(actual: ArrayLike, first: ArrayLike, second: ArrayLike) -> Difference:
    """McNemar's exact test of two models' accuracies on the same test rows."""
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
    """DeLong's test of two models' areas under the ROC curve on the same test rows."""
    scores, is_positive = one_against_rest(actual, first, positive)
    difference, error = delong(is_positive, scores, one_against_rest(actual, second, positive)[0])
    return Difference(difference, error, math.inf, significance.two_sided_p(difference, error))


def corrected_t_test(first: ArrayLike, second: ArrayLike, *, test_share: float) -> Difference:
    """Nadeau and Bengio's t-test of two models' scores, round by round; 0.1 is tested in 10 folds.

    It counts every repeat as evidence, so `terazi.compare` uses a stricter form.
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
    """Friedman's test of `scores[table][model]`, in which higher is better."""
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
