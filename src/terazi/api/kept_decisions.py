"""A table that is decided once and kept on disk, to be previewed and then saved in any format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from terazi.api.predictions import DecidedRows
from terazi.data.output.tables import save_table
from terazi.report.preview import PreviewRow, own_names, preview_rows

ROWS_PREVIEWED = 20


class KeptDecisions:
    """Its preview has the first rows or, given a budget, the best ranked.

    `tally` counts the rows by decision, the commonest first, and is empty for a numeric target.
    """

    def __init__(self, rows: DecidedRows, folder: Path) -> None:
        self._rows = rows
        self._parts: list[Path] = []
        self._counts: Counter[str] = Counter()
        self.n_rows = self.n_selected = self.n_referred = 0
        self._shown, self._numbers = pl.DataFrame(), pl.Series(dtype=pl.Int64)
        for block in rows.blocks():
            self._parts.append(folder / str(len(self._parts)))
            block.serialize(self._parts[-1])
            self._note(block.filter(pl.col("prediction").is_not_null()))  # without totals
        self.notices = rows.notices
        self.own_names = own_names(self._shown, rows.added_names)
        self.tally = self._counts.most_common()

    def _note(self, cases: pl.DataFrame) -> None:
        added = self._rows.added_names
        numbers = pl.int_range(1, cases.height + 1, eager=True) + self.n_rows
        self.n_rows += cases.height
        if cases["prediction"].dtype == pl.String:
            self._counts.update(dict(cases["prediction"].value_counts().sort("prediction").rows()))
        if "selected" in added:
            self.n_selected += int((cases["selected"] == "yes").sum())
        if "refer" in added:
            self.n_referred += int((cases["refer"] == "yes").sum())
        if self._shown.width:
            cases = pl.concat([self._shown, cases], how="vertical_relaxed")
            numbers = pl.concat([self._numbers, numbers])
        order = (cases["rank"] if "rank" in added else numbers).arg_sort().head(ROWS_PREVIEWED)
        self._shown, self._numbers = cases[order], numbers.gather(order)

    def preview(self, classes: Sequence[str]) -> dict[int, PreviewRow]:
        """By each row's number, counting from 1."""
        rows = preview_rows(self._shown, self._rows.added_names, classes)
        return dict(zip(self._numbers, rows, strict=True))

    @property
    def is_from_csv(self) -> bool:
        """Only then has it a style of its own to match."""
        return self._rows.is_from_csv

    def save(self, path: Path, *, match_input: bool) -> None:
        save_table(self._blocks(), path, self._rows.style(match_input=match_input))

    def _blocks(self) -> Iterator[pl.DataFrame]:
        return map(pl.DataFrame.deserialize, self._parts)
