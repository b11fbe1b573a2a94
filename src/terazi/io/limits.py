"""The limits on a table, all well above real use. docs/input.md lists them."""

from terazi.messages.errors import InputError

COLUMNS = 20_000
ROWS = 60_000_000
CLASSES = 1_000
LEVELS = 50_000
CELL_CHARACTERS = 1_000_000
LINE_CHARACTERS = 20_000_000
LARGEST_NUMBER = 1e100
UNPACKED_BYTES = 16 * 2**30
PACKING_RATIO = 500
ALWAYS_UNPACKED_BYTES = 2**26


def at_most(count: int, limit: int, what: str, where: str, remedy: str = "") -> None:
    if count > limit:
        raise InputError(f"{where} has more {what} than the limit of {limit:,}. {remedy}".strip())


def check_unpacked(size: int, packed: int, where: str) -> None:
    if size > min(UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, PACKING_RATIO * packed)):
        raise InputError(
            f"{where} unpacks to more than the limit of {UNPACKED_BYTES >> 30} GB or"
            f" {PACKING_RATIO} times its size. If it is sound, unpack it or save it as CSV."
        )
