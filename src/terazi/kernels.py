"""How a loop becomes a compiled kernel.

Numba's disk cache watches only a kernel's own file, so kernels that call each other stay together.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts, which slow every inner call.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


wide = cast(Callable[[Any], int], np.int64)
"""An index as 64 bits, so that a function that takes it is compiled only once."""


_FunctionCache: Any = caching.FunctionCache  # its methods have no types


class _ForgivingCache(_FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so a damaged or unwritable one means compiling, not failing."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def kernel(function: Function) -> Function:
    """Compile `function` on its first call and keep the result on disk."""
    compiled: Any = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # raised where no folder can be written
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, without the wrappers that Python would need."""
    options = {
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "forceinline": True,
        **_OPTIONS,
    }
    return cast(Function, numba.njit(**options)(function))


class _FirstCompilation(event.Listener):
    announced = False

    def on_start(self, started: Any) -> None:
        ours = started.data["dispatcher"].py_func.__module__.startswith("terazi.")
        if ours and not self.announced:
            self.announced = True
            logging.getLogger("terazi").info("Compiling kernels. Later runs will reuse them.")

    def on_end(self, ended: Any) -> None:
        """Only the start is news."""


event.register("numba:compile", _FirstCompilation())
