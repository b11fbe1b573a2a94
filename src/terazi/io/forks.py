"""Noticing a forked child in which Polars would wait for ever for its parent's threads."""

import os
import threading
from functools import cache

import polars as pl

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

PATIENCE_SECONDS = 3
_FIRST_PROCESS = os.getpid()


def refuse_broken_fork() -> None:
    """A child of a parent that had not yet started those threads works, so this tries them."""
    if (process := os.getpid()) != _FIRST_PROCESS and not _polars_answers(process):
        message = gettext(
            "terazi cannot read a table in a process that was forked after its parent read one,"
            " since a fork loses Polars' threads. Start processes with"
            ' multiprocessing.get_context("spawn"), or with joblib.'
        )
        raise InputError(message)


@cache
def _polars_answers(_process: int) -> bool:
    def ask() -> None:
        pl.LazyFrame({"a": [1, 2]}).select(pl.col("a").sum(), b=pl.col("a").max()).collect()
        pl.read_csv(b"a\n1\n")

    thread = threading.Thread(target=ask, daemon=True)
    thread.start()
    thread.join(PATIENCE_SECONDS)
    return not thread.is_alive()
