"""A trained model's contributions, for any number of rows in bounded memory."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import polars as pl

from terazi.compute.arrays import Floats, Ints
from terazi.compute.blas import one_blas_thread
from terazi.data.table import Table
from terazi.models.trained import TrainedModel
from terazi.reasons import structures
from terazi.reasons.attribution import Attribution, through_adjustment
from terazi.reasons.background import Background

MOST_ROWS_AT_ONCE = 1024
MOST_VALUES_AT_ONCE = 2_000_000
MOST_THREADS = 8

Progress = Callable[[int, int], None]


@dataclass(frozen=True, eq=False)
class Contributions:
    """`values` is [row, column of `schema.used`]. With its `base`, a row's add up to the
    probability of its class in `labels`, or to its estimate of a numeric target.
    """

    labels: Ints
    base: Floats
    values: Floats


@dataclass(frozen=True, eq=False)
class Explainer:
    model: TrainedModel
    attribution: Attribution

    @classmethod
    def of(cls, model: TrainedModel) -> "Explainer":
        attribution = structures.attribution(model.fitted, Background.of(model))
        if model.policy.prior is not None:
            attribution = through_adjustment(attribution, model.policy.after_prior)
        return cls(model, attribution)

    def toward(self, table: Table, labels: Ints, progress: Progress | None = None) -> Contributions:
        """Each row's contributions to the class that `labels` has for it."""
        values = np.empty((table.n_rows, len(self.model.schema.used)))
        for rows, by_class in self.blocks(table):
            values[rows] = by_class[np.arange(len(rows)), :, labels[rows]]
            if progress:
                progress(int(rows[-1]) + 1, table.n_rows)
        return Contributions(labels, self.attribution.base[labels], values)

    def blocks(self, table: Table) -> Iterator[tuple[Ints, Floats]]:
        """Some rows at a time, with their contributions [row, column, class]."""
        n_classes = len(self.attribution.base)
        width = (len(self.model.schema.used) + n_classes) * n_classes
        size = int(np.clip(MOST_VALUES_AT_ONCE // width, 1, MOST_ROWS_AT_ONCE))
        rows, n_threads = table.all_rows, min(pl.thread_pool_size(), MOST_THREADS)
        blocks = [rows[first : first + size] for first in range(0, table.n_rows, size)]
        with one_blas_thread(), ThreadPoolExecutor(n_threads) as pool:
            # A few at a time, so that results cannot pile up and an interruption is soon obeyed.
            for first in range(0, len(blocks), 2 * n_threads):
                some = blocks[first : first + 2 * n_threads]
                results = pool.map(self.attribution.of, map(table.take, some))
                yield from zip(some, results, strict=True)
