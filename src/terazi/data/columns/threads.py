"""Working on a table's columns side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import polars as pl

LEAST_ROWS_FOR_THREADS = 20_000
Item = TypeVar("Item")
Result = TypeVar("Result")


def map_columns(
    work: Callable[[Item], Result], columns: Iterable[Item], n_rows: int
) -> list[Result]:
    """Polars and NumPy work outside the GIL, so long columns are worth a thread each."""
    if n_rows < LEAST_ROWS_FOR_THREADS:
        return [work(column) for column in columns]
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        return list(pool.map(work, columns))
