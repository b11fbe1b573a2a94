"""The ROC curve threshold by threshold, and the area under it as a sum of trapezoids."""

import math

import numpy as np

from terazi.evaluation.one_vs_rest import OneVsRest
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block, Grid, Lines
from terazi.messages.equations import added, decimal, equation, fraction, padded, written
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.metrics.catalog import METRICS
from terazi.metrics.curves import ThresholdCurve, sweep
from terazi.writers.explanation import Explanation

MOST_THRESHOLDS = 25
MOST_TRAPEZOIDS = 12


def roc_working(
    name: str, scored: OneVsRest, positive: str, area: float, extent: Extent
) -> Explanation:
    """`area` is the AUC that is reported, which counts pairs and comes to the same."""
    if math.isnan(area):
        message = gettext("{column} has no ROC curve, since that needs rows of both classes.")
        facts = {"name": name, "thresholds": [], "trapezoids": [], "auc": area}
        return Explanation([message.format(column=name)], facts)
    curve = sweep(scored.scores, scored.positive, scored.weights)
    introduction = gettext(
        "The ROC curve of {column}. A row is called {label} if its score is at least the threshold."
        " Each threshold gives a point, with TPR = TP / (TP + FN) and FPR = FP / (FP + TN):"
    ).format(column=name, label=quote(positive))
    start = Explanation([], {"name": name})
    return start + _thresholds(curve, introduction, extent) + _trapezoids(curve, area, extent)


def _thresholds(curve: ThresholdCurve, caption: str, extent: Extent) -> Explanation:
    """The first is above every score. JSON, which has no infinity, gives it as null."""
    found, alarms = curve.true_positives, curve.false_positives
    columns = {
        "threshold": curve.thresholds,
        "tp": found,
        "fp": alarms,
        "tn": alarms[-1] - alarms,
        "fn": found[-1] - found,
        "tpr": curve.recall,
        "fpr": curve.false_positive_rate,
    }
    count = extent.count(len(found), MOST_THRESHOLDS)
    points = [{key: each[place] for key, each in columns.items()} for place in range(count)]
    rows = [
        [
            _threshold(point["threshold"]),
            *(decimal(point[key]) for key in ("tp", "fp", "tn", "fn")),
            f"{fraction(point['tp'], found[-1])} = {padded(point['tpr'])}",
            f"{fraction(point['fp'], alarms[-1])} = {padded(point['fpr'])}",
        ]
        for point in points
    ]
    header = [gettext("threshold"), "TP", "FP", "TN", "FN", "TPR", "FPR"]
    cut = gettext("These are the first {shown:,} of {total:,} thresholds.")
    blocks = [Grid(header, rows, caption, labels=0), *cut_note(cut, count, len(found))]
    return Explanation(blocks, {"thresholds": points})


def _threshold(score: float) -> str:
    """With more digits than a result has, since scores can lie close together."""
    return written(score, ".10g")


def _trapezoids(curve: ThresholdCurve, area: float, extent: Extent) -> Explanation:
    across, up = curve.false_positive_rate, curve.recall
    starts = np.flatnonzero(np.diff(across))
    left, right, low, high = across[starts], across[starts + 1], up[starts], up[starts + 1]
    areas = (right - left) * (low + high) / 2
    count = extent.count(len(areas), MOST_TRAPEZOIDS)
    lines = [
        f"  ({decimal(right[i])} − {decimal(left[i])}) × ({decimal(low[i])} + {decimal(high[i])})"
        f" / 2 = {decimal(areas[i])}"
        for i in range(count)
    ]
    terms = [decimal(each) for each in areas[:count]]
    if count < len(areas):
        terms.append(gettext("{area} (the rest)").format(area=decimal(areas[count:].sum())))
    blocks: list[Block] = [
        gettext(
            "Wherever FPR rises from one point to the next, the area under the curve gains a"
            " trapezoid: the rise in FPR times the mean of the two TPRs."
        ),
        Lines(lines),
        *cut_note(
            gettext("These are the first {shown:,} of {total:,} trapezoids."), count, len(areas)
        ),
        Lines(equation(METRICS["auc"].title, added(terms), decimal(area))),
    ]
    entries = [
        {"fpr": [left[i], right[i]], "tpr": [low[i], high[i]], "area": areas[i]}
        for i in range(count)
    ]
    return Explanation(blocks, {"trapezoids": entries, "auc": area})
