"""A validation curve in a grid and in words."""

from collections.abc import Sequence

from terazi.evaluation.validation_curves import ValidationCurve
from terazi.messages.document import Block, Grid, figure
from terazi.messages.message import Numerals
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import sentences
from terazi.report.labels import interval_label, metric_label


def validation_blocks(curves: Sequence[ValidationCurve]) -> list[Block]:
    if not curves:
        return []
    caution = gettext(
        "The best value was picked on these same held-out rows, so its score is a little flattered."
    )
    return [*map(_grid, curves), sentences(reading_guide(curves), caution)]


def reading_guide(curves: Sequence[ValidationCurve]) -> str:
    if not any(point.fit for curve in curves for point in curve.points):
        return gettext("No value is shown to underfit or overfit, compared with the best.")
    return gettext(
        "A value that overfits is better than the best one on the training rows, but worse on"
        " held-out rows. One that underfits is worse on both."
    )


def _grid(curve: ValidationCurve) -> Grid:
    fits = {
        "underfit": pgettext("model's fit", "underfit"),
        "overfit": pgettext("model's fit", "overfit"),
        None: "",
    }
    best = pgettext("standing", "best score")
    rows = [
        [
            Numerals(point.value),
            best if point.value == curve.best else fits[point.fit],
            figure(point.train_score),
            figure(point.score),
            interval_label(point.interval),
        ]
        for point in curve.points
    ]
    header = [
        curve.setting,
        "",
        gettext("in training"),
        gettext("held out"),
        gettext("95% interval"),
    ]
    caption = gettext("{model}: {metric} at each value of {setting}:")
    caption = caption.format(
        model=curve.model, metric=metric_label(curve.metric), setting=curve.setting
    )
    return Grid(header, rows, caption, labels=2)
