"""A language's way with numbers, which its catalogue gives: 1,234.5 and 82%, or 1.234,5 and %82."""

from terazi.messages.language import ENGLISH, catalogue


def has_decimal_comma() -> bool:
    return localised(".") == ","


def localised(number: str) -> str:
    """Respell a number that Python has formatted."""
    if catalogue() is ENGLISH:
        return number
    pgettext = catalogue().pgettext
    marks = {".": pgettext("decimal mark", "."), ",": pgettext("thousands mark", ",")}
    number = number.translate(str.maketrans(marks))
    if not number.endswith("%"):
        return number
    digits = number[:-1].lstrip("+-")
    sign = number[: -1 - len(digits)]
    percentage = pgettext("percentage", "{number}%").format(number=digits)
    return sign + percentage
