"""The band that each of a case's numbers falls in, for any model that reads numbers as bands."""

from collections.abc import Iterator
from typing import Any

from terazi.compute.arrays import MISSING
from terazi.data.table import Table
from terazi.learners.preparation.discretisation import Bands
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Grid
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation
from terazi.writers.unwrapping import Unwrapped

COLUMNS_SHOWN = 20


def bands_working(inner: Unwrapped, row: Table, extent: Extent) -> Explanation:
    found: list[dict[str, Any]] = []
    for step in inner.steps:
        before, row = row, step.apply(row)
        if isinstance(step, Bands):
            found += _bands(step, before, row)
    if not found:
        return Explanation([])
    shown, place = extent.first(found, COLUMNS_SHOWN), gettext("{number:,} of {count:,}")
    rows = [
        [
            *(each[key] for key in ("column", "value", "band")),
            place.format(number=each["number"], count=each["of"]),
        ]
        for each in shown
    ]
    header = [gettext("column"), gettext("value"), gettext("band"), gettext("band's number")]
    caption = gettext("Each number is read as its band, which includes its upper end:")
    cut = cut_note(gettext("These are {shown:,} of the {total:,} columns."), len(shown), len(found))
    return Explanation([Grid(header, rows, caption, labels=3), *cut], {"bands": shown})


def _bands(step: Bands, before: Table, after: Table) -> Iterator[dict[str, Any]]:
    banded = {each.name: (each, after.codes[i, 0]) for i, each in enumerate(after.schema.nominal)}
    cut_columns = set(step.columns)
    for index, column in enumerate(before.schema.numeric):
        if column.name not in cut_columns:
            continue
        bands, code = banded[column.name]
        # An ordinal column that keeps its levels needs no word.
        if code != MISSING and bands.levels != column.levels:
            yield {
                "column": column.name,
                "value": before.cell(index, 0),
                "band": bands.levels[code],
                "number": int(code) + 1,
                "of": len(bands.levels),
            }
