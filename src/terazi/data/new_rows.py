"""Reading further rows by an existing schema, which is never guessed again."""

from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from terazi.compute.arrays import MISSING
from terazi.data.cells import Cells
from terazi.data.columns import ColumnReader
from terazi.data.dataset import Dataset, encode
from terazi.data.rows import labelled
from terazi.data.schema import Schema, in_order
from terazi.data.sources import read_cells
from terazi.data.table import Table
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find
from terazi.messages.wording import counted, listing, quote, quoted
from terazi.options.reading import FileOptions, TableOptions

EXAMPLES = 3


@dataclass(eq=False)
class Matcher:
    """Encodes block after block, and remembers the values that the schema does not have."""

    schema: Schema
    options: FileOptions
    _new_counts: dict[str, int] = field(default_factory=dict)
    _new_examples: dict[str, str] = field(default_factory=dict)

    def table(self, cells: Cells) -> Table:
        names = list(cells.columns)
        places = {column.name: find(column.name, names) for column in self.schema.used}
        if absent := [name for name, place in places.items() if place is None]:
            raise InputError(
                f"{cells.source} lacks {counted(len(absent), 'column')} that the model needs:"
                f" {quoted(absent, 10)}. It has {quoted(names, 10)}."
            )
        readers = {
            name: ColumnReader(cells, names[place or 0], self.options)
            for name, place in places.items()
        }
        table = encode(cells, self.schema, readers.__getitem__)
        for column, codes in zip(self.schema.nominal, table.codes, strict=True):
            if (unread := codes == MISSING).any():
                self._note(column.name, readers[column.name].text.filter(unread).drop_nulls())
        return table

    def _note(self, name: str, new: pl.Series) -> None:
        if len(new):
            self._new_counts[name] = self._new_counts.get(name, 0) + len(new)
            examples = new.unique(maintain_order=True).head(EXAMPLES).to_list()
            self._new_examples.setdefault(name, ", ".join(map(quote, examples)))

    def notices(self) -> list[Notice]:
        found = [
            f"{quote(name)} in {counted(count, 'row')} ({self._new_examples[name]})"
            for name, count in self._new_counts.items()
        ]
        message = f"Values that training never had are treated as blanks: {listing(found, 5)}."
        return [Notice("new-values", message)] if found else []


def with_test_rows(
    dataset: Dataset, test: object, options: TableOptions
) -> tuple[Dataset, Table, str]:
    """The training rows followed by a test table's, with any classes that only it has."""
    training, target = dataset.table, dataset.table.schema.target
    cells = read_cells(test, options)
    outcome = labelled(cells, cells.name(target), options)
    cells = outcome.table
    own = training.schema.classes
    unknown = [level for level in outcome.levels if find(level, own) is None]
    if len(unknown) == len(outcome.levels):
        raise InputError(
            f"{cells.source} has the classes {quoted(sorted(unknown))}, but {dataset.source} has"
            f" {quoted(own)}. Spell them alike."
        )
    classes = in_order([*own, *unknown])
    schema = replace(training.schema, classes=classes)
    places = np.array([classes.index(label) for label in own], dtype=np.int32)
    training = replace(training, schema=schema, labels=places[training.labels])
    matcher = Matcher(schema, options)
    tested = replace(matcher.table(cells), labels=outcome.codes(classes))
    notices = [*dataset.notices, *cells.notices, *matcher.notices()]
    if unknown:
        message = (
            f"Only {cells.source} has the class {quoted(sorted(unknown))}; no model can predict it."
        )
        notices.append(Notice("new-class", message))
    numbers = np.append(dataset.row_numbers, cells.row_numbers)
    whole = replace(dataset, table=training, notices=tuple(notices), row_numbers=numbers)
    return whole, training.followed_by(tested), cells.source
