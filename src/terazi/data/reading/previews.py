"""Glimpses of a file as it is written, for someone who must say how to read it."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import islice
from string import printable

from terazi.data.reading.sources import LABELLED, PARQUET, WORKBOOKS
from terazi.io.files import PathLike, display_name, extension, lines_of, open_bytes, open_text
from terazi.messages.errors import InputError

LONGEST_LINE = 160
LINES_SEARCHED = 100_000
LINES_COMPARED = 200


def is_text(path: PathLike) -> bool:
    return extension(path) not in (*PARQUET, *LABELLED, *WORKBOOKS)


def sheet_names(path: PathLike) -> list[str]:
    """Of a workbook, from the one that is read by default. Other files have none."""
    if extension(path) not in WORKBOOKS:
        return []
    from terazi.data.formats.workbooks import sheets_of

    with open_bytes(path) as stream:
        return sheets_of(stream.read())


def numbered_lines(path: PathLike, encoding: str | None, wanted: Collection[int]) -> dict[int, str]:
    """Those of the `wanted` lines, counted from 1, that can be read as text."""
    found = {}
    if is_text(path):
        with suppress(InputError), open_text(path, encoding) as text:
            lines = islice(lines_of(text, display_name(path)), max(wanted))
            for number, line in enumerate(lines, 1):
                if number in wanted:
                    found[number] = line.rstrip("\n")[:LONGEST_LINE]
    return found


def encoding_samples(path: PathLike, encodings: Iterable[str]) -> dict[str, str]:
    """For each encoding in which the file begins as text, a sample of how its letters look."""
    samples = {}
    for encoding in encodings:
        with suppress(InputError), open_text(path, encoding) as text:
            lines = list(islice(lines_of(text, display_name(path)), LINES_SEARCHED))
            # UTF-16 in the wrong byte order, or taken for a file that is not, loses the line ends.
            if len(lines) > 1 and not any("\0" in line for line in lines):
                samples[encoding] = _telling_part(lines)
    return samples


def _telling_part(lines: list[str]) -> str:
    unusual = islice((each for each in lines if not each.isascii()), LINES_COMPARED)
    line = max(unusual, key=lambda each: len(set(each) - set(printable)), default=lines[0]).strip()
    first = next((place for place, letter in enumerate(line) if not letter.isascii()), 0)
    return line[max(first - 20, 0) :][:60]
