"""Turning a long file's fractions into numbers as it is read, which halves time and memory."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain

import polars as pl

from terazi.data import numerals
from terazi.data.cells import Cells
from terazi.data.columns.reader import ColumnReader
from terazi.data.reading.sources import gathered, read_blocks, read_cells
from terazi.io.files import STANDARD_INPUT
from terazi.messages.errors import InputError
from terazi.messages.names import fold
from terazi.options.reading import FileOptions


def read_compactly(data: object, options: FileOptions, spared: Collection[str | None]) -> Cells:
    """As `read_cells`. The `spared` columns and the last, which may be classes, stay text."""
    if isinstance(data, str) and data == STANDARD_INPUT:  # which cannot be read again
        return read_cells(data, options)
    folded = {fold(str(name)) for name in spared}
    try:
        return gathered(_compacted(read_blocks(data, options), options, folded))
    except _NotAllNumbers:
        pass  # outside the handler, the first attempt's blocks are freed
    return read_cells(data, options)


class _NotAllNumbers(Exception):
    """The first block did not speak for a whole column."""


def _shows_points(column: ColumnReader) -> bool:
    """Whether it is text that can only be numbers with a decimal point."""
    declared = column.cells.declared.get(column.name)
    if column.name == column.cells.target or (declared and declared.kind != "numeric"):
        return False
    if column.raw.dtype != pl.String or column.options.decimal == ",":
        return False
    sample = column.sample
    return numerals.evidence(sample) == (".", 1) and not numerals.are_codes(sample)


def _compacted(
    blocks: Iterator[Cells], options: FileOptions, spared: Collection[str]
) -> Iterator[Cells]:
    first, second = next(blocks), next(blocks, None)
    if second is None:
        yield first
        return
    if first.n_rows < len(first.columns):  # each column of each block would cost more than it saves
        yield from chain([first, second], blocks)
        return
    open_names = (name for name in list(first.columns)[:-1] if fold(name) not in spared)
    names = [name for name in open_names if _shows_points(ColumnReader(first, name, options))]

    def compact(block: Cells) -> Cells:
        readers = [ColumnReader(block, name, replace(options, decimal=".")) for name in names]
        try:
            numbers = {each.name: pl.Series(each.numbers(), nan_to_null=True) for each in readers}
        except InputError:
            raise _NotAllNumbers from None
        signs = {each.name: each.n_percentages or 0 for each in readers}
        return replace(block, columns=block.columns | numbers, converted=signs)

    with ThreadPoolExecutor(1) as thread:  # one block is converted while the next is read
        waiting = thread.submit(compact, first)
        for block in chain([second], blocks):
            done, waiting = waiting, thread.submit(compact, block)
            yield done.result()
        yield waiting.result()
