"""How a file is refused. Kernels check no bounds, so loading must."""

from terazi.data.schema import Schema
from terazi.messages.translation import gettext


class Damaged(Exception):
    """Its one argument is a whole sentence that says what is wrong with the file."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Damaged(problem)


def require_numeric_columns(numbers: list[int], schema: Schema) -> None:
    require(
        all(0 <= number < len(schema.numeric) for number in numbers),
        gettext("It refers to a numeric column that does not exist."),
    )
