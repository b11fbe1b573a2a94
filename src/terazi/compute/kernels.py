"""How a loop becomes a compiled kernel."""

import hashlib
import logging
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event, registry

from terazi.compute.cancellation import checkpoint
from terazi.compute.linking import LinkOnlyCompiler
from terazi.messages.translation import gettext

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts, which slow every inner call.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_LINK_ONLY: dict[str, Any] = {
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "pipeline_class": LinkOnlyCompiler,
}


wide = cast(Callable[[Any], int], np.int64)
"""An index as 64 bits, so that a function that takes it is compiled only once."""

unsigned = cast(Callable[[Any], int], np.uint64)
"""An index that a kernel need not test for being negative. Add only others like it."""

narrow = cast(Callable[[Any], int], np.int32)
"""A whole number as 32 bits, to which whole vectors of floats convert at once."""


@cache
def _stamp(module: str) -> str:
    """A hash of a module's source and of all that it imports from terazi, but for messages."""
    source = Path(str(sys.modules[module].__file__)).read_bytes()
    imported = re.findall(rb"^from (terazi\.(?!messages)[\w.]+) import", source, re.MULTILINE)
    stamps = "".join(_stamp(name.decode()) for name in imported)
    return hashlib.sha256(source + stamps.encode()).hexdigest()


_FunctionCache: Any = caching.FunctionCache  # their methods have no types
_CacheFile: Any = caching.IndexDataCacheFile


class _LabelledCacheFile(_CacheFile):  # type: ignore[misc]
    """Keeps with the code the source, signature and processor that it was compiled for.

    Numba has these only in an index, which it writes before the code and without a lock. After a
    race or a failed write, the index can point to another processor's code.
    """

    def save(self, key: Any, code: Any) -> None:
        super().save(key, ((self._source_stamp, key), code))

    def load(self, key: Any) -> Any:
        label, code = super().load(key) or (None, None)
        return code if label == (self._source_stamp, key) else None


class _ForgivingCache(_FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so a damaged or unwritable one means compiling, not failing."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # Numba watches only the kernel's own file, though its callees are compiled into it.
        stamp = _stamp(function.__module__)
        self._cache_file = _LabelledCacheFile(self._cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:  # Numba's own method first loads its whole compiler, which a cached kernel never uses
            return self._load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


_Dispatcher: Any = registry.CPUDispatcher


class _CancellableKernel(_Dispatcher):  # type: ignore[misc]
    """Still a dispatcher, so that other kernels can call it. Only a call from Python checks."""

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        checkpoint()
        return _Dispatcher.__call__(self, *arguments, **keywords)


def kernel(function: Function) -> Function:
    """Compile `function` on its first call and keep the result on disk."""
    compiled: Any = numba.njit(**_OPTIONS)(function)
    # Only learners run in tasks, and a network's query would feel the check's microsecond.
    if isinstance(compiled, _Dispatcher) and function.__module__.startswith("terazi.learners."):
        compiled.__class__ = _CancellableKernel
    with suppress(RuntimeError, OSError):  # where no folder can be written, or no source read
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, into each of its callers."""
    return cast(Function, numba.njit(forceinline=True, **_LINK_ONLY, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """Like `inner`, for a long loop, which need not be copied into its callers."""
    return cast(Function, numba.njit(**_LINK_ONLY, **_OPTIONS)(function))


class _FirstCompilation(event.Listener):
    announced = False

    def on_start(self, started: Any) -> None:
        ours = started.data["dispatcher"].py_func.__module__.startswith("terazi.")
        if ours and not self.announced:
            self.announced = True
            message = gettext("Compiling kernels. Later runs will reuse them.")
            logging.getLogger("terazi").info(message)

    def on_end(self, ended: Any) -> None:
        """Only the start is news."""


event.register("numba:compile", _FirstCompilation())
