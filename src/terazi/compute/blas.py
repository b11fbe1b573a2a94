"""Holding BLAS to one thread, so that a result is the same on any number of cores."""

import sys
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any

from threadpoolctl import ThreadpoolController


def one_blas_thread() -> AbstractContextManager[object]:
    """Takes effect at once. Used in a `with`, it restores the old limits at the end."""
    pools = _native_pools(len(sys.modules))
    limit: AbstractContextManager[object] = pools.limit(limits=1, user_api="blas")
    return limit


@lru_cache(maxsize=1)
def _native_pools(_n_modules: int) -> Any:
    """The search takes milliseconds, so it is repeated only when an import may have added one."""
    return ThreadpoolController()
