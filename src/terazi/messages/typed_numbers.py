"""Reading a number that a user typed in an option, with a decimal point or a decimal comma."""

import re

from terazi.messages.errors import InputError
from terazi.messages.number_marks import localised
from terazi.messages.translation import gettext

_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


def typed_number(text: str) -> float | None:
    """None if it is no number. One whose mark could as well part thousands is refused."""
    text = text.strip()
    if (found := _MAYBE_THOUSANDS.fullmatch(text)) and _is_in_doubt(text, found[1]):
        message = gettext("{typed!r} can be read in two ways. Write {whole!s} or {fraction!s}.")
        fraction = f"{float(text.replace(',', '.')):g}"
        whole = text.replace(found[1], "")
        raise InputError(message.format(typed=text, whole=whole, fraction=fraction))
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def _is_in_doubt(text: str, mark: str) -> bool:
    """1.125 is a fraction in any language, so that a report's command can be typed again."""
    return mark == "," or (text.endswith("0") and localised(",") == ".")
