"""How a table is to be written, beyond the values in its frames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from terazi.data.schema import DecimalMark
from terazi.data.text_form import TextForm


@dataclass(frozen=True)
class Style:
    """The mappings are by a frame's names for its columns.

    `headings` are what to write for those names; they may be empty or repeat. `numeric_text` has
    the decimal mark of each column of text that stands for numbers. `sheet_values` has the cells of
    a table that came from a workbook, each with its own type; such a table is one block.
    """

    headings: Mapping[str, str] = field(default_factory=dict)
    numeric_text: Mapping[str, DecimalMark] = field(default_factory=dict)
    sheet_values: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    separator: str = ","
    decimal: DecimalMark = "."
    form: TextForm = field(default_factory=TextForm)

    def header(self, names: Sequence[str]) -> list[str]:
        return [self.headings.get(name, name) for name in names]
