"""Reading a number that a user typed in an option, with a decimal point or a decimal comma."""

import re

from terazi.messages.errors import InputError
from terazi.messages.language import for_people
from terazi.messages.number_marks import has_decimal_comma
from terazi.messages.translation import gettext

_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


def typed_number(text: str) -> float | None:
    """None if it is no number."""
    _refuse_if_ambiguous(text.strip())
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def check_typed_cell(text: str) -> None:
    """For a cell that will be read as English would read it, which the user may not expect."""
    if _user_writes_decimal_commas():
        _refuse_if_ambiguous(text.strip())


def _refuse_if_ambiguous(text: str) -> None:
    """1.125 is a fraction in any language, so that a report's command can be typed again."""
    if not (found := _MAYBE_THOUSANDS.fullmatch(text)):
        return
    if found[1] == "," or (text.endswith("0") and _user_writes_decimal_commas()):
        message = gettext("{typed!r} can be read in two ways. Write {whole!s} or {fraction!s}.")
        whole, fraction = text.replace(found[1], ""), f"{float(text.replace(',', '.')):g}"
        raise InputError(message.format(typed=text, whole=whole, fraction=fraction))


def _user_writes_decimal_commas() -> bool:
    with for_people():
        return has_decimal_comma()
