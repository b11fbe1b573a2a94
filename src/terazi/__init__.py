"""terazi: which classifier is best for a table, how sure that is, and what its mistakes cost."""

from importlib import import_module
from typing import TYPE_CHECKING

from terazi._version import __version__
from terazi.errors import InputError

if TYPE_CHECKING:
    from terazi.api.comparing import Comparison, compare
    from terazi.api.describing import Description, describe

__all__ = ["Comparison", "Description", "InputError", "__version__", "compare", "describe"]

# Loaded on first use, so that `terazi --help` imports neither Numba nor Polars.
_HOMES = {
    "compare": "api.comparing",
    "Comparison": "api.comparing",
    "describe": "api.describing",
    "Description": "api.describing",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'terazi' has no attribute {name!r}")
    return getattr(import_module(f"terazi.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
