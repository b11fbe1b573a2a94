"""Contributions in words: a row's reasons, its breakdown, and the columns that matter."""

import math

from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.translation import gettext, ngettext, pgettext
from terazi.reasons.one_row import NEGLIGIBLE, Breakdown, Part
from terazi.reasons.overview import Influence, Overview, Values

MOST_COLUMNS = 12
FEWEST_POINTS = 0.001


def points(probability: float) -> str:
    """In percentage points, with a sign. A small one keeps two digits, as for a rare class."""
    size = abs(100 * probability)
    return number(100 * probability, f"+z.{max(1, 1 - math.floor(math.log10(size or 1)))}f")


def percentage(probability: float) -> str:
    return gettext("{number}%").format(number=number(100 * probability, "z.1f"))


def reason(part: Part, label: str | None) -> str:
    """Starts with the column's name, in every language."""
    value = _value(part)
    if label is None:
        message = gettext("{column} is {value} ({change})")
        return message.format(
            column=part.column, value=value, change=number(part.contribution, "+.3g")
        )
    if 0 < 100 * part.contribution < FEWEST_POINTS:
        return gettext("{column} is {value} (under {points} points toward {label})").format(
            column=part.column, value=value, points=FEWEST_POINTS, label=label
        )
    return gettext("{column} is {value} ({points} points toward {label})").format(
        column=part.column, value=value, points=points(part.contribution), label=label
    )


def _value(part: Part) -> str:
    return pgettext("an empty cell", "blank") if part.value is None else part.value


def shown_parts(breakdown: Breakdown, most: int = MOST_COLUMNS) -> list[tuple[str, str, float]]:
    """Each as (column, value, contribution). The weakest are summed in a last one."""
    parts = [part for part in breakdown.parts if abs(part.contribution) > NEGLIGIBLE]
    rest = parts[most - 1 :] if len(parts) > most else []
    shown = [(each.column, _value(each), each.contribution) for each in parts]
    if not rest:
        return shown
    others = ngettext("{count:,} other column", "{count:,} other columns", len(rest))
    summed = sum(part.contribution for part in rest)
    return [*shown[: most - 1], (others.format(count=len(rest)), "", summed)]


def breakdown_blocks(breakdown: Breakdown) -> list[Block]:
    if not (parts := shown_parts(breakdown)):
        return [gettext("No column moves this row from the average training row.")]
    if breakdown.label is None:
        caption = gettext(
            "The average training row gets {base:g}. This row's values take that to {total:g}:"
        ).format(base=breakdown.base, total=breakdown.total)
        unit, cells = gettext("change"), [number(each, "+.3g") for *_, each in parts]
    else:
        caption = gettext(
            "The model's starting point for {label} is a probability of {base}. This row's values"
            " take it to {total}:"
        ).format(
            label=breakdown.label,
            base=percentage(breakdown.base),
            total=percentage(breakdown.total),
        )
        unit, cells = gettext("points"), [number(100 * each, "+z.1f") for *_, each in parts]
    rows = [[column, value, cell] for (column, value, _), cell in zip(parts, cells, strict=True)]
    return [Grid([gettext("column"), gettext("value"), unit], rows, caption, labels=2)]


def direction_blocks(overview: Overview) -> list[Block]:
    """A text has no such values, nor has a column whose values are all rare."""
    shown = overview.influences[:MOST_COLUMNS]
    influences = [each for each in shown if each.raising or each.lowering]
    return [_direction_grid(influences)] if influences else []


def dependence_blocks(influences: list[Influence]) -> list[Block]:
    """The same, with sizes, for influences that were measured on made-up rows."""
    if not (shown := influences[:MOST_COLUMNS]):
        return []
    grid = _direction_grid(shown)
    rows = [[*row, figure(100 * each.size, 1)] for row, each in zip(grid.rows, shown, strict=True)]
    caption = gettext(
        "The columns that move its probabilities most, and which way. Points are the usual move, in"
        " percentage points, when that column alone changes in made-up rows:"
    )
    return [Grid([*grid.header, gettext("points")], rows, caption, labels=len(grid.header))]


def _direction_grid(influences: list[Influence]) -> Grid:
    labels = {each.label for each in influences}
    rows = [[each.column, *_directions(each)] for each in influences]
    if len(labels) == 1:
        (label,) = labels
        header = [
            gettext("most toward {label}").format(label=label),
            gettext("most away from {label}").format(label=label),
        ]
    else:
        header = [gettext("class moved most"), gettext("most toward it"), gettext("most away")]
        rows = [
            [name, each.label, *ends] for (name, *ends), each in zip(rows, influences, strict=True)
        ]
    caption = gettext("Which values push which way:")
    return Grid([gettext("column"), *header], rows, caption, labels=1 + len(header))


def _directions(influence: Influence) -> list[str]:
    return [_values(each) if each else "" for each in (influence.raising, influence.lowering)]


def _values(values: Values) -> str:
    if values.level is not None:
        return values.level
    if values.low is None and values.high is None:
        return pgettext("an empty cell", "blank")
    if values.low is None:
        return gettext("up to {high}").format(high=values.high)
    if values.high is None:
        return gettext("above {low}").format(low=values.low)
    return gettext("above {low}, up to {high}").format(low=values.low, high=values.high)
