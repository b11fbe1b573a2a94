"""The training rows that are most like a row, beside it."""

from collections.abc import Mapping, Sequence
from typing import Any

from terazi.compute.arrays import Floats, Ints
from terazi.data.table import Table
from terazi.messages.document import Grid, figure, number
from terazi.messages.translation import gettext, ngettext
from terazi.writers.explanation import Explanation

MOST_ROWS_SHOWN = 15
MOST_ROWS_IN_JSON = 150
MOST_COLUMNS_SHOWN = 6


def nearest_rows(
    row: Table,
    stored: Table,
    points: Ints,
    outcomes: Sequence[Any],
    measures: Mapping[str, Floats],
) -> Explanation:
    """`points` are rows of `stored`. A key of `measures` is a JSON key and, marked, a header."""
    names = [column.name for column in row.schema.features]
    neighbours = [
        {
            "row": int(point) + 1,
            "actual": outcomes[place],
            **{name: values[place] for name, values in measures.items()},
            "values": {name: stored.cell(feature, point) for feature, name in enumerate(names)},
        }
        for place, point in enumerate(points[:MOST_ROWS_IN_JSON])
    ]
    shown = range(min(len(names), MOST_COLUMNS_SHOWN))
    own_cells = [row.cell(feature, 0) for feature in shown]
    rows = [[gettext("this one"), "", *[""] * len(measures), *own_cells]]
    rows += [
        [
            number(point + 1, ","),
            outcome if isinstance(outcome := outcomes[place], str) else number(outcome, "g"),
            *(figure(values[place]) for values in measures.values()),
            *(stored.cell(feature, point) for feature in shown),
        ]
        for place, point in enumerate(points[:MOST_ROWS_SHOWN])
    ]
    header = [gettext("row"), row.schema.target, *map(gettext, measures), *names[: len(shown)]]
    grid = Grid(header, rows, _caption(len(points), len(names)), labels=2)
    return Explanation([grid], {"neighbours": neighbours})


def _caption(n_rows: int, n_columns: int) -> str:
    if n_columns <= MOST_COLUMNS_SHOWN:
        return ngettext(
            "The {count:,} training row most like it, counting ties:",
            "The {count:,} training rows most like it, counting ties:",
            n_rows,
        ).format(count=n_rows)
    return ngettext(
        "The {count:,} training row most like it, counting ties, with {shown} of its columns:",
        "The {count:,} training rows most like it, counting ties, with {shown} of their columns:",
        n_rows,
    ).format(count=n_rows, shown=MOST_COLUMNS_SHOWN)
