"""An additive model in the user's names and units, as its words and its picture both need it."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from terazi.compute.arrays import Longs
from terazi.data.bands import band_names
from terazi.data.schema import Column, Schema
from terazi.drawing.terms import Scale, ShownTerm, TermSheet
from terazi.learners.additive.model import AdditiveModel, Axis, NominalAxis, NumericAxis, Term
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.writers.decision_rule import Cut, amounts_caveat, causes, from_probabilities
from terazi.writers.view import View

END_DIGITS = 5


def sheet_for_readers(model: AdditiveModel, view: View) -> TermSheet:
    """Of two classes it scores the positive one, and its guide ends with the decision."""
    sheet = term_sheet(model, view.schema)
    if len(view.schema.classes) == 2 and view.positive == 0:
        terms = [replace(term, effects=-term.effects) for term in sheet.terms]
        sheet = TermSheet([view.schema.classes[0]], -sheet.intercept, terms, "")
    return replace(sheet, guide=_guide(model, view, sheet))


def term_sheet(model: AdditiveModel, schema: Schema) -> TermSheet:
    """As the model holds it, with no guide. Of two classes it scores the second."""
    classes, outputs = scored_classes(model, schema)
    terms = [
        ShownTerm(
            title=" \N{MULTIPLICATION SIGN} ".join(column_names(term, schema)),
            scales=[_scale(axis, schema) for axis in term.axes],
            effects=term.effects[:, outputs].reshape(*term.shape, -1),
            counts=term.counts.reshape(term.shape),
        )
        for term in model.terms
    ]
    return TermSheet(classes, model.intercept[outputs], terms, "")


def scored_classes(model: AdditiveModel, schema: Schema) -> tuple[list[str], Longs]:
    """The classes that have a score, and their places among the model's outputs."""
    if len(schema.classes) == 2:
        return [schema.classes[1]], np.array([0])
    outputs = np.flatnonzero(model.present)
    return [schema.classes[label] for label in outputs], outputs


def column_names(term: Term, schema: Schema) -> list[str]:
    return [schema.features[axis.feature].name for axis in term.axes]


def _guide(model: AdditiveModel, view: View, sheet: TermSheet) -> str:
    schema = view.schema
    if model.present.sum() == 1:
        message = gettext("Every training row was {label}, so it always predicts that.")
        return message.format(label=schema.classes[model.present.argmax()])
    if len(schema.classes) == 2:
        adding = gettext(
            "A row's score starts at {intercept:+z.3f}, and each term adds its effect. Positive"
            " effects speak for {second}, and negative ones for {first}. The probability of"
            " {second} is 1 / (1 + exp(-score))."
        ).format(
            intercept=sheet.intercept[0],
            first=schema.classes[1 - view.positive],
            second=schema.classes[view.positive],
        )
    else:
        adding = gettext(
            "Each class's score starts at its intercept, and each term adds its effect. A class's"
            " probability is exp(score), divided by the sum of that over the classes."
        )
    return sentences(
        adding,
        _decision(view),
        gettext("An effect of 0 is that of the average training row."),
        gettext("A new value counts as a blank, and a blank that is not shown adds 0."),
    )


def _decision(view: View) -> str:
    if len(view.schema.classes) != 2 or (cut := Cut.of(view)).is_constant:
        return from_probabilities(view)
    rule = gettext("A row is called {label} when its score is over {cut:+z.3f}.").format(
        label=view.schema.classes[cut.label], cut=cut.log_odds
    )
    return sentences(rule, causes(view), amounts_caveat(view))


def _scale(axis: Axis, schema: Schema) -> Scale:
    column, blank = schema.features[axis.feature], pgettext("an empty cell", "blank")
    if isinstance(axis, NominalAxis):
        rest = blank if len(axis.levels) == len(column.levels) else gettext("blank or other")
        return Scale(column.name, [rest, *(column.levels[level] for level in axis.levels)])
    if column.kind == "ordinal":
        return Scale(column.name, [blank, *band_names(column, axis.cuts)])
    if names := _calendar_names(column, schema):
        return Scale(column.name, [blank, *_named_bins(axis, names)])
    labels = [blank, *map(column.spell, _values_in_bins(axis, column))]
    return Scale(
        column.name,
        labels,
        axis.edges,
        column.kind == "date",
        _note(column, schema),
        column.is_clock,
    )


def _values_in_bins(axis: NumericAxis, column: Column) -> list[float]:
    """The ends of the training range, and the middle of each bin between, all rounded."""
    edges, is_date = axis.edges.tolist(), column.kind == "date"
    bins = list(pairwise([-math.inf, *axis.cuts.tolist(), math.inf]))
    values = [edges[0], *(above / 2 + up_to / 2 for above, up_to in bins[1:-1]), edges[-1]]
    rounded = []
    for value, (above, up_to) in zip(values, bins, strict=False):
        significant = END_DIGITS if math.isinf(up_to - above) else 1
        fewest = 0 if is_date or not value else significant - 1 - math.floor(math.log10(abs(value)))
        roundings = (round(value, digits) + 0.0 for digits in range(fewest, fewest + 17))
        if column.is_clock:
            roundings = (round(value * parts) / parts for parts in (1, 4, 60))
        rounded.append(
            next((each for each in roundings if above < each < up_to), min(value, up_to))
        )
    return rounded


def _source_kinds(column: Column, schema: Schema) -> list[str]:
    return [each.kind for each in schema.columns if each.name in column.sources]


def _part(column: Column) -> str:
    """The word after the source in a derived column's name, which is never translated."""
    return column.name.removeprefix(f"{column.sources[0]}: ").partition(" ")[0]


def _calendar_names(column: Column, schema: Schema) -> list[str]:
    """Of the values from 1, if the column is a date's weekday or month."""
    if _source_kinds(column, schema) != ["date"]:
        return []
    names = {
        "weekday": pgettext("parted by spaces", "Mon Tue Wed Thu Fri Sat Sun"),
        "month": pgettext("parted by spaces", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"),
    }
    return names.get(_part(column), "").split()


def _named_bins(axis: NumericAxis, names: list[str]) -> list[str]:
    bins = axis.cuts.searchsorted(np.arange(1, len(names) + 1))
    labels = []
    for place in range(axis.size - 1):
        inside = [names[value] for value in np.flatnonzero(bins == place)]
        labels.append("\N{EN DASH}".join(inside[:1] + inside[1:][-1:]))
    return labels


def _note(column: Column, schema: Schema) -> str:
    kinds = _source_kinds(column, schema)
    if not column.sources or kinds == ["date"]:
        return ""
    if "date" in kinds:
        return gettext("days from one date to the other")
    if "text" in kinds:
        return gettext("computed from the words of the text")
    if _part(column) == "count":
        message = gettext("how many training rows had the same {column}")
    else:
        message = gettext("the class's share of rows with the same {column}, less its usual share")
    return message.format(column=listing(column.sources))
