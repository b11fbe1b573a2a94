"""Published scores and curves of probabilities, or of any score in which higher means likelier."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from terazi.compute.arrays import Bools, Floats, totals
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.metrics.auc import area, delong
from terazi.metrics.catalog import METRICS
from terazi.metrics.confusion import mean_of_defined
from terazi.metrics.curves import CalibrationCurve, ThresholdCurve, calibration, sweep
from terazi.metrics.labels import coded, column, numbers, positive_place, positives, weights_of
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy
from terazi.metrics.significance import critical_value

Classes = Sequence[Any] | None
Weights = ArrayLike | None


def one_against_rest(
    actual: ArrayLike, scores: ArrayLike, positive: object, weights: Weights = None
) -> tuple[Floats, Bools]:
    is_positive = positives(actual, positive, weights)
    return column(numbers(scores, "scores"), "scores", len(is_positive)), is_positive


def _outcomes(
    actual: ArrayLike, scores: ArrayLike, classes: Classes, positive: object, weights: Weights
) -> tuple[dict[str, Any], Outcomes]:
    table = numbers(scores, "probabilities")
    if table.ndim == 1:
        table, is_positive = one_against_rest(actual, table, positive, weights)
        known = {"rest": 0, "positive": 1}
        truth = is_positive.astype(np.int32)
        table = np.c_[1 - table, table]
    else:
        known, (truth,) = coded(actual, classes=classes)
    if table.shape != (len(truth), len(known)):
        message = gettext(
            "The probabilities need {rows:,} rows and a column for each of {classes} classes."
            " If some class has no rows here, name the columns with classes=."
        )
        raise InputError(message.format(rows=len(truth), classes=len(known)))
    return known, Outcomes(truth, truth, table, weights_of(weights, len(truth)), truth * 0)


def _mean_loss(name: str, outcomes: Outcomes) -> float:
    table = outcomes.probabilities
    if table.min() < 0 or not np.allclose(table.sum(axis=1), 1, atol=1e-3):
        raise InputError(gettext("Probabilities lie between 0 and 1, and each row's sum to 1."))
    return METRICS[name].value(outcomes, DecisionPolicy.zero_one(outcomes.n_classes))


def log_loss(
    actual: ArrayLike,
    probabilities: ArrayLike,
    *,
    classes: Classes = None,
    positive: object = None,
    weights: Weights = None,
) -> float:
    """The mean of -ln(the actual class's probability), which is clipped at 1e-15.

    Parameters
    ----------
    actual
        Each row's true class.
    probabilities
        A column for each class, or the positive class's alone.
    classes
        The class of each column. By default in order of name.
    positive
        The class of interest. Of two classes, by default the rarer.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        0 or more. Lower is better.
    """
    return _mean_loss("log_loss", _outcomes(actual, probabilities, classes, positive, weights)[1])


def brier(
    actual: ArrayLike,
    probabilities: ArrayLike,
    *,
    classes: Classes = None,
    positive: object = None,
    weights: Weights = None,
) -> float:
    """The mean squared error of the probabilities: of one class of two, else summed over all.

    Parameters
    ----------
    actual
        Each row's true class.
    probabilities
        A column for each class, or the positive class's alone.
    classes
        The class of each column. By default in order of name.
    positive
        The class of interest. Of two classes, by default the rarer.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float
        0 or more. Lower is better.
    """
    return _mean_loss("brier", _outcomes(actual, probabilities, classes, positive, weights)[1])


def roc_auc(
    actual: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    classes: Classes = None,
    average: Literal["macro", "weighted", "pairs", "per_class"] = "macro",
    weights: Weights = None,
) -> Any:
    """The area under the ROC curve: how often a positive row outranks another. A tie counts half.

    Parameters
    ----------
    actual
        Each row's true class.
    scores
        For each row, a number that is higher if the positive class is likelier. Or a column of
        scores for each class, each ranked against the rest.
    positive
        The class of interest. Of two classes, by default the rarer.
    classes
        The class of each column. By default in order of name.
    average
        For a column a class: "macro", "weighted", "pairs" (Hand and Till's mean over pairs of
        classes), or "per_class" for a dict.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    float or dict
        From 0 to 1, where 0.5 is what chance gives.

    Examples
    --------
    >>> roc_auc(["bad", "bad", "good", "good"], [0.9, 0.5, 0.5, 0.1], positive="bad")
    0.875
    """
    if np.ndim(scores) == 1:
        values, is_positive = one_against_rest(actual, scores, positive, weights)
        return area(
            values, is_positive, None if weights is None else weights_of(weights, len(is_positive))
        )
    known, outcomes = _outcomes(actual, scores, classes, None, weights)
    truth, table, row_weights = outcomes.actual, outcomes.probabilities, outcomes.weights
    areas = np.array(
        [area(table[:, label], truth == label, row_weights) for label in range(len(known))]
    )
    if positive is not None:
        return float(areas[positive_place(list(known), truth, row_weights, positive)])
    if average == "per_class":
        return dict(zip(known.values(), areas.tolist(), strict=True))
    if average == "pairs":
        pairs = [(a, (truth == a) | (truth == b)) for a, b in permutations(range(len(known)), 2)]
        areas = np.array(
            [area(table[rows, a], truth[rows] == a, row_weights[rows]) for a, rows in pairs]
        )
    elif average not in ("macro", "weighted"):
        message = gettext("average is macro, weighted, pairs or per_class, not {average!r}.")
        raise InputError(message.format(average=average))
    return float(
        mean_of_defined(
            areas, totals(truth, row_weights, len(known)) if average == "weighted" else 1
        )
    )


def roc_auc_interval(
    actual: ArrayLike, scores: ArrayLike, *, positive: object = None, confidence: float = 0.95
) -> tuple[float, float]:
    """DeLong's interval for the area under the ROC curve.

    Parameters
    ----------
    actual
        Each row's true class.
    scores
        For each row, a number that is higher if the positive class is likelier.
    positive
        The class of interest. Of two classes, by default the rarer.
    confidence
        The interval's level.

    Returns
    -------
    tuple of float
        The low end and the high end.
    """
    values, is_positive = one_against_rest(actual, scores, positive)
    value, error = delong(is_positive, values)
    low, high = np.clip(value + critical_value(confidence) * error * np.array([-1, 1]), 0, 1)
    return float(low), float(high)


def threshold_curve(
    actual: ArrayLike, scores: ArrayLike, *, positive: object = None, weights: Weights = None
) -> ThresholdCurve:
    """The ROC, precision-recall, lift and cost curves, as figures at every threshold.

    Parameters
    ----------
    actual
        Each row's true class.
    scores
        For each row, a number that is higher if the positive class is likelier.
    positive
        The class of interest. Of two classes, by default the rarer.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    ThresholdCurve
        Arrays to plot against each other, such as `false_positive_rate` and `recall`.
    """
    values, is_positive = one_against_rest(actual, scores, positive, weights)
    return sweep(values, is_positive, weights_of(weights, len(is_positive)))


def calibration_curve(
    actual: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    bins: int = 10,
    weights: Weights = None,
) -> CalibrationCurve:
    """How often the positive class occurs in each of `bins` equal bands of its probability.

    Parameters
    ----------
    actual
        Each row's true class.
    probabilities
        Each row's probability of the positive class.
    positive
        The class of interest. Of two classes, by default the rarer.
    bins
        The number of bands.
    weights
        Each row's weight. By default 1.

    Returns
    -------
    CalibrationCurve
        If the probabilities are sound, `observed` is close to `predicted`.
    """
    values, is_positive = one_against_rest(actual, probabilities, positive, weights)
    return calibration(values, is_positive, weights_of(weights, len(is_positive)), bins)
