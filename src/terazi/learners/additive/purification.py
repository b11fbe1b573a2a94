"""Moving what a pair says of one column alone into that column's own term.

A pair then shows only how the two act together (Lengerich and others 2020). No score changes.
"""

from dataclasses import replace

import numpy as np

from terazi.compute.arrays import Floats, Longs, ratio
from terazi.learners.additive.model import Axis, NominalAxis, NumericAxis, Term

SWEEPS = 20


def purified(singles: list[Term], pairs: list[Term]) -> list[Term]:
    """Each bin of a column's own term must lie within one bin of its pairs."""
    by_feature = {term.axes[0].feature: term for term in singles}
    pure_pairs = []
    for pair in pairs:
        interaction, margins = _split(pair)
        pure_pairs.append(replace(pair, effects=interaction))
        for axis, margin in zip(pair.axes, margins, strict=True):
            single = by_feature[axis.feature]
            moved = margin[_coarse_bins(single.axes[0], axis)]
            by_feature[axis.feature] = replace(single, effects=single.effects + moved)
    return [*by_feature.values(), *pure_pairs]


def _split(pair: Term) -> tuple[Floats, list[Floats]]:
    """What is left once each axis's weighted means are taken out, and those means [bin, output]."""
    effects, counts = pair.effects.reshape(*pair.shape, -1), pair.counts.reshape(pair.shape)
    in_row, in_column = (
        ratio(each, each.sum(axis=1, keepdims=True), 0) for each in (counts, counts.T)
    )
    row_means = np.einsum("rc,rco->ro", in_row, effects)
    column_means = np.einsum("cr,rco->co", in_column, effects)
    of_columns = np.zeros_like(column_means)
    for _ in range(SWEEPS):
        of_rows = row_means - in_row.dot(of_columns)
        of_columns = column_means - in_column.dot(of_rows)
    left = effects - of_rows[:, None] - of_columns
    return left.reshape(pair.effects.shape), [of_rows, of_columns]


def _coarse_bins(fine: Axis, coarse: Axis) -> Longs:
    """For each bin of `fine`, the bin of `coarse` that holds it."""
    if isinstance(fine, NumericAxis) and isinstance(coarse, NumericAxis):
        return np.append(0, coarse.cuts.searchsorted(np.append(fine.cuts, np.inf)) + 1)
    assert isinstance(fine, NominalAxis)
    assert isinstance(coarse, NominalAxis)
    listed = np.isin(fine.levels, coarse.levels)
    return np.append(0, (coarse.levels.searchsorted(fine.levels) + 1) * listed)
