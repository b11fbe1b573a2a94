"""Finding the module of `structures` for a kind of model or step."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

PACKAGE = "terazi.modelfile.structures"


@cache
def names() -> frozenset[str]:
    return frozenset(each.name for each in pkgutil.iter_modules(import_module(PACKAGE).__path__))


def module(name: str) -> ModuleType:
    """Imported on first use, so that loading a model imports no other learner."""
    if name not in names():
        raise LookupError(name)
    return import_module(f"{PACKAGE}.{name}")
