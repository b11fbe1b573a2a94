"""Encoding new rows by a model's schema, block after block."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from terazi.data.cells import Cells
from terazi.data.columns import spellings
from terazi.data.columns.orders import with_model_orders
from terazi.data.columns.reader import ColumnReader
from terazi.data.columns.short_columns import readers_of
from terazi.data.columns.spelling_history import SpellingHistory
from terazi.data.columns.threads import map_columns
from terazi.data.reading.amounts import OddAmounts
from terazi.data.reading.encoding import DescribedCells, encode
from terazi.data.schema import Column, DateOrder, DecimalMark, Schema
from terazi.data.table import Table
from terazi.messages.errors import InputError, Notice
from terazi.messages.names import find_all
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, quote, quoted
from terazi.options.reading import FileOptions

EXAMPLES = 3
Readers = dict[str, ColumnReader]


class RowEncoder:
    """For the blocks of one file. Each table carries the notices of all the rows so far."""

    def __init__(self, schema: Schema, options: FileOptions) -> None:
        self._schema, self._options = schema, options
        self._decimals: SpellingHistory[DecimalMark] = SpellingHistory(
            {column.name: column.decimal for column in (*schema.numeric, *schema.ignored_amounts)},
            gettext("Say which is meant with --decimal . or --decimal ,"),
        )
        self._date_orders: SpellingHistory[DateOrder] = SpellingHistory(
            {column.name: column.date_order for column in schema.numeric},
            gettext("Say which is meant with --dates day_first or --dates month_first."),
        )
        self._marks_beside: set[DecimalMark] = set()
        self._file_notices: dict[Notice, None] = {}
        self._unseen_counts: Counter[str] = Counter()
        self._unseen_examples: dict[str, list[str]] = {}
        self._percent_changed: set[str] = set()
        self._odd_amounts = OddAmounts()

    def encode(self, cells: Cells) -> Table:
        readers = self._observed(cells)
        settled = {
            column.name: spelled
            for column in self._open_columns(readers)
            if (spelled := self._settled(column, readers[column.name])) != column
        }
        schema = self._schema
        if settled:
            schema = replace(schema, columns=tuple(settled.get(c.name, c) for c in schema.columns))
        table = encode(DescribedCells(cells, schema, readers))
        self._count_surprises(table, readers)
        self._odd_amounts.add(schema.amounts, table.amounts)
        notices = (*self._notices(), *self._odd_amounts.notices(cells.source))
        return replace(table, schema=self._schema, notices=notices)

    def observe(self, cells: Cells) -> None:
        """Take the evidence of rows that are not to be encoded."""
        self._observed(cells)

    def is_in_doubt(self, cells: Cells) -> bool:
        """Whether more of the file could change how these rows are read."""
        readers = self._readers(cells)

        def has_open_doubt(column: Column) -> bool:
            name, reader = column.name, readers[column.name]
            if column.kind == "date":
                return bool(reader.date_evidence.doubtful) and not self._date_orders.has_shown(name)
            return bool(reader.decimal_evidence.doubtful) and not self._decimals.has_shown(name)

        return any(map(has_open_doubt, self._open_columns(readers)))

    def _readers(self, cells: Cells) -> Readers:
        names = list(cells.columns)
        found = find_all([column.name for column in self._schema.needed], names)
        if absent := [column.name for column in self._schema.needed if column.name not in found]:
            message = ngettext(
                "{source} lacks {count:,} column that the model needs: {absent}. It has {names}.",
                "{source} lacks {count:,} columns that the model needs: {absent}. It has {names}.",
                len(absent),
            ).format(
                source=cells.source,
                count=len(absent),
                absent=quoted(absent, 10),
                names=quoted(names, 10),
            )
            raise InputError(message)
        cells = with_model_orders(cells, self._schema)
        options = {found[each.name]: self._options_for(each) for each in self._schema.needed}
        readers = readers_of(cells, options)
        return {name: readers[own] for name, own in found.items()}

    def _options_for(self, column: Column) -> FileOptions:
        if not column.not_missing:
            return self._options
        return replace(self._options, not_missing=(*self._options.not_missing, *column.not_missing))

    def _open_columns(self, readers: Readers) -> Iterator[Column]:
        """Those whose spelling neither the source nor an option settles."""
        for column in (*self._schema.numeric, *self._schema.ignored_amounts):
            if column.kind == "ordinal" or column.is_clock:
                continue
            reader = readers[column.name]
            option = self._options.dates if column.kind == "date" else self._options.decimal
            if not (option or reader.is_typed or reader.name in reader.cells.partly_typed):
                yield column

    def _observed(self, cells: Cells) -> Readers:
        readers = self._readers(cells)
        self._file_notices |= dict.fromkeys(cells.notices)

        def observe(column: Column) -> None:
            if column.kind == "date":
                self._date_orders.observe(column.name, readers[column.name].date_evidence)
            else:
                self._decimals.observe(column.name, readers[column.name].decimal_evidence)

        map_columns(observe, self._open_columns(readers), cells.n_rows)
        return readers

    def _settled(self, column: Column, reader: ColumnReader) -> Column:
        """The column with the spelling that this block's doubtful cells are to be read by."""
        name = column.name
        if column.kind == "date":
            order = self._date_orders.spelling(name)
            self._date_orders.commit(name, reader, reader.date_evidence, order)
            return replace(column, date_order=order)
        mark = self._decimals.spelling(name) or self._implied_decimal(name, reader)
        self._decimals.commit(name, reader, reader.decimal_evidence, mark)
        return replace(column, decimal=mark)

    def _implied_decimal(self, name: str, reader: ColumnReader) -> DecimalMark | None:
        """Where training settled nothing, by the rule for a training table."""
        doubtful = reader.decimal_evidence.doubtful
        if doubtful is None and not self._decimals.has_had_doubts(name):
            return None
        self._marks_beside |= spellings.marks_beside(reader)
        marks = self._marks_beside or self._decimals.shown_anywhere
        if doubtful is None:
            return min(marks) if len(marks) == 1 else None
        return spellings.implied_decimal(reader, doubtful, marks)

    def _count_surprises(self, table: Table, readers: Readers) -> None:
        for feature, column in enumerate(self._schema.features):
            reader = readers[column.name]
            if not (column.has_levels and (uncoded := table.blanks(feature)).any()):
                continue
            if len(unseen := reader.tidied(reader.raw.filter(uncoded)).drop_nulls()):
                self._unseen_counts[column.name] += len(unseen)
                examples = self._unseen_examples.get(column.name, [])
                examples += unseen.unique(maintain_order=True).head(EXAMPLES).to_list()
                self._unseen_examples[column.name] = list(dict.fromkeys(examples))[:EXAMPLES]
        for column, values in zip(self._schema.numeric, table.numbers, strict=True):
            if column.percent is None or (signs := readers[column.name].n_percentages) is None:
                continue
            if signs != (np.count_nonzero(~np.isnan(values)) if column.percent else 0):
                self._percent_changed.add(column.name)

    def _notices(self) -> Iterator[Notice]:
        yield from self._file_notices
        unseen = [
            ngettext(
                "{column} in {count:,} row ({examples})",
                "{column} in {count:,} rows ({examples})",
                count,
            ).format(
                column=quote(name),
                count=count,
                examples=", ".join(map(quote, self._unseen_examples[name])),
            )
            for name, count in self._unseen_counts.items()
        ]
        if unseen:
            message = gettext("Values that training never had are treated as blanks: {values}.")
            yield Notice("new-values", message.format(values=listing(unseen, 5)))
        changed = [each for each in self._schema.numeric if each.name in self._percent_changed]
        if lacking := [column.name for column in changed if column.percent]:
            message = gettext(
                "In {columns}, every training value had a percent sign, and some of these have"
                " none. 5% is read as 0.05, and 5 as 5."
            )
            yield Notice("percent-sign", message.format(columns=quoted(lacking)))
        if gaining := [column.name for column in changed if not column.percent]:
            message = gettext(
                "In {columns}, no training value had a percent sign, and some of these have one."
                " 5% is read as 0.05, and 5 as 5."
            )
            yield Notice("percent-sign", message.format(columns=quoted(gaining)))
