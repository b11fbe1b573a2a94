"""The smallest change to one row that alters its decision: few columns first, then small moves.

The search only asks the model about rows, so it serves every kind. It tries every change of one
column, then of two, and so on. Where those are too many it tries coarser values, and then only
builds on the changes that came nearest. What it finds is then moved back as far as it will go.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from terazi.compute.arrays import MISSING, Bools, Floats
from terazi.data.table import Table
from terazi.models.predictor import Prediction, Predictor
from terazi.models.value_range import ValueRange

MOST_COLUMNS = 10
MOST_ROWS, MOST_CELLS = 20_000, 4_000_000
"""To try for two columns. For more columns, fewer are tried."""
FINE_VALUES, COARSE_VALUES, COARSE_LEVELS = 256, 12, 24
CHANGES_REFINED, REFINING_VALUES, MOST_REFINEMENTS = 16, 17, 40
SPREADS_IN_RANGE = 4.65
"""Standard deviations from the 1st to the 99th percentile of a normal distribution."""

Moves = dict[int, Floats]
"""For each feature that may change, the values to try. A level's value is its code."""


@dataclass(frozen=True, eq=False)
class Change:
    """`row` differs from the given one in these `features`, and gets this `prediction`."""

    features: list[int]
    row: Table
    prediction: Prediction


def smallest_change(predictor: Predictor, row: Table, fixed: Collection[str]) -> Change | None:
    """To another class that the model decides itself; for a row that it refers, to any such."""
    search = _Search(predictor, row, fixed)
    for values in search.candidates():
        # Asked about alone, as a user would: among other rows, sums may round another way.
        changed = search.table(values[None])
        prediction = predictor.predict_table(changed)
        if search.alters(prediction)[0]:
            return Change(np.flatnonzero(search.moved(values)).tolist(), changed, prediction)
    return None


