"""A linear model's weights as a table that a reader can add up to the model's decision."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Column, Schema
from terazi.learners.neural.linear import LinearModel
from terazi.messages.document import Block, Grid, number
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.writers.as_text._classes import classes_left_out, commonest_classes
from terazi.writers.as_text._numbers import measured
from terazi.writers.decision_rule import Cut, always, amounts_caveat, causes, from_probabilities
from terazi.writers.view import View

MOST_WEIGHTS_SHOWN_WHOLE = 200
WEIGHTS_SHOWN_OF_MANY = 40
DIGITS = 4


class Input(NamedTuple):
    """A number or a flag. `value` names it in JSON, and `label` to a person."""

    feature: int
    value: str | None
    label: str


def inputs_of(model: LinearModel, schema: Schema) -> list[Input]:
    """The numbers, then the flags, in the order of the weights."""
    blank, known = pgettext("cell", "blank"), pgettext("cell", "known")
    inputs = [Input(feature, None, "") for feature in range(len(schema.numeric))]
    for feature, column in enumerate(schema.nominal, len(schema.numeric)):
        inputs.append(Input(feature, "blank", blank))
        inputs += [Input(feature, level, level) for level in column.levels]
    for feature in model.encoding.with_blanks:
        inputs += [Input(feature, "blank", blank), Input(feature, "known", known)]
    return inputs


@dataclass(frozen=True, eq=False)
class Sums:
    """The sums of some classes, as printed. `weights` is [input, sum], a number's for each of its
    `units`. `strengths` are the weights' sizes on one scale.
    """

    weights: Floats
    units: Floats
    thresholds: Floats
    strengths: Floats
    decimals: int

    @classmethod
    def of(cls, model: LinearModel, schema: Schema, mix: Floats, n_inputs: int) -> "Sums":
        """`mix` is [class, sum]: how much of each class's own sum goes into a printed one."""
        standard, encoding, size = (
            model.weights[:n_inputs] @ mix,
            model.encoding,
            len(schema.numeric),
        )
        strengths = np.abs(standard).max(axis=1)
        largest = strengths.max(initial=0) or 1
        decimals = int(np.clip(DIGITS - 1 - math.floor(math.log10(largest)), DIGITS, 12))
        units = np.array(list(map(_unit, schema.numeric, encoding.scales)))
        own = np.vstack([standard[:size] * (encoding.scales * units)[:, None], standard[size:]])
        weights = own.round(decimals)
        # From the rounded weights, or a column far from 0, such as a year, would upset the sum.
        thresholds = (encoding.means / units) @ weights[:size] - model.biases @ mix
        return cls(weights, units, thresholds, strengths, decimals)

    def spelled(self, value: float, sign: str = "") -> str:
        return number(value, f"{sign}z,.{self.decimals}f")


def _unit(column: Column, scale: float) -> float:
    """A power of ten that is near the column's spread."""
    if not scale or column.kind == "ordinal" or column.is_clock or 0.1 < scale <= 10:
        return 1
    return float(10.0 ** math.floor(-math.log10(scale)))


def weight_blocks(model: LinearModel, view: View) -> list[Block]:
    schema, inputs = view.schema, inputs_of(model, view.schema)
    if model.present.sum() == 1:
        return [always(view, int(model.present.argmax()))]
    if len(schema.classes) == 2:
        cut = Cut.of(view)
        labels, mix = [cut.label], 2 * np.eye(2)[:, [cut.label]] - 1
        sums = Sums.of(model, schema, mix, len(inputs))
        rule, thresholds = _between_two(model, view, cut, sums)
    else:
        labels = [label for label in commonest_classes(view) if model.present[label]]
        sums = Sums.of(model, schema, np.eye(len(schema.classes))[:, labels], len(inputs))
        rule, thresholds = _among_many(model, view), list(map(sums.spelled, sums.thresholds))
    shown, left_out = _shown(inputs, sums.strengths)
    rows = [
        [
            schema.features[inputs[i].feature].name,
            _per(schema.numeric[i], sums.units[i]) if i < len(sums.units) else inputs[i].label,
            *(sums.spelled(each, "+") for each in sums.weights[i]),
        ]
        for i in shown
    ]
    rows += [[gettext("threshold"), "", *thresholds]] if thresholds else []
    has_table = bool(shown) or len(labels) > 1
    header = [gettext("column"), gettext("value"), *(schema.classes[label] for label in labels)]
    caption = sentences(
        left_out or _how_to_add(schema),
        _words(schema),
        gettext("The strongest come first:") if shown else "",
    )
    return [
        rule,
        *([Grid(header, rows, caption, labels=2)] if has_table else filter(None, [_words(schema)])),
        *(classes_left_out(labels, int(model.present.sum())) if len(schema.classes) > 2 else []),
        *_blanks_and_bounds(model, schema, [i for i in shown if i < len(sums.units)]),
    ]


