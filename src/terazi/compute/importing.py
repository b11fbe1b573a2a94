"""Importing a slow module while other work has released the GIL."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def importing_meanwhile(module: str) -> Iterator[None]:
    """The import ends with the block: one under way could deadlock with the search for BLAS."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(import_module, module)  # if it fails, so will the module's first use
        yield
