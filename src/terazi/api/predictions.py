"""What `predict` writes, a block at a time so that a long table is never held whole."""

import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext
from io import BytesIO
from itertools import chain
from typing import BinaryIO

import polars as pl

from terazi.api.reasons import ProgressBar, Reasons
from terazi.api.selection import Selection, yes_or_no
from terazi.data.given_rows import GivenRows
from terazi.data.output.input_style import matched, style_of
from terazi.data.output.style import Style
from terazi.data.plain_cells import plain_cells
from terazi.data.reading.typed_case import table_or_case
from terazi.messages.errors import InputError, Notice
from terazi.messages.escaping import harmless_json
from terazi.messages.translation import gettext
from terazi.models.predictor import Prediction, Predictor
from terazi.models.trained import TrainedModel
from terazi.options import checks
from terazi.options.predicting import PredictOptions


class DecidedRows:
    """The input's columns, then the added ones. Read it once; the `notices` are then whole."""

    def __init__(
        self,
        trained: TrainedModel,
        options: PredictOptions,
        progress_bar: ProgressBar = nullcontext,
    ) -> None:
        if options.set is not None and options.top is not None:
            checks.refuse_together("--set", "--top", gettext("One case cannot be ranked."))
        self._trained, self._options = trained, options
        self._data = table_or_case(trained.schema, options.data, options.set)
        if self._data is None:
            raise InputError(gettext("Give a table, or type one case with --set COL=VALUE."))
        self._selection = Selection.asked_for(trained, options)
        sought = self._selection.positive if self._selection else None
        self._reasons = Reasons.asked_for(trained, options, sought, progress_bar)
        self._first: tuple[GivenRows, dict[str, str]] | None = None
        self._cases: list[pl.Series | None] = []
        self.notices: list[Notice] = []
        self.added_names: list[str] = []

    def blocks(self) -> Iterator[pl.DataFrame]:
        """At least one. Ranks are known only after the last row, so until then blocks wait."""
        if self._selection is None:
            yield from self._unranked()
            return
        with tempfile.TemporaryFile() as waiting:
            sizes = [waiting.write(block.serialize()) for block in self._unranked()]
            waiting.seek(0)
            parts = (BytesIO(waiting.read(size)) for size in sizes)
            yield from self._ranked(map(pl.DataFrame.deserialize, parts))

    def styled_blocks(self, *, match_input: bool) -> tuple[Iterator[pl.DataFrame], Style]:
        """The blocks, and how to write them so that the input's cells look as they did."""
        blocks = self.blocks()
        return chain([next(blocks)], blocks), self.style(match_input=match_input)

    def style(self, *, match_input: bool) -> Style:
        """Known once the first block is read."""
        assert self._first is not None
        (given, names), schema = self._first, self._trained.schema
        style = style_of(given, names, schema, self._options)
        return matched(style, given.cells, schema, self._options) if match_input else style

    @property
    def is_from_csv(self) -> bool:
        assert self._first is not None
        cells = self._first[0].cells
        return cells.form is not None and cells.separator is not None

    def frame(self) -> pl.DataFrame:
        """All the rows, with classes as they were given in training: integers stay integers."""
        whole = pl.concat(self._ranked(list(self._unranked())), how="vertical_relaxed")
        if not (classes := self._trained.schema.classes):
            return whole
        values = pl.Series(self._trained.schema.class_values().tolist())
        return whole.with_columns(whole["prediction"].replace_strict(classes, values))

    def _unranked(self) -> Iterator[pl.DataFrame]:
        predictor = Predictor(self._trained, self._options)
        for cells, table, prediction in predictor.predict_tables(self._data):
            added = self._added_columns(prediction)
            if self._reasons:
                added |= self._reasons.columns(cells, table, prediction)
            taken = [*added]
            if self._selection:
                self._selection.add(prediction)
                taken += Selection.COLUMNS
            self.notices, self.added_names = list(prediction.notices), taken
            given = GivenRows.of(cells)
            columns = given.columns()
            names = _output_names(columns, taken)
            self._first = self._first or (given, names)
            self._cases.append(given.cases)
            own = {names[name]: column for name, column in columns.items()}
            yield pl.DataFrame(own | _spread(added, given.cases))

    def _added_columns(self, prediction: Prediction) -> dict[str, pl.Series]:
        """All that a block's own rows settle."""
        classes, probabilities = self._trained.schema.classes, prediction.probabilities
        if classes:
            added = {"prediction": pl.Series(classes).gather(prediction.decisions)}
        else:
            added = {"prediction": pl.Series(prediction.values)}
        added |= {f"p({label})": pl.Series(probabilities[:, i]) for i, label in enumerate(classes)}
        if (referred := prediction.referred) is not None:
            added["refer"] = yes_or_no(referred)
        return added

    def _ranked(self, blocks: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        if self._selection is None:
            yield from blocks
            return
        self.notices += self._selection.notices()
        for block, added, cases in zip(blocks, self._selection.columns(), self._cases, strict=True):
            yield block.with_columns(**_spread(added, cases))


def _output_names(own_names: Collection[str], taken: list[str]) -> dict[str, str]:
    """An input's column whose name an added column takes is marked as the input's."""
    names: dict[str, str] = {}
    for own_name in own_names:
        name = own_name
        while name in taken or (name != own_name and name in own_names):
            name = f"{name} (input)"
        names[own_name] = name
    return names


def _spread(added: dict[str, pl.Series], cases: pl.Series | None) -> dict[str, pl.Series]:
    """Over all the given rows. One that is no case, such as a row of totals, gets blanks."""
    return added if cases is None else {name: each.gather(cases) for name, each in added.items()}


def write_json(blocks: Iterable[pl.DataFrame], stream: BinaryIO) -> None:
    """Nothing is written before the first block is known to be good."""
    separator = ""
    for number, block in enumerate(blocks):
        if not number:
            stream.write(b'{"rows": [')
        if block.height:
            unwritable = [
                cells
                for cells in block
                if cells.dtype in (pl.Binary, pl.Object) or hasattr(cells.dtype, "ext_name")
            ]
            text = block.with_columns(map(plain_cells, unwritable)).write_json()[1:-1]
            stream.write((separator + (harmless_json(text) if stream.isatty() else text)).encode())
            separator = ","
    stream.write(b"]}\n")
