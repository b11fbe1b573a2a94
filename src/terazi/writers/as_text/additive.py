"""An additive model's terms, and what each adds to a row's score."""

from itertools import product
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.drawing.terms import Scale, ShownTerm, TermSheet
from terazi.learners.additive.model import AdditiveModel, Axis, NominalAxis
from terazi.messages.document import Block, Grid, number
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, series
from terazi.writers.additive_terms import column_names, sheet_for_readers, term_sheet
from terazi.writers.as_text._effects import effects_table
from terazi.writers.explanation import Explanation
from terazi.writers.view import View

MOST_TERMS_SHOWN = 25
MOST_CLASSES_SHOWN = 6
POINTS_OF_A_CURVE = 7
POINTS_OF_A_PAIR = 3
MOST_LEVELS_SHOWN = 12


def shows_every_column(model: AdditiveModel) -> bool:
    return True


def describe(model: AdditiveModel, view: View) -> Explanation:
    sheet = term_sheet(model, view.schema)
    facts = {
        "intercept": dict(zip(sheet.classes, sheet.intercept.tolist(), strict=True)),
        "absent_classes": [view.schema.classes[label] for label in np.flatnonzero(~model.present)],
        "terms": [
            {
                "axes": [_axis_facts(axis, view.schema) for axis in term.axes],
                "strength": term.strength,
                "rows": shown.counts,
                "effects": dict(zip(sheet.classes, np.moveaxis(shown.effects, -1, 0), strict=True)),
            }
            for term, shown in zip(model.terms, sheet.terms, strict=True)
        ],
    }
    return Explanation(_blocks(sheet_for_readers(model, view)), facts)


def _axis_facts(axis: Axis, schema: Schema) -> dict[str, Any]:
    column = schema.features[axis.feature]
    if isinstance(axis, NominalAxis):
        return {"column": column.name, "levels": [column.levels[level] for level in axis.levels]}
    is_plain = column.kind == "numeric" and not column.is_clock
    low, *cuts, high = map(float if is_plain else column.spell, axis.edges)
    return {"column": column.name, "cuts": cuts, "range": [low, high]}


def _blocks(sheet: TermSheet) -> list[Block]:
    blocks: list[Block] = [sheet.guide]
    if len(sheet.classes) > 1:
        pairs = zip(sheet.classes, sheet.intercept, strict=True)
        intercepts = [[label, number(value, "+z.3f")] for label, value in pairs]
        blocks.append(Grid([gettext("class"), gettext("intercept")], intercepts))
    if sheet.terms:
        blocks.append(_terms_grid(sheet))
    if rest := [term.title for term in sheet.terms[MOST_TERMS_SHOWN:]]:
        message = ngettext(
            "{count:,} weaker term is not shown: {terms}.",
            "{count:,} weaker terms are not shown: {terms}.",
            len(rest),
        )
        blocks.append(message.format(count=len(rest), terms=listing(rest, 8)))
    return blocks


def _terms_grid(sheet: TermSheet) -> Grid:
    rows = []
    for term in sheet.terms[:MOST_TERMS_SHOWN]:
        for place, cell in enumerate(_cells_shown(term)):
            values = [scale.labels[each] for scale, each in zip(term.scales, cell, strict=True)]
            figures = _figures(term.effects[cell], sheet.classes)
            rows.append(["" if place else term.title, series(values), *figures])
    if len(sheet.classes) > MOST_CLASSES_SHOWN:
        figure_names = [gettext("most for"), gettext("most against")]
    else:
        figure_names = sheet.classes if len(sheet.classes) > 1 else [gettext("effect")]
    caption = gettext(
        "The strongest terms come first, each at a few of its values. To add up a row whose"
        " values are not all here, explain that row. A picture (--output) or the JSON has the"
        " terms whole:"
    )
    return Grid([gettext("term"), gettext("value"), *figure_names], rows, caption, labels=2)


def _figures(effects: Floats, classes: list[str]) -> list[str]:
    if len(classes) <= MOST_CLASSES_SHOWN:
        return [number(effect, "+z.3f") for effect in effects]
    extremes = (effects.argmax(), effects.argmin())
    return [f"{classes[label]} {number(effects[label], '+z.3f')}" for label in extremes]


def _cells_shown(term: ShownTerm) -> list[tuple[int, ...]]:
    if len(term.scales) == 1:
        scale = term.scales[0]
        most = MOST_LEVELS_SHOWN if scale.edges is None else POINTS_OF_A_CURVE
        shown = _bins_shown(scale, term.counts, most, 0) + [0] * bool(term.counts[0])
        return [(place,) for place in shown]
    margins = zip(term.scales, (term.counts.sum(axis=1), term.counts.sum(axis=0)), strict=True)
    bins = [_bins_shown(scale, counts, POINTS_OF_A_PAIR, 0.1) for scale, counts in margins]
    return list(product(*bins))


def _bins_shown(scale: Scale, counts: Floats, most: int, inset: float) -> list[int]:
    """The commonest levels, or even steps along a curve but for a share `inset` at each end."""
    last = len(counts) - 1
    if scale.edges is None or last <= most:
        places = 1 + np.argsort(-counts[1:], kind="stable")[:most]
    else:
        places = 1 + np.round(np.linspace(inset, 1 - inset, most) * (last - 1)).astype(int)
    return sorted(set(places.tolist()))


def explain_row(model: AdditiveModel, view: View, row: Table, steps: bool) -> Explanation:
    schema = view.schema
    decision, runner_up = view.decision_and_runner_up(model.probabilities(row, row.all_rows)[0])

    def lead(scores: Floats) -> float:
        by_class = model.by_class(scores)[0]
        return float(by_class[decision] - by_class[runner_up])

    effects, terms = np.zeros(len(schema.features)), []
    for term in model.terms:
        effect = lead(term.effects[term.cells(row, row.all_rows)])
        terms.append({"columns": column_names(term, schema), "effect": effect})
        for axis in term.axes:
            effects[axis.feature] += effect / len(term.axes)
    start = lead(model.intercept[None])
    caption = gettext(
        "What each column adds to the score of {decision} against {runner_up}, which is"
        " {start:+z.3f} for the average training row. The columns of a pair share its effect:"
    ).format(decision=schema.classes[decision], runner_up=schema.classes[runner_up], start=start)
    return effects_table(row, effects, caption) + Explanation([], {"start": start, "terms": terms})
