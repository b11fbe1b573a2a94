"""Writing a table in the format that a file's ending names."""

import gzip
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO, Literal, cast

import polars as pl

from terazi.data.output.csv_files import write_csv
from terazi.data.output.style import Style
from terazi.io.drafts import scratch_folder
from terazi.io.files import PathLike, extension, replacing
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

UNWRITTEN_ENDINGS = ("xls", "xlsm", "xlsb", "ods", "numbers", "sav", "zsav", "dta", "zip")

CELLS_A_BLOCK = 4_000_000


def table_format(path: PathLike | None) -> Literal["csv", "xlsx", "parquet"]:
    ending = extension(path) if path else "csv"
    if ending in UNWRITTEN_ENDINGS:
        message = gettext("Cannot write {path!r}: end its name with .csv, .xlsx or .parquet.")
        raise InputError(message.format(path=str(path)))
    if ending in ("parquet", "pq"):
        return "parquet"
    return "xlsx" if ending == "xlsx" else "csv"


def save_table(blocks: Iterable[pl.DataFrame], path: PathLike, style: Style | None = None) -> None:
    """There is at least one block, and only one is held at a time."""
    form = table_format(path)
    with replacing(path) as stream:
        if Path(path).suffix.lower() != ".gz":
            _write(blocks, stream, form, style or Style())
            return
        with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as packed:
            _write(blocks, cast(BinaryIO, packed), form, style or Style())


def save_columns(columns: Iterable[tuple[str, pl.Series]], path: PathLike) -> None:
    """Their names may repeat, except in Parquet, where the later ones are numbered."""
    named, headings = dict[str, pl.Series](), {}
    for heading, cells in columns:
        name = f"{heading} ({len(named) + 1})" if heading in named else heading
        named[name], headings[name] = cells, heading
    n_rows, size = max(map(len, named.values())), max(1, CELLS_A_BLOCK // len(named))
    blocks = (
        pl.DataFrame({name: cells[start : start + size] for name, cells in named.items()})
        for start in range(0, max(n_rows, 1), size)
    )
    save_table(blocks, path, Style(headings))


def _write(blocks: Iterable[pl.DataFrame], stream: BinaryIO, form: str, style: Style) -> None:
    if form == "csv":
        write_csv(blocks, stream, style)
        return
    relay = _Relay(stream)
    with scratch_folder() as scratch:
        if form == "parquet":
            parts = _set_down(blocks, scratch)
            pl.scan_parquet(parts, glob=False).sink_parquet(cast(BinaryIO, relay))
        else:
            from terazi.data.output.workbook_files import within_limits, write_workbook

            parts = _set_down(within_limits(blocks), scratch)  # refused before the slow part
            frames = (pl.read_parquet(part, glob=False) for part in parts)
            write_workbook(frames, relay, style, scratch)
    if relay.failure:
        raise relay.failure


def _set_down(blocks: Iterable[pl.DataFrame], folder: Path) -> list[Path]:
    parts: list[Path] = []
    for block in blocks:
        parts.append(folder / f"{len(parts)}.parquet")
        block.write_parquet(content := io.BytesIO(), compression="lz4")
        parts[-1].write_bytes(content.getbuffer())
    return parts


class _Relay:
    """Keeps a stream's failure for the end: the libraries would disguise it, or print it."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def write(self, content: Any) -> int:
        try:
            if not (self.failure or self._stream.closed):
                self._stream.write(content)
        except OSError as error:
            self.failure = error
        return len(content)

    def flush(self) -> None:
        """The stream's owner does."""
