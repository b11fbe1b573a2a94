"""From a path or a frame to cells, by the reader that its format needs."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from terazi.data.cells import Cells, joined
from terazi.data.formats.arff import read_arff
from terazi.data.formats.delimited import read_delimited
from terazi.data.formats.extra_rows import without_repeated_headers, without_totals
from terazi.data.formats.frames import read_frame
from terazi.data.formats.parquet import read_parquet
from terazi.data.schema import Schema
from terazi.io import limits
from terazi.io.files import display_name, extension, lines_of, open_bytes, open_text
from terazi.io.forks import refuse_broken_fork
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.options.reading import FileOptions

PARQUET = ("parquet", "pq")
LABELLED = ("sav", "zsav", "dta")
WORKBOOKS = ("xlsx", "xlsm")


def read_blocks(
    data: object, options: FileOptions, schema: Schema | None = None
) -> Iterator[Cells]:
    """The table in one or more blocks of rows, so that a long file need not be held whole.

    New rows come with the model's `schema`, which knows how the training file was read.
    """
    refuse_broken_fork()
    if not isinstance(data, str | os.PathLike):
        yield data if isinstance(data, Cells) else read_frame(data, schema=schema)
        return
    source, ending = display_name(data), extension(data)
    if ending in ("xls", "ods", "numbers", "zip"):
        message = gettext(
            "{source} is in a format that terazi does not read. Save it as .xlsx or CSV."
        )
        raise InputError(message.format(source=source))
    if ending in PARQUET:
        yield from read_parquet(data, source)
    elif ending in LABELLED:
        from terazi.data.formats.labelled import read_labelled

        with open_bytes(data) as stream:
            yield read_labelled(stream.read(), ending, source, options, schema)
    elif ending in WORKBOOKS:
        from terazi.data.formats.workbooks import read_workbook

        with open_bytes(data) as stream:
            yield without_totals(
                without_repeated_headers(read_workbook(stream.read(), source, options, schema)),
                schema,
            )
    else:
        with open_text(data, options.encoding, schema.dialect.encoding if schema else None) as text:
            if ending == "arff":
                yield read_arff(lines_of(text, source), source)
                return
            blocks = read_delimited(text, source, options, schema)
            for block, following in pairwise(chain(blocks, [None])):
                assert block is not None
                yield without_repeated_headers(
                    without_totals(block, schema) if following is None else block
                )


def read_cells(data: object, options: FileOptions, schema: Schema | None = None) -> Cells:
    return gathered(read_blocks(data, options, schema))


def gathered(blocks: Iterable[Cells]) -> Cells:
    kept, rows = [], 0
    for block in blocks:
        limits.check_rows(rows := rows + block.n_rows, block.source)
        kept.append(block)
    return joined(kept)
