"""What a chart of decision regions shows and leaves out, in words."""

import math

import numpy as np

from terazi.data.schema import Column
from terazi.evaluation.regions import Regions
from terazi.messages.document import number
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.messages.wording import listing, sentences
from terazi.report.charts import without_middle

MOST_VALUES_NAMED = 4


def regions_caption(regions: Regions) -> str:
    return sentences(*_about_colours(regions), *_about_rows(regions), *_about_columns(regions))


def _about_colours(regions: Regions) -> list[str]:
    model, rows = regions.model, regions.rows
    if not model.schema.classes:
        notes = [gettext("The background is the model's estimate.")]
    elif model.policy.threshold is not None:
        message = gettext("The background is the model's decision, at a threshold of {value:.3g}.")
        notes = [message.format(value=model.policy.threshold)]
    elif model.policy.is_zero_one:
        notes = [gettext("The background is the model's decision.")]
    else:
        notes = [gettext("The background is the model's decision, with its costs.")]
    if rows is not None and not np.isnan(rows.actual).all():
        message = gettext("Each mark is a row, with its actual {target}.")
        notes.append(message.format(target=model.schema.target))
    elif rows is not None:
        notes.append(gettext("Each mark is a row."))
    return notes


def _about_rows(regions: Regions) -> list[str]:
    notes: list[str] = []
    if (rows := regions.rows) is None:
        return notes
    if len(rows.x) < rows.n_placed:
        message = gettext("A random {shown:,} of {count:,} rows are drawn.")
        notes.append(message.format(shown=len(rows.x), count=rows.n_placed))
    if count := rows.n_given - rows.n_placed:
        message = ngettext(
            "{count:,} row is left out, being blank or off the axes.",
            "{count:,} rows are left out, being blank or off the axes.",
            count,
        )
        notes.append(message.format(count=count))
    return notes


def _about_columns(regions: Regions) -> list[str]:
    notes, schema = [], regions.model.schema
    for axis in (regions.x, regions.y):
        if axis.column.has_levels and len(axis.values) < len(axis.column.levels):
            message = gettext("Only the {shown} commonest values of {column} are drawn.")
            notes.append(message.format(shown=len(axis.values), column=axis.column.name))
    held = [
        f"{without_middle(column.name)} = {_held_value(column, regions.held.get(column, math.nan))}"
        for column in schema.used
        if column not in (regions.x.column, regions.y.column)
    ]
    if held:
        message = gettext(
            "The other columns are held at typical values ({values}), so a row's own prediction"
            " may differ from its background."
        )
        notes.append(message.format(values=listing(held, MOST_VALUES_NAMED)))
    return notes


def _held_value(column: Column, value: float) -> str:
    if math.isnan(value):
        return pgettext("an empty cell", "blank")
    if column.has_levels:
        return without_middle(column.levels[int(value)])
    return column.spell(value) if column.kind == "date" or column.is_clock else number(value, ".6g")
