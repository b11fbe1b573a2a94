"""Boosting a table of far more columns than rows, on the columns that tell most alone.

Each bag chooses its own from its training rows, so its validation rows stay unseen.
"""

from collections.abc import Callable

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs, offsets
from terazi.data.table import Table
from terazi.learners.boosting.booster import Booster
from terazi.learners.boosting.model import Trees
from terazi.learners.boosting.workspace import Data, Plan
from terazi.learners.sweeps import sweeps

MOST_COLUMNS_UNSCREENED = 1000
FEWEST_COLUMNS_KEPT = 200


def needs_screening(table: Table, rows: Ints) -> bool:
    return len(table.schema.features) > max(MOST_COLUMNS_UNSCREENED, 2 * len(rows))


def screened(table: Table, rows: Ints, validation: list[Bools]) -> list[Longs]:
    """For each bag, the features whose best single split gains most: as many as there are rows."""
    labels = np.unique(table.labels[rows], return_inverse=True)[1].astype(np.int32)
    weights = [table.weights[rows] * (~each | each.all()) for each in validation]
    gains = np.hstack(
        [
            _numeric_gains(table.numbers.take(rows, axis=1), labels, weights),
            _nominal_gains(table.codes.take(rows, axis=1), labels, weights),
        ]
    )
    count = max(FEWEST_COLUMNS_KEPT, len(rows))
    return [np.sort(np.argsort(-each, kind="stable")[:count]) for each in gains]


def _numeric_gains(numbers: Floats, labels: Ints, weights: list[Floats]) -> Floats:
    """[bag, column]. Blanks come after every cut, and may be cut off themselves."""
    parts = [np.empty((len(weights), 0))]
    for sweep in sweeps(numbers, 2):
        is_blank = np.isnan(sweep.values)
        allowed = sweep.is_cut | (~is_blank & np.roll(is_blank, -1, axis=1))

        def left_of_cuts(values: Floats, rows: Longs = sweep.rows) -> Floats:
            return np.cumsum(values.take(rows), axis=1)

        gains = (_gini_gains(left_of_cuts, labels, each) * allowed for each in weights)
        parts.append(np.array([each.max(axis=1) for each in gains]))
    return np.hstack(parts)


def _nominal_gains(codes: Ints, labels: Ints, weights: list[Floats]) -> Floats:
    """[bag, column], of one level, or the blanks, against the rest."""
    if not len(codes):
        return np.empty((len(weights), 0))
    starts = offsets(codes.max(axis=1) + 2)[:-1]
    places = (codes + 1 + starts[:, None]).ravel()

    def in_levels(values: Floats) -> Floats:
        return np.asarray(np.bincount(places, np.tile(values, len(codes))), dtype=np.float64)

    gains = (_gini_gains(in_levels, labels, each) for each in weights)
    return np.array([np.maximum.reduceat(each, starts) for each in gains])


def _gini_gains(on_left: Callable[[Floats], Floats], labels: Ints, weights: Floats) -> Floats:
    """In proportion, for each split. `on_left` sums a value for each row over every left side."""
    total, left = weights.sum(), on_left(weights)
    squares = np.zeros(left.shape)
    for label in range(int(labels.max() == 1), labels.max() + 1):  # of two, one mirrors the other
        is_label = labels == label
        squares += on_left(weights * (is_label - weights @ is_label / total)) ** 2
    return np.asarray(squares / np.maximum(left * (total - left), 1e-9 * total**2))


class ScreenedBooster(Booster):
    """A booster for each bag, on that bag's `features`. They still stop together."""

    def __init__(
        self,
        data: Data,
        plan: Plan,
        validation: list[Bools],
        random: np.random.Generator,
        features: list[Longs],
    ) -> None:
        super().__init__(_narrowed(data, features[0]), plan, validation, random)
        self._features = features
        self._boosters = [
            Booster(_narrowed(data, own), plan, [rows], random)
            for own, rows in zip(features, validation, strict=True)
        ]

    def _extend(self, index: int, n_rounds: int) -> Floats:
        return self._boosters[index]._extend(0, n_rounds)

    def bags(self, n_rounds: int) -> list[Trees]:
        bags = [booster.bags(n_rounds)[0] for booster in self._boosters]
        for bag, features in zip(bags, self._features, strict=True):
            splits = bag.nodes.first_child > 0
            bag.nodes.feature[splits] = features[bag.nodes.feature[splits]]
        return bags


def _narrowed(data: Data, features: Longs) -> Data:
    bins = data.by_feature[features]
    return data._replace(
        by_row=np.ascontiguousarray(bins.T),
        by_feature=bins,
        starts=offsets(np.diff(data.starts)[features]),
        n_numeric=int(np.count_nonzero(features < data.n_numeric)),
    )
