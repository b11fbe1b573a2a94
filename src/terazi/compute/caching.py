"""A cached property that threads do not queue for."""

import functools
from contextlib import nullcontext
from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        """Python 3.11's has one lock for all instances, so only one fold could work at a time."""

        def __init__(self, function):
            super().__init__(function)
            self.lock = nullcontext()
