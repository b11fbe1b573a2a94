"""Costs that are multiples of a row's amounts, such as the size of a loan."""

from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class RowCosts:
    """`factors` is [column, actual, decided]: the cost for each unit of that column's amount.

    `means` and `largest` are the columns' in the training rows. Amounts come as [row, column].
    """

    columns: tuple[str, ...]
    factors: Floats
    means: Floats
    largest: Floats

    @classmethod
    def of(
        cls, columns: tuple[str, ...], factors: Floats, amounts: Floats, weights: Floats
    ) -> "RowCosts":
        known, filled = ~np.isnan(amounts), np.fmax(amounts, 0)
        return cls(columns, factors, weights @ filled / (weights @ known), filled.max(axis=0))

    @property
    def varies(self) -> Bools:
        """[actual, decided]: which costs are multiples."""
        return np.asarray(self.factors.any(axis=0))

    def counted(self, amounts: Floats) -> Floats:
        """A blank amount counts as the mean, and a negative one as 0."""
        return np.where(np.isnan(amounts), self.means, np.maximum(amounts, 0))

    def at(self, amounts: Floats) -> Floats:
        """[actual, decided] for one row's amounts, with 0 for the costs that are no multiples."""
        return np.tensordot(amounts, self.factors, 1)
