"""The form of a model's contributions, and how they are carried from one scale to another."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, ratio, shares, softmax
from terazi.data.table import Table

LEAST_STEP = 1e-10


@dataclass(frozen=True, eq=False)
class Attribution:
    """`of` gives [row, user's column, class]. With `base` [class], they add up to a row's outputs.

    The outputs are probabilities, or scores that are yet to pass through `through_softmax`.
    """

    base: Floats
    of: Callable[[Table], Floats]


def through_softmax(scores: Attribution, present: Bools) -> Attribution:
    """Contributions to scores, as contributions to the probabilities of the `present` classes.

    A probability's change is the change in its logarithm times the logarithmic mean of its two
    ends. With two classes, that rescales the log odds in proportion.
    """
    start = _log_softmax(scores.base[present])

    def of(table: Table) -> Floats:
        parts = scores.of(table)
        end = _log_softmax((scores.base + parts.sum(axis=1))[:, present])
        gap = np.abs(end - start)
        means = np.zeros((table.n_rows, len(present)))
        means[:, present] = np.exp(np.maximum(start, end)) * ratio(-np.expm1(-gap), gap, 1)
        common = np.einsum("rjc,rc->rj", parts, shares(means))
        return np.asarray((parts - common[:, :, None]) * means[:, None, :])

    return Attribution(softmax(np.where(present, scores.base, -np.inf)), of)


def through_adjustment(inner: Attribution, adjust: Callable[[Floats], Floats]) -> Attribution:
    """Contributions to probabilities that are then calibrated, or moved to other class shares.

    The classes go from the base to the row one at a time, and each step's result is shared in
    proportion to the contributions to that class.
    """
    base = adjust(inner.base[None])[0]

    def of(table: Table) -> Floats:
        parts = inner.of(table)
        steps = parts.sum(axis=1)
        steps[np.abs(steps) < LEAST_STEP] = LEAST_STEP  # parts that cancel still need a slope
        point, before = np.tile(inner.base, (table.n_rows, 1)), base
        slopes = np.empty((table.n_rows, len(base), len(base)))
        for label, step in enumerate(steps.T):
            point[:, label] = np.maximum(point[:, label] + step, 0)
            after = adjust(point)
            slopes[:, label], before = (after - before) / step[:, None], after
        return np.asarray(parts @ slopes)

    return Attribution(base, of)


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))
