"""Whether rows of one level share their class more often than chance would have it.

A derived column that is only noise costs a learner more than a weak one gains it.
"""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import MISSING, Array, Floats, Ints, Longs, ratio, totals
from terazi.data.resampling.splits import units_of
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
        trust, leans = self.sizes * weights, self.residuals * weights
        within = ratio((self.products @ weights**2).sum(), trust @ (trust - weights), 0)
        between = ratio((leans[:, 1:] * leans[:, :-1]).sum(), trust[1:] @ trust[:-1], 0)
        return float(ratio(between, within, 1))


@dataclass(frozen=True, eq=False)
class Tally:
    """The rows that have a level, in cells: a cell is one unit's rows in one level.

    `cells`, `labels` and `weights` are [row], and `levels` and `repeats` are [cell]. A cell stands
    for `repeats` like it.
    """

    cells: Array
    labels: Array
    weights: Floats
    levels: Array
    repeats: Array

    @classmethod
    def of(cls, table: Table, levels: Longs) -> "Tally":
        """`levels` has each row's level, from 0, or MISSING."""
        if table.groups is None and not np.ptp(table.weights):
            n_classes = table.n_classes
            repeats = np.bincount((levels - MISSING) * n_classes + table.labels)[n_classes:]
            found = np.flatnonzero(repeats)
            levels, labels = np.divmod(found, n_classes)
            return cls(np.arange(len(found)), labels, np.ones(len(found)), levels, repeats[found])
        known = levels != MISSING
        pairs = levels * table.n_rows + units_of(table, table.all_rows)
        pairs, cells = np.unique(pairs[known], return_inverse=True)
        weights = relative_weights(table)[known]
        return cls(cells, table.labels[known], weights, pairs // table.n_rows, np.ones(len(pairs)))

    def association(self, classes: Ints, bands: Array | None = None) -> Association:
        """With a band for each level, shares are the band's, so that a slow trend counts for 0."""
        cell_weights = totals(self.cells, self.weights)
        sizes = self._by_level(cell_weights)
        bands = np.zeros(len(sizes), dtype=np.int64) if bands is None else bands
        sums = np.zeros((3, len(classes), len(sizes)))
        for index, label in enumerate(classes):
            hits = totals(self.cells, self.weights * (self.labels == label))
            band_shares = ratio(totals(bands, self._by_level(hits)), totals(bands, sizes), 0)
            residuals = hits - cell_weights * band_shares[bands[self.levels]]
            squares = residuals**2
            sums[:, index] = [self._by_level(each) for each in (residuals, squares, squares**2)]
        return Association(sizes, sums[0], sums[0] ** 2 - sums[1], 2 * (sums[1] ** 2 - sums[2]))

    def _by_level(self, values: Floats) -> Floats:
        return totals(self.levels, values * self.repeats)
