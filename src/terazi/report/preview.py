"""Decided rows, rounded and cut short for a first look."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from terazi.data.plain_cells import cell_text
from terazi.messages.document import figure, number
from terazi.messages.message import Numerals
from terazi.messages.wording import figures_by_class, truncated

MOST_OWN_COLUMNS = 30
MOST_CLASSES = 3
MOST_LETTERS = 80


@dataclass(frozen=True)
class PreviewRow:
    """`flags` are its rank, and whether it is selected or referred, by their columns' names."""

    decision: str
    probabilities: list[str]
    flags: dict[str, object]
    reasons: list[str]
    own_cells: list[str]


def own_names(frame: pl.DataFrame, added: Sequence[str]) -> list[str]:
    return [name for name in frame.columns if name not in added][:MOST_OWN_COLUMNS]


def preview_rows(
    frame: pl.DataFrame, added: Sequence[str], classes: Sequence[str]
) -> list[PreviewRow]:
    """`added` names the columns that `predict` added to the `frame`."""
    own = own_names(frame, added)
    flags = [name for name in ("rank", "selected", "refer") if name in added]
    reasons = [name for name in added if name.startswith("reason")]
    return [
        PreviewRow(
            row["prediction"] if classes else number(row["prediction"]),
            _likeliest({label: row[f"p({label})"] for label in classes}),
            {name: row[name] for name in flags},
            [row[name] for name in reasons if row[name]],
            [_cell(row[name]) for name in own],
        )
        for row in frame.iter_rows(named=True)
    ]


def _likeliest(probabilities: dict[str, float]) -> list[str]:
    labels = sorted(probabilities, key=lambda label: -probabilities[label])[:MOST_CLASSES]
    return figures_by_class((label, figure(probabilities[label])) for label in labels)


def _cell(value: object) -> str:
    text = cell_text(value) or ""
    if isinstance(value, float):
        return Numerals(text)
    return truncated(text, MOST_LETTERS)
