"""One row's contributions, with its values as a user would write them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.messages.message import Numerals
from terazi.messages.wording import truncated
from terazi.reasons.contributions import Explainer

MOST_LETTERS = 40
NEGLIGIBLE = 1e-9
"""Rounding errors are smaller."""


@dataclass(frozen=True)
class Part:
    """`value` is None for a blank."""

    column: str
    value: str | None
    contribution: float


@dataclass(frozen=True)
class Breakdown:
    """The `parts` come strongest first. `label` is their class; a numeric target has none."""

    label: str | None
    base: float
    parts: list[Part]

    @classmethod
    def of(cls, explainer: Explainer, row: Table, label: int) -> "Breakdown":
        found, schema = explainer.toward(row, np.array([label], dtype=np.int32)), row.schema
        cells = row.by_name()
        parts = [
            Part(column.name, spelled_cells(column, cells[column.name])[0], contribution)
            for column, contribution in zip(schema.used, found.values[0].tolist(), strict=True)
        ]
        parts.sort(key=lambda part: -abs(part.contribution))
        return cls(schema.classes[label] if schema.classes else None, float(found.base[0]), parts)

    @property
    def total(self) -> float:
        return self.base + sum(part.contribution for part in self.parts)


def spelled_cells(column: Column, values: Any) -> list[str | None]:
    """From its numbers, codes or bag of words. A blank is None, and a long text is cut short."""
    if column.kind == "text":
        tidy = (" ".join(text.split()) for text in values.cells.fill_null(""))
        return [truncated(text, MOST_LETTERS) or None for text in tidy]
    if column.kind == "nominal":
        return list(np.array([*column.levels, None], dtype=object)[values])
    distinct, places = np.unique(values, return_inverse=True)
    spelled = [None if np.isnan(each) else spelled_number(column, each) for each in distinct]
    return [spelled[place] for place in places]


def spelled_number(column: Column, value: float) -> str:
    if not column.percent:
        return column.spell(value)
    hundredths = float(f"{100 * value:.15g}")  # 100 * 0.07 is not quite 7
    return Numerals(f"{column.spell(hundredths)}%")