class _Search:
    """Rows to try are [row, feature], with NaN for a blank."""

    def __init__(self, predictor: Predictor, row: Table, fixed: Collection[str]) -> None:
        self._predictor, self._row = predictor, row
        schema, profile = predictor.model.schema, predictor.model.profile
        codes = np.where(row.codes[:, 0] == MISSING, np.nan, row.codes[:, 0])
        self._start = np.append(row.numbers[:, 0], codes)
        before = predictor.predict_table(row)
        self._decision = int(before.decisions[0])
        self._was_referred = before.referred is not None and bool(before.referred[0])
        self._most_rows = min(MOST_ROWS, MOST_CELLS // max(len(self._start), 1))
        self._ranges: dict[int, ValueRange] = {}
        self._spreads = np.full(len(self._start), np.nan)
        self._moves: Moves = {}
        ranges = profile.value_ranges(schema)
        for feature, column in enumerate(schema.features):
            if column.name in fixed:
                continue
            if column.kind == "nominal":
                values = np.flatnonzero(profile.shares[feature][1:]).astype(np.float64)
            elif allowed := ranges[feature]:
                cuts = profile.cuts[feature]
                width = np.ptp(cuts) if len(cuts) and np.ptp(cuts) > allowed.step / 2 else 0
                self._spreads[feature] = (width or allowed.high - allowed.low) / SPREADS_IN_RANGE
                self._ranges[feature] = allowed
                values = self._numbers(feature, FINE_VALUES)
            else:
                continue
            if len(values := values[values != self._start[feature]]):
                self._moves[feature] = values

    def _numbers(self, feature: int, count: int) -> Floats:
        """Evenly over the range, and by quantile, since a few far values can stretch a range."""
        allowed, cuts = self._ranges[feature], self._predictor.model.profile.cuts[feature]
        between = np.linspace(cuts[:-1], cuts[1:], count // 8 + 1).ravel()
        return np.union1d(allowed.spread(count), allowed.nearest(between))

    def table(self, rows: Floats) -> Table:
        n_numbers = len(self._row.numbers)
        return replace(
            self._row.take(np.zeros(len(rows), dtype=np.int32)),
            numbers=np.ascontiguousarray(rows.T[:n_numbers]),
            codes=np.nan_to_num(rows.T[n_numbers:], nan=MISSING).astype(np.int32, order="C"),
        )

    def moved(self, rows: Floats) -> Bools:
        return np.asarray((rows != self._start) & ~np.isnan(rows))

    def alters(self, prediction: Prediction) -> Bools:
        differs = (prediction.decisions != self._decision) | self._was_referred
        return np.asarray(
            differs if prediction.referred is None else differs & ~prediction.referred
        )

    def _sizes(self, rows: Floats) -> Floats:
        """Each number's move in standard deviations. Another level, or a filled blank, counts 1."""
        moves = np.nan_to_num(np.abs(rows - self._start) / self._spreads, nan=1.0)
        return np.asarray((moves * self.moved(rows)).sum(axis=1))

    def _ask(self, rows: Floats) -> tuple[Bools, Floats]:
        """Which rows alter the decision, and how far each is from that: lower is nearer."""
        altered, distances = [], []
        for first in range(0, len(rows), self._most_rows):
            part = self.table(rows[first : first + self._most_rows])
            prediction = self._predictor.predict_table(part)
            altered.append(self.alters(prediction))
            distances.append(self._distances(prediction))
        return np.concatenate(altered), np.concatenate(distances)

    def _distances(self, prediction: Prediction) -> Floats:
        policy = prediction.model.policy
        if policy.threshold is None:
            costs = prediction.expected_costs
        else:
            costs = prediction.probabilities @ policy.decision_costs
        if self._was_referred:
            return np.asarray(costs.min(axis=1))
        others = np.delete(costs, self._decision, axis=1).min(axis=1, initial=np.inf)
        # Where the model is all but sure the costs no longer differ, but the log odds still do.
        doubt = np.delete(prediction.probabilities, self._decision, axis=1).sum(axis=1)
        return np.asarray((others - costs[:, self._decision]) * (1 - 1e-6 * np.log(doubt + 1e-300)))

    def candidates(self) -> Iterator[Floats]:
        """Rows that alter the decision in the fewest columns that were found to, best first."""
        coarse: Moves = {}
        nearest = self._start[None]
        for count in range(1, min(len(self._moves), MOST_COLUMNS) + 1):
            budget = self._most_rows // max(count - 2, 1) ** 2 + self._most_rows // 10
            if count == 1 or _n_changes(self._moves, count) <= budget:
                rows = self._all_changes(self._moves, count)
            elif _n_changes(coarse, count) <= budget:
                rows = self._all_changes(coarse, count)
            else:
                rows = self._extended(nearest, coarse, budget)
            altered, distances = self._ask(rows)
            if altered.any():
                found = rows[altered]
                found = self._varied(found, self._sizes(found), distances[altered])
                yield from self._refined(found[:CHANGES_REFINED])
                return
            if count == 1:
                coarse = self._coarse_moves(rows, distances)
            nearest = self._varied(rows, distances, self._sizes(rows))

    def _all_changes(self, moves: Moves, count: int) -> Floats:
        blocks = []
        for features in combinations(moves, count):
            grids = np.meshgrid(*(moves[feature] for feature in features))
            block = np.tile(self._start, (grids[0].size, 1))
            block[:, features] = np.column_stack([grid.ravel() for grid in grids])
            blocks.append(block)
        return np.concatenate(blocks)

    def _extended(self, rows: Floats, moves: Moves, budget: int) -> Floats:
        """The first `rows`, as the budget allows, each with every move of one more column."""
        rows = rows[: budget // _n_changes(moves, 1) + 1]
        moved = self.moved(rows)
        blocks = []
        for feature, values in moves.items():
            block = np.repeat(rows[~moved[:, feature]], len(values), axis=0)
            block[:, feature] = np.resize(values, len(block))
            blocks.append(block)
        return np.concatenate(blocks)

    def _coarse_moves(self, singles: Floats, distances: Floats) -> Moves:
        """A few values of each column, among them those that came nearest by themselves."""
        coarse = {}
        moved = self.moved(singles)
        for feature in self._moves:
            is_moved = moved[:, feature]
            best = singles[is_moved, feature][np.argsort(distances[is_moved], kind="stable")]
            if feature in self._ranges:
                values = np.union1d(self._numbers(feature, COARSE_VALUES), best[:1])
                coarse[feature] = values[values != self._start[feature]]
            else:
                coarse[feature] = best[:COARSE_LEVELS]
        return coarse

    def _varied(self, rows: Floats, scores: Floats, ties: Floats) -> Floats:
        """The lowest scores first; but the best for each set of columns before any second best."""
        rows = rows[np.lexsort((ties, scores.round(12)))]
        sets = np.packbits(self.moved(rows), axis=1)
        firsts = np.sort(np.unique(sets.view(f"V{sets.shape[1]}"), return_index=True)[1])
        return np.concatenate([rows[firsts], np.delete(rows, firsts, axis=0)])

    def _refined(self, rows: Floats) -> Floats:
        """Each row moved back, a column at a time, while it still alters the decision."""
        unsettled = list(range(len(rows)))
        for _ in range(MOST_REFINEMENTS):
            retreats = [self._retreats(rows[place]) for place in unsettled]
            owners = np.repeat(unsettled, [len(each) for each in retreats])
            tried = np.concatenate(retreats)
            altered = self._ask(tried)[0]
            unsettled = np.unique(owners[altered]).tolist()
            for place in unsettled:
                rows[place] = self._smallest_first(tried[altered & (owners == place)])[0]
            if not unsettled:
                break
        return self._smallest_first(rows)

    def _retreats(self, row: Floats) -> Floats:
        """The row with one of its changes undone, or made smaller."""
        blocks = []
        for feature in np.flatnonzero(self.moved(row)).tolist():
            start, now = self._start[feature], row[feature]
            values = np.array([start])
            if feature in self._ranges and not np.isnan(start):
                # Halving towards the present value finds a boundary that lies just behind it.
                parts = np.r_[np.linspace(0, 1, REFINING_VALUES), 0.5 ** np.arange(5, 24, 2)]
                allowed = self._ranges[feature]
                one_back = now + np.sign(start - now) * allowed.step
                nearer = np.unique(
                    allowed.nearest(np.append(now + (start - now) * parts, one_back))
                )
                values = np.append(values, nearer[np.abs(nearer - start) < abs(now - start)])
            block = np.tile(row, (len(values), 1))
            block[:, feature] = values
            blocks.append(block)
        return np.concatenate(blocks)

    def _smallest_first(self, rows: Floats) -> Floats:
        return rows[np.lexsort((self._sizes(rows).round(12), self.moved(rows).sum(axis=1)))]


def _n_changes(moves: Moves, count: int) -> int:
    """Of exactly so many columns."""
    ways = [1] + [0] * count
    for values in moves.values():
        for taken in range(count, 0, -1):
            ways[taken] += ways[taken - 1] * len(values)
    return ways[count]
