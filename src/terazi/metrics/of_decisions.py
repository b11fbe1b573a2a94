"""Published scores of predicted classes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from terazi.compute.arrays import Floats, cross_counts, ratio
from terazi.data.schema import spelled
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import N_, gettext
from terazi.metrics import confusion
from terazi.metrics.adjustable import ADJUSTABLE
from terazi.metrics.catalog import METRICS, metric_named
from terazi.metrics.confusion import Margins
from terazi.metrics.costs import cost_matrix
from terazi.metrics.labels import coded, positive_place, weights_of
from terazi.metrics.metric import OfConfusion
from terazi.metrics.policy import DecisionPolicy
from terazi.options.decisions import Costs

Average = Literal["macro", "micro", "weighted", "per_class"]
Weights = ArrayLike | None


@dataclass(frozen=True, eq=False)
class Confusion:
    """A confusion matrix.

    Attributes
    ----------
    classes
        The classes, in the order of the rows and columns.
    counts
        Weighted counts. Rows are actual classes, and columns are predicted classes.
    """

    classes: tuple[Any, ...]
    counts: Floats


def confusion_matrix(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    classes: Sequence[Any] | None = None,
    weights: Weights = None,
) -> Confusion:
    """Count the rows of each actual class by the class that was predicted for them.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    classes
        The order of the classes. By default that of their names.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    Confusion
        The `classes` and their `counts`.

    Examples
    --------
    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"]).counts.tolist()
    [[1.0, 1.0], [0.0, 1.0]]
    """
    known, (truth, decided) = coded(actual, predicted, classes=classes)
    counts = cross_counts(truth, decided, weights_of(weights, len(truth)), (len(known),) * 2)
    return Confusion(tuple(known.values()), counts)


def _names(matrix: Confusion) -> list[str]:
    return [spelled(label) for label in matrix.classes]


def _positive(matrix: Confusion, positive: object) -> int | None:
    labels = np.arange(len(matrix.classes), dtype=np.int32)
    return positive_place(_names(matrix), labels, matrix.counts.sum(axis=1), positive)


def _overall(
    formula: Callable[[Margins], Floats], actual: ArrayLike, predicted: ArrayLike, weights: Weights
) -> float:
    return float(formula(Margins.of(confusion_matrix(actual, predicted, weights=weights).counts)))


def _by_class(
    formula: Callable[[Margins], Floats],
    matrix: Confusion,
    positive: object,
    average: Average | None,
) -> Any:
    margins = Margins.of(matrix.counts)
    scores = formula(margins)
    if average is None and (place := _positive(matrix, positive)) is not None:
        return float(scores[place])
    if average == "per_class":
        return dict(zip(matrix.classes, scores.tolist(), strict=True))
    if average == "micro":
        hits, total = margins.hits.sum(), margins.total
        pooled = [[hits, total - hits], [total - hits, margins.true_negatives.sum()]]
        return float(formula(Margins.of(np.array(pooled)))[0])
    if average not in (None, "macro", "weighted"):
        message = gettext("average is macro, micro, weighted or per_class, not {average!r}.")
        raise InputError(message.format(average=average))
    return float(confusion.mean_of_defined(scores, margins.actual if average == "weighted" else 1))


def accuracy(actual: ArrayLike, predicted: ArrayLike, *, weights: Weights = None) -> float:
    """The share of rows that are predicted rightly.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        From 0 to 1.
    """
    return _overall(confusion.accuracy, actual, predicted, weights)


def error_rate(actual: ArrayLike, predicted: ArrayLike, *, weights: Weights = None) -> float:
    """The share of rows that are predicted wrongly.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        From 0 to 1.
    """
    return 1 - accuracy(actual, predicted, weights=weights)


def balanced_accuracy(actual: ArrayLike, predicted: ArrayLike, *, weights: Weights = None) -> float:
    """The mean of the classes' recalls.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        From 0 to 1.
    """
    return _overall(confusion.balanced_accuracy, actual, predicted, weights)


def g_mean(actual: ArrayLike, predicted: ArrayLike, *, weights: Weights = None) -> float:
    """The geometric mean of the classes' recalls.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        From 0 to 1.
    """
    return _overall(confusion.g_mean, actual, predicted, weights)


def kappa(actual: ArrayLike, predicted: ArrayLike, *, weights: Weights = None) -> float:
    """Cohen's kappa: the agreement beyond chance.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        1 is flawless, and 0 is what chance gives.
    """
    return _overall(confusion.kappa, actual, predicted, weights)


def mcc(actual: ArrayLike, predicted: ArrayLike, *, weights: Weights = None) -> float:
    """Matthews' correlation coefficient; undefined if either side has one class only.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        From -1 to 1, where 0 is what chance gives.
    """
    return _overall(confusion.mcc, actual, predicted, weights)


def precision(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    positive: object = None,
    average: Average | None = None,
    weights: Weights = None,
) -> Any:
    """The share of the rows called positive that are so.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    positive
        The class of interest. Of two classes, by default the rarer.
    average
        "macro", "micro" or "weighted" for a mean over the classes, or "per_class" for a dict. By
        default the positive class's score or, if there is none, the macro mean.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float or dict
        From 0 to 1, or NaN if it is undefined.
    """
    matrix = confusion_matrix(actual, predicted, weights=weights)
    return _by_class(confusion.precision, matrix, positive, average)


def recall(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    positive: object = None,
    average: Average | None = None,
    weights: Weights = None,
) -> Any:
    """Sensitivity: the share of the positive rows that are found.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    positive
        The class of interest. Of two classes, by default the rarer.
    average
        "macro", "micro" or "weighted" for a mean over the classes, or "per_class" for a dict. By
        default the positive class's score or, if there is none, the macro mean.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float or dict
        From 0 to 1, or NaN if it is undefined.
    """
    matrix = confusion_matrix(actual, predicted, weights=weights)
    return _by_class(confusion.recall, matrix, positive, average)


def specificity(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    positive: object = None,
    average: Average | None = None,
    weights: Weights = None,
) -> Any:
    """The share of the other rows that are not called positive.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    positive
        The class of interest. Of two classes, by default the rarer.
    average
        "macro", "micro" or "weighted" for a mean over the classes, or "per_class" for a dict. By
        default the positive class's score or, if there is none, the macro mean.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float or dict
        From 0 to 1, or NaN if it is undefined.
    """
    matrix = confusion_matrix(actual, predicted, weights=weights)
    return _by_class(confusion.specificity, matrix, positive, average)


def f_score(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    beta: float = 1.0,
    positive: object = None,
    average: Average | None = None,
    weights: Weights = None,
) -> Any:
    """F-beta, by default F1. Recall counts `beta` times as much as precision.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    beta
        Above 1 favours recall, and below 1 precision.
    positive
        The class of interest. Of two classes, by default the rarer.
    average
        "macro", "micro" or "weighted" for a mean over the classes, or "per_class" for a dict. By
        default the positive class's score or, if there is none, the macro mean.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float or dict
        From 0 to 1, or NaN if it is undefined.
    """
    matrix = confusion_matrix(actual, predicted, weights=weights)
    return _by_class(partial(confusion.f_beta, beta=beta), matrix, positive, average)


def weighted_accuracy(
    actual: ArrayLike, predicted: ArrayLike, cell_weights: Costs, *, weights: Weights = None
) -> float:
    """Accuracy in which some cells of the confusion matrix count more than others.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    cell_weights
        A dict of weights by (actual, predicted). Other cells weigh 1.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        From 0 to 1.
    """
    matrix = confusion_matrix(actual, predicted, weights=weights)
    weighted = matrix.counts * cost_matrix(cell_weights, _names(matrix), right=1)
    return float(ratio(np.trace(weighted), weighted.sum()))


def total_cost(
    actual: ArrayLike, predicted: ArrayLike, costs: Costs, *, weights: Weights = None
) -> float:
    """What the predictions cost in all. Unless named, a mistake costs 1 and a right answer 0.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    costs
        A dict of costs by (actual, predicted), or sentences such as "bad as good=5".
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        The sum over the rows.

    Examples
    --------
    >>> total_cost(["bad", "good"], ["good", "bad"], {("bad", "good"): 5})
    6.0
    """
    matrix = confusion_matrix(actual, predicted, weights=weights)
    return float((matrix.counts * cost_matrix(costs, _names(matrix))).sum())


def mean_cost(
    actual: ArrayLike, predicted: ArrayLike, costs: Costs, *, weights: Weights = None
) -> float:
    """What the predictions cost for each row, as `total_cost` counts it.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    costs
        A dict of costs by (actual, predicted), or sentences such as "bad as good=5".
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        The total cost over the rows' total weight.
    """
    total = total_cost(actual, predicted, costs, weights=weights)
    return total / float(weights_of(weights, np.size(actual)).sum())


def bootstrap_interval(
    actual: ArrayLike,
    predicted: ArrayLike,
    metric: str = "accuracy",
    *,
    positive: object = None,
    rounds: int = 2000,
    confidence: float = 0.95,
    seed: int = 0,
    weights: Weights = None,
) -> tuple[float, float]:
    """The percentile interval of a score of the confusion matrix, from resampling the rows.

    Parameters
    ----------
    actual
        Each row's true class.
    predicted
        Each row's predicted class.
    metric
        Its name as for `compare`, with any settings, such as "f_score:beta=2".
    positive
        The class of interest. Of two classes, by default the rarer.
    rounds
        The number of bootstrap samples.
    confidence
        The interval's level.
    seed
        The seed of the samples.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    tuple of float
        The low end and the high end.
    """
    formulas = {name: each for name, each in METRICS.items() if isinstance(each, OfConfusion)}
    formulas["accuracy"] = OfConfusion("accuracy", N_("accuracy"), 1, confusion.accuracy)
    names = [*formulas, *ADJUSTABLE]
    locate(str(metric).partition(":")[0], names, gettext("There is no interval for {name}."))
    named = metric_named(metric)
    chosen = named if isinstance(named, OfConfusion) else formulas[named.name]
    known, (truth, decided) = coded(actual, predicted)
    row_weights, size = weights_of(weights, len(truth)), len(known)
    policy = DecisionPolicy.zero_one(
        size, positive_place(list(known), truth, row_weights, positive)
    )
    # Rows with the same cell and weight are interchangeable, so only their numbers are drawn.
    cells = truth * size + decided
    kinds, counts = np.unique(
        cells if weights is None else cells + 1j * row_weights, return_counts=True
    )
    cell, weight = kinds.real.astype(int), 1.0 if weights is None else kinds.imag
    random, scores = np.random.default_rng(seed), []
    for batch in np.array_split(np.arange(rounds), 1 + rounds * max(len(kinds), size**2) // 10**7):
        drawn = random.multinomial(len(truth), counts / len(truth), len(batch)) * weight
        resample = np.repeat(np.arange(len(batch)), len(kinds))
        matrices = cross_counts(
            resample, np.tile(cell, len(batch)), drawn.ravel(), (len(batch), size**2)
        )
        scores.append(chosen.of(Margins.of(matrices.reshape(-1, size, size)), policy))
    defined = (values := np.concatenate(scores))[np.isfinite(values)]
    if not len(defined):
        return np.nan, np.nan
    low, high = np.quantile(defined, [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)
