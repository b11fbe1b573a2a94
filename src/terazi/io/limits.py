"""The limits on a table, all well above real use. docs/reference/input.md lists them."""

from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote, sentences

COLUMNS = 25_000
ROWS = 60_000_000
COUNTED_ROWS = 100_000
COUNTED_CELLS = 20_000_000
COUNT_TOTAL = 10**12
CLASSES = 1_000
LEVELS = 50_000
CELL_CHARACTERS = 1_000_000
LINE_CHARACTERS = 20_000_000
LARGEST_NUMBER = 1e100
UNPACKED_BYTES = 16 * 2**30
PACKING_RATIO = 500
ALWAYS_UNPACKED_BYTES = 2**26


def check_columns(count: int, source: str) -> None:
    if count > COLUMNS:
        message = gettext("{source} has more columns than the limit of {limit:,}.")
        raise InputError(message.format(source=source, limit=COLUMNS))


def check_rows(count: int, source: str) -> None:
    if count > ROWS:
        message = gettext("{source} has more rows than the limit of {limit:,}.")
        raise InputError(message.format(source=source, limit=ROWS))


def check_count_total(total: float, source: str) -> None:
    if total > COUNT_TOTAL:
        message = gettext(
            "{source} has counts that add up to more than the limit of {limit:,}."
            " If they are not counts, give --weight-kind relative."
        )
        raise InputError(message.format(source=source, limit=COUNT_TOTAL))


def check_line(count: int, source: str) -> None:
    if count > LINE_CHARACTERS:
        message = gettext("{source} has more characters in a line than the limit of {limit:,}.")
        raise InputError(message.format(source=source, limit=LINE_CHARACTERS))


def check_classes(count: int, column: str, remedy: str = "") -> None:
    if count > CLASSES:
        message = gettext("{column} has more classes than the limit of {limit:,}.")
        error = InputError(sentences(message.format(column=quote(column), limit=CLASSES), remedy))
        raise with_doubt(error, Doubt("many_classes", (column,)))


def check_levels(count: int, column: str) -> None:
    if count > LEVELS:
        message = gettext(
            "{column} has more levels than the limit of {limit:,}."
            " Give --ignore or --text {column}."
        )
        error = InputError(message.format(column=quote(column), limit=LEVELS))
        raise with_doubt(error, Doubt("many_levels", (column,)))


def check_unpacked(size: int, packed: int, source: str) -> None:
    if size > min(UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, PACKING_RATIO * packed)):
        message = gettext(
            "{source} unpacks to more than the limit of {gigabytes} GB or {ratio} times its size."
            " If it is sound, unpack it or save it as CSV."
        ).format(source=source, gigabytes=UNPACKED_BYTES >> 30, ratio=PACKING_RATIO)
        raise InputError(message)
