"""Handing the notices that data carries to a Python caller."""

import inspect
import warnings
from collections.abc import Iterable

from terazi.messages.errors import Notice
from terazi.messages.language import for_people


def warn(notices: Iterable[Notice]) -> None:
    """Each is raised at the line that called into terazi."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "terazi":
        level, frame = level + 1, frame.f_back
    with for_people():
        for notice in notices:
            warnings.warn(notice, stacklevel=level)
