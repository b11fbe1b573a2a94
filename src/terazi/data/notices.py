"""Handing the notices that data carries to a Python caller."""

import warnings
from collections.abc import Iterable

from terazi.messages.errors import Notice


def warn(notices: Iterable[Notice], stacklevel: int = 2) -> None:
    """`stacklevel` counts from the function that calls this, so by default its caller is named."""
    for notice in notices:
        warnings.warn(notice, stacklevel=stacklevel + 1)
