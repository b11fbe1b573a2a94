"""The two classes' scores with the threshold between them, beside the ROC curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from terazi.compute.arrays import Floats, ratio
from terazi.evaluation.one_vs_rest import CURVE_POINTS
from terazi.evaluation.threshold_split import Quadrants, ThresholdSplit
from terazi.messages.document import amount, figure, number
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import sentences
from terazi.metrics.curves import sweep
from terazi.report.charts import Chart, wrapped
from terazi.report.palette import COLOURS, GREY, INK
from terazi.report.slides import LETTERS, slide, tint

POSITIVE, NEGATIVE = COLOURS[5], COLOURS[0]
HEADROOM = 1.35


def threshold_chart(
    split: ThresholdSplit, title: str, classes: Sequence[str], label: int, note: str = ""
) -> Chart:
    """`label` is the positive class. The `note` ends the caption."""
    rest = classes[1 - label] if len(classes) == 2 else gettext("the rest")

    def draw(scores: Axes, roc: Axes) -> None:
        edges, quadrants = split.histogram()
        _draw_bars(scores, edges, quadrants)
        _draw_counts(scores, quadrants)
        _draw_axes(scores, split, edges, classes[label], rest)
        _draw_roc(roc, split, quadrants)

    guide = gettext(
        "Rows of {positive} stand above the middle line, and the others hang below it. Each side"
        " shows shares of its own rows. Hatched bars are mistakes."
    ).format(positive=classes[label])
    return slide(title, sentences(guide, _origin(split), note), draw, 4.4, panels=(3, 2))


def _origin(split: ThresholdSplit) -> str:
    return {
        "in_use": "",
        "median": gettext(
            "Each round chose its own threshold: the line is their median, and the counts are of"
            " the real decisions."
        ),
        "cheapest": gettext(
            "These scores are not probabilities, so the threshold is the one whose mistakes cost"
            " least on these same rows."
        ),
        "none": gettext(
            "No single threshold is in use, so the counts and the point are of the real decisions."
        ),
    }[split.origin]


def _draw_bars(axes: Axes, edges: Floats, quadrants: Quadrants) -> None:
    hits, misses, alarms, rejections = quadrants
    tallest = 0.0
    for right, wrong, sign, colour in (
        (hits, misses, 1, POSITIVE),
        (rejections, alarms, -1, NEGATIVE),
    ):
        total = right.sum() + wrong.sum() or 1
        inner, outer = sign * wrong / total, sign * (right + wrong) / total
        hatched: Any = {"facecolor": tint(colour), "edgecolor": colour, "hatch": "////"}
        axes.stairs(inner, edges, fill=True, **hatched)
        axes.stairs(outer, edges, baseline=inner, fill=True, color=colour, linewidth=0)
        axes.stairs(outer, edges, color=colour, linewidth=1.2)
        tallest = max(tallest, abs(outer).max())
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.set_ylim(-HEADROOM * tallest, HEADROOM * tallest)


def _draw_counts(axes: Axes, quadrants: Quadrants) -> None:
    """Each in the corner of its quadrant."""
    corners = [
        (pgettext("true positives", "TP {count}"), "right", "top"),
        (pgettext("false negatives", "FN {count}"), "left", "top"),
        (pgettext("false positives", "FP {count}"), "right", "bottom"),
        (pgettext("true negatives", "TN {count}"), "left", "bottom"),
    ]
    for (name, across, up), weights in zip(corners, quadrants, strict=True):
        axes.text(
            0.02 if across == "left" else 0.98,
            0.02 if up == "bottom" else 0.98,
            name.format(count=amount(round(float(weights.sum()), 1))),
            ha=across,
            va=up,
            weight="bold",
            transform=axes.transAxes,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
        )


def _draw_axes(axes: Axes, split: ThresholdSplit, edges: Floats, positive: str, rest: str) -> None:
    if split.rows.is_probability:
        axis = gettext("probability of {label}").format(label=positive)
        axes.set(xlim=(min(edges[0], 0) - 0.02, max(edges[-1], 1) + 0.02), xlabel=wrapped(axis, 36))
    else:
        axes.set_xlabel(pgettext("a row's score for a class", "score"))
    top = axes.get_ylim()[1]
    axes.set_yticks([top / 2, -top / 2], [wrapped(name, 18) for name in (positive, rest)])
    axes.tick_params(axis="y", length=0, labelsize=LETTERS)
    axes.locator_params(axis="x", nbins=6)
    if split.threshold is not None:
        axes.axvline(split.threshold, color=INK, linewidth=2)
        name = gettext("threshold {value}").format(value=number(split.threshold, ".4g"))
        along = float(np.interp(split.threshold, axes.get_xlim(), (0.0, 1.0)))
        side = "left" if along < 0.2 else "right" if along > 0.8 else "center"
        axes.text(split.threshold, 1.02, name, ha=side, transform=axes.get_xaxis_transform())


def _draw_roc(axes: Axes, split: ThresholdSplit, quadrants: Quadrants) -> None:
    rows = split.rows
    curve = sweep(rows.scores, rows.positive, rows.weights)
    if len(curve.thresholds) > CURVE_POINTS:
        curve = rows.curve()
    hits, misses, alarms, rejections = (each.sum() for each in quadrants)
    x, y = float(ratio(alarms, alarms + rejections)), float(ratio(hits, hits + misses))
    axes.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
    axes.plot(curve.false_positive_rate, curve.recall, color=INK, linewidth=2)
    axes.plot([0, x, x], [y, y, 0], color=POSITIVE, linestyle="--", linewidth=1)
    axes.plot(x, y, "o", color=POSITIVE, markersize=12, markeredgecolor="white", clip_on=False)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    across = gettext("FP / (FP + TN) = {rate}").format(rate=figure(x, 2))
    up = gettext("TP / (TP + FN) = {rate}").format(rate=figure(y, 2))
    axes.set_xlabel("\n".join([wrapped(gettext("false positive rate"), 26), across]))
    axes.set_ylabel("\n".join([wrapped(gettext("recall"), 26), up]))
    axes.set_title(gettext("ROC"), fontsize=LETTERS, weight="normal")