def _between_two(model: LinearModel, view: View, cut: Cut, sums: Sums) -> tuple[str, list[str]]:
    """The rule in words, and the threshold if there is one."""
    classes, even = view.schema.classes, float(sums.thresholds[0])
    if cut.is_constant or not model.sharpness:
        return always(view, view.decide(np.full((1, 2), 0.5))[0]), []
    threshold = sums.spelled(even + cut.log_odds / model.sharpness)
    if cut.label:
        rule = gettext(
            "A row is called {label} when its weights add up to over the threshold, {threshold},"
            " and otherwise {other}."
        )
    else:  # a perceptron gives a sum that equals its threshold to the first class
        rule = gettext(
            "A row is called {label} when its weights add up to at least the threshold,"
            " {threshold}, and otherwise {other}."
        )
    rule = rule.format(label=classes[cut.label], other=classes[1 - cut.label], threshold=threshold)
    if model.sharpness == 1:
        formula = gettext("The model's own probability of {label} is 1 / (1 + exp({even} - sum)).")
    else:
        formula = gettext(
            "The model's own probability of {label} is 1 / (1 + exp({scale:.4g} × ({even} - sum)))."
        )
    formula = formula.format(
        label=classes[cut.label], even=sums.spelled(even), scale=model.sharpness
    )
    return sentences(rule, causes(view), amounts_caveat(view), formula), [threshold]


def _among_many(model: LinearModel, view: View) -> str:
    if model.sharpness == 1:
        formula = gettext(
            "A class's probability is exp(score), divided by the sum of that over the classes."
        )
    else:
        formula = gettext(
            "A class's probability is exp({scale:.4g} × score), divided by the sum of that over the"
            " classes."
        ).format(scale=model.sharpness)
    score = gettext("Each class's score is the sum of its weights, less its threshold.")
    return sentences(score, formula, from_probabilities(view))


def _shown(inputs: list[Input], strengths: Floats) -> tuple[list[int], str]:
    """All, column by column; or the strongest of many, with a sentence that says so."""
    order = [int(i) for i in np.argsort(-strengths, kind="stable")]
    used = [i for i in order if strengths[i]]
    if len(used) > MOST_WEIGHTS_SHOWN_WHOLE:
        left_out = gettext(
            "These are only {shown:,} of its {total:,} weights, so they do not add up to a"
            " decision. --json has them all, and explaining a row adds them up."
        ).format(shown=WEIGHTS_SHOWN_OF_MANY, total=len(used))
        return used[:WEIGHTS_SHOWN_OF_MANY], left_out
    ranks = {each: rank for rank, each in enumerate(dict.fromkeys(inputs[i].feature for i in used))}
    # A level of no weight would otherwise be taken for a new value, which counts as a blank.
    weighty_blanks = {inputs[i].feature for i in used if inputs[i].value == "blank"}
    shown = [i for i in order if strengths[i] or inputs[i].feature in weighty_blanks]
    return sorted(shown, key=lambda i: ranks[inputs[i].feature]), ""


def _how_to_add(schema: Schema) -> str:
    levels = gettext(
        "Take the weight of each value that the row has. One that is not listed counts as a blank,"
        " and a blank that is not listed adds 0."
    )
    numbers = gettext("Multiply a number's weight by the number, counted in the unit beside it.")
    return sentences(levels if schema.nominal else "", numbers if schema.numeric else "")


def _words(schema: Schema) -> str:
    if not schema.texts:
        return ""
    return gettext(
        "Each word in {columns} adds a weight too. Those are too many to list: explain a row to see"
        " its own."
    ).format(columns=listing([column.name for column in schema.texts]))


def _per(column: Column, unit: float) -> str:
    if column.kind == "ordinal":
        return gettext("per level above {lowest}").format(lowest=column.levels[0])
    if column.is_clock:
        return gettext("per hour after midnight")
    if column.kind == "date":
        return gettext("per {unit:,g} days after 1970-01-01").format(unit=unit)
    return gettext("per {unit:,g}").format(unit=unit)


def _blanks_and_bounds(model: LinearModel, schema: Schema, numbers: list[int]) -> list[Block]:
    encoding = model.encoding
    header = [gettext("column"), gettext("mean")]
    if encoding.bounds is None:
        values, caption = encoding.means[None], gettext("A blank number counts as the mean:")
    else:
        values = np.vstack([encoding.means, encoding.bounds])
        header += [pgettext("bound", "low"), pgettext("bound", "high")]
        caption = gettext(
            "A blank number counts as the mean, and one beyond a bound as that bound:"
        )
    rows = []
    for i in numbers:
        column, spread = schema.numeric[i], 1 / (encoding.scales[i] or 1)
        rows.append([column.name, *(measured(column, x, spread) for x in values[:, i])])
    return [Grid(header, rows, caption)] if rows else []
