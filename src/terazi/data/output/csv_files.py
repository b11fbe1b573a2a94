"""Writing CSV in which no cell can run as a formula, or command a terminal."""

import codecs
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import polars as pl

from terazi.data.apostrophes import with_apostrophes
from terazi.data.output.style import Style
from terazi.data.plain_cells import cell_text, plain_cells
from terazi.messages.errors import InputError
from terazi.messages.escaping import harmless
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


def write_csv(blocks: Iterable[pl.DataFrame], stream: BinaryIO, style: Style) -> None:
    on_terminal = stream.isatty()
    encoding = "utf-8" if on_terminal else style.form.encoding
    encoder = codecs.getincrementalencoder(encoding)()
    for text in _texts(blocks, style, on_terminal):
        try:
            stream.write(encoder.encode(text))
        except UnicodeEncodeError as error:
            message = gettext(
                "The encoding {encoding} has no {character}. Leave out --match-input, or write"
                " an .xlsx file."
            )
            character = quote(error.object[error.start])
            raise InputError(message.format(encoding=encoding, character=character)) from None


def _texts(blocks: Iterable[pl.DataFrame], style: Style, on_terminal: bool) -> Iterator[str]:
    for number, block in enumerate(blocks):
        if not number:
            if style.form.has_byte_order_mark and not on_terminal:
                yield "\ufeff"
            if style.form.states_separator:
                yield f"sep={style.separator}{style.form.line_end}"  # not a message
            header = [pl.Series([name]) for name in style.header(block.columns)]
            yield _lines(header, style, on_terminal)
        columns = block.to_dict() | {
            name: pl.Series(list(map(cell_text, values)), dtype=pl.String)
            for name, values in style.sheet_values.items()
        }
        yield _lines(columns.values(), style, on_terminal)


def _lines(columns: Iterable[pl.Series], style: Style, on_terminal: bool) -> str:
    written = {str(i): _written(cells, style, on_terminal) for i, cells in enumerate(columns)}
    return pl.DataFrame(written).write_csv(
        include_header=False, separator=style.separator, line_terminator=style.form.line_end
    )


def _written(cells: pl.Series, style: Style, on_terminal: bool) -> pl.Series:
    cells = with_apostrophes(plain_cells(cells))
    if cells.dtype.is_float() and style.decimal == ",":
        return cells.cast(pl.String).str.replace(".", ",", literal=True)
    if cells.dtype != pl.String:
        return cells
    if on_terminal:
        cells = pl.Series([cell and harmless(cell) for cell in cells], dtype=pl.String)
    is_empty = (cells == "").fill_null(False)  # which Polars would write as ""
    return cells.set(is_empty, None) if is_empty.any() else cells
