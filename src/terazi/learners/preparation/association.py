"""Whether rows of one level share their class more often than chance would have it.

A derived column that is only noise costs a learner more than a weak one gains it.
"""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import MISSING, Floats, Ints, Longs, cross_counts, ratio, shares, totals
from terazi.data.splits import units_of
from terazi.data.table import Table
from terazi.learners.preparation.derived_columns import relative_weights

DAMPING = 5.0
"""Added to a level's size where levels are weighed against each other."""


@dataclass(frozen=True, eq=False)
class Association:
    """Sums over the pairs of rows in a level, of the product of their residuals.

    A residual is a row's 0 or 1 for a class, less that class's share. Two rows of one unit make no
    pair. `sizes` is [level], and the rest are [class, level].
    """

    sizes: Floats
    residuals: Floats
    products: Floats
    variances: Floats

    @classmethod
    def of(
        cls, table: Table, levels: Longs, classes: Ints, bands: Longs | None = None
    ) -> "Association":
        """`levels` has each row's level, from 0, or MISSING.

        With `bands`, shares are those of a row's band, so that a slow trend counts for nothing.
        """
        known = np.flatnonzero(levels != MISSING).astype(np.int32)
        weights, labels = relative_weights(table)[known], table.labels[known]
        levels, cells = levels[known], np.arange(len(known))
        if table.groups is not None:
            pairs = levels * table.n_rows + units_of(table, table.all_rows)[known]
            pairs, cells = np.unique(pairs, return_inverse=True)
            levels = pairs // table.n_rows
        sizes = totals(levels, totals(cells, weights))
        bands = np.zeros_like(known, dtype=np.int64) if bands is None else bands[known]
        shape = (int(bands.max(initial=0)) + 1, table.n_classes)
        expected = shares(cross_counts(bands, labels, weights, shape))
        sums = np.zeros((3, len(classes), len(sizes)))
        for index, label in enumerate(classes):
            residuals = totals(cells, weights * ((labels == label) - expected[bands, label]))
            squares = residuals**2
            sums[:, index] = [totals(levels, each) for each in (residuals, squares, squares**2)]
        return cls(sizes, sums[0], sums[0] ** 2 - sums[1], 2 * (sums[1] ** 2 - sums[2]))

    @property
    def z_scores(self) -> Floats:
        """For each class. About standard normal where levels and classes are unrelated."""
        weights = 1 / (self.sizes + DAMPING)
        spread = np.sqrt(np.maximum(self.variances @ weights**2, 0))
        return ratio(self.products @ weights, spread, 0)

    @property
    def z_score(self) -> float:
        """For all the classes together."""
        return float(self.z_scores.sum() / np.sqrt(max(len(self.products), 1)))

    @property
    def smoothness(self) -> float:
        """How well a level's lean foretells the next one's: near 1 for amounts, 0 for codes."""
        weights = 1 / (self.sizes + DAMPING)
        trust = self.sizes * weights
        leans = self.residuals * weights
        within = ratio((self.products @ weights**2).sum(), trust @ (trust - weights), 0)
        between = ratio((leans[:, 1:] * leans[:, :-1]).sum(), trust[1:] @ trust[:-1], 0)
        return float(ratio(between, within, 1))
