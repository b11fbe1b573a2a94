"""Labels that name one class: in any case, or as one number however it is written."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from terazi.messages.names import fold

# A comma before just three digits may mark thousands, and 1E3 is likelier a code than a number.
_NUMBER = re.compile(r"[+-]?(\d+|\d*\.\d+(e[+-]\d{1,3})?|\d+,(?!\d{3}$)\d+)", re.ASCII)

ClassKey = str | Decimal


@lru_cache(maxsize=4096)
def class_key(label: str) -> ClassKey:
    """Equal for Yes and yes, and for 6, 06, +6, 6.0 and 6,00."""
    folded = fold(label)
    return Decimal(folded.replace(",", ".")) if _NUMBER.fullmatch(folded) else folded


def as_class(label: str, classes: Sequence[str]) -> str:
    """The spelling of the only class that the label names; failing that, the label."""
    if label in classes:
        return label
    key = class_key(label)
    matches = [each for each in classes if class_key(each) == key]
    return matches[0] if len(matches) == 1 else label
