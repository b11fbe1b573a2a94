"""One module for each kind of model or step, named by its class's `structure`. Each holds:

- `Record`, a `ModelRecord` or a `StepRecord`: its fields in the document, with every count that the
  shapes of its arrays need and the schema does not give.
- `to_record(part, writer)`.
- `from_record(record, schema, reader)`, which checks the record, asks the reader for each array and
  nested part, and returns a function that builds the part. Checks on arrays' values go in that.

`class_shares` is the smallest example, and `tuned` one that holds a model.
"""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType


@cache
def names() -> frozenset[str]:
    return frozenset(each.name for each in pkgutil.iter_modules(__path__))


def module(name: str) -> ModuleType:
    """Imported on first use, so that loading a model imports no other learner."""
    if name not in names():
        raise LookupError(name)
    return import_module(f"{__name__}.{name}")
