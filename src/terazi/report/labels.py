"""Labels for figures, which grids, sentences and charts share."""

import math

from terazi.messages.document import figure
from terazi.messages.translation import gettext
from terazi.metrics.catalog import Metric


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
    return "<0.001" if p < 0.001 else figure(p)
