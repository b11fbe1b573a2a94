"""Checking and showing the training rows that a model keeps."""

from collections.abc import Mapping, Sequence

import numpy as np

from terazi.compute.arrays import MISSING, Floats, Ints
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.explaining import Explanation
from terazi.learners.validation import length, require, shaped
from terazi.messages.document import Grid, figure

MOST_ROWS_SHOWN = 15
MOST_COLUMNS_SHOWN = 6


def check_rows(schema: Schema, numbers: Floats, codes: Ints, weights: Floats) -> None:
    size = length(weights)
    require(size, "no training row is kept")
    shaped(weights, size, low=1e-300)
    shaped(np.nan_to_num(numbers), len(schema.numeric), size, low=-1e100, high=1e100)
    shaped(codes, len(schema.nominal), size, low=MISSING)
    require((codes.max(axis=1) < schema.level_counts).all(), "a row has no such level")


def neighbours_explained(
    row: Table,
    kept: Table,
    points: Ints,
    outcomes: Sequence[object],
    measures: Mapping[str, Floats],
) -> Explanation:
    names = [column.name for column in row.schema.features]
    neighbours = [
        {
            "row": int(point) + 1,
            "actual": outcomes[place],
            **{name: values[place] for name, values in measures.items()},
            "values": {name: kept.cell(feature, point) for feature, name in enumerate(names)},
        }
        for place, point in enumerate(points[: 10 * MOST_ROWS_SHOWN])
    ]
    shown = range(min(len(names), MOST_COLUMNS_SHOWN))
    lines = [["this one", "", *[""] * len(measures), *(row.cell(feature, 0) for feature in shown)]]
    lines += [
        [
            f"{point + 1:,}",
            outcome if isinstance(outcome := outcomes[place], str) else f"{outcome:g}",
            *(figure(values[place]) for values in measures.values()),
            *(kept.cell(feature, point) for feature in shown),
        ]
        for place, point in enumerate(points[:MOST_ROWS_SHOWN])
    ]
    caption = f"The {len(points):,} training rows most like it, counting ties"
    caption += f", with {len(shown)} of their columns:" if len(shown) < len(names) else ":"
    header = ["row", row.schema.target, *measures, *names[: len(shown)]]
    return Explanation([Grid(header, lines, caption, labels=2)], {"neighbours": neighbours})
