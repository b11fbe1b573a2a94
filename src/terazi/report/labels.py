"""Labels for figures, which grids, sentences and charts share."""

import math

from terazi.messages.document import figure
from terazi.messages.translation import gettext
from terazi.metrics.metric import Metric


def metric_label(metric: Metric) -> str:
    """Its title with its unit and direction, where they need saying."""
    title = metric.title
    if metric.in_cost_units:
        title = gettext("{metric} a row").format(metric=title)
    return title if metric.sign > 0 else gettext("{metric} (lower is better)").format(metric=title)


def range_label(low: str, high: str) -> str:
    return gettext("{low} to {high}").format(low=low, high=high)


def interval_label(interval: tuple[float, float]) -> str:
    low, high = interval
    return gettext("n/a") if math.isnan(low) else range_label(figure(low), figure(high))


def p_value(p: float) -> str:
    return f"<{figure(0.001)}" if p < 0.001 else figure(p)


def shown(value: float) -> float:
    """The number that `figure` spells."""
    return round(float(value), 0 if abs(value) >= 1000 else 3)


def percent(share: float) -> str:
    """With the digits that `figure` gives the same share."""
    return gettext("{number}%").format(number=figure(100 * shown(share), 1))


def score_label(value: float, metric: Metric) -> str:
    """For a sentence, in which accuracy reads best as a percentage."""
    return percent(value) if metric.name == "accuracy" else figure(value)


def gap_label(gap: float, metric: Metric) -> str:
    """A difference between two of `score_label`'s figures."""
    if metric.name == "accuracy":
        return gettext("{number} points").format(number=figure(100 * gap, 1))
    return figure(gap)
