"""Which columns of new rows have shifted from the training profile, by more than chance.

The profile is a sample too, so each of a column's parts faces Fisher's exact test of two samples.
A column has shifted if that test says so and the shift is also large enough to matter.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.stats import hypergeom

from terazi.compute.arrays import Bools, Floats, Longs, offsets, shares, totals
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.models.trained import TrainedModel

LEAST_PSI = 0.1
"""Below this, by the usual rule, a population counts as stable."""
MOST_LEVELS = 12
"""More are pooled, or chance alone would give a column of many levels a high PSI."""
POOL_SHARE = 0.1


@dataclass(frozen=True)
class Part:
    """Some of a column's rows, with their share `before`, in training, and `now`.

    `value` is the level, or the cut that numbers are `above` or `up_to`.
    """

    kind: Literal["blank", "new", "level", "above", "up_to"]
    value: str | float | None
    before: float
    now: float


@dataclass(frozen=True)
class Shift:
    """`psi` is the population stability index, and `most_changed` what changed most.

    `p` allows for the number of columns. A column without a profile has None for all three.
    """

    column: Column
    psi: float | None
    p: float | None
    shifted: bool
    most_changed: Part | None


@dataclass(frozen=True, eq=False)
class _Cells:
    """A column's shares before and now. A line of `tested` says which cells one test adds up."""

    before: Floats
    now: Floats
    tested: Floats
    most_changed: Part
    worth: float = 1.0
    """What a training row is worth as evidence."""


def shifts(
    trained: TrainedModel, table: Table, new_levels: Mapping[str, Mapping[str, int]], level: float
) -> list[Shift]:
    """Every column, the most shifted first. `level` bounds the chance of any false alarm."""
    sizes = (each / trained.profile.group_size for each in (trained.rows, table.n_rows))
    n_before, n_now = (max(size, 1) for size in sizes)
    schema, profile = trained.schema, trained.profile
    columns = (*schema.features, *(schema.texts if profile.text_cuts else ()))
    cuts = dict(zip(schema.numeric + schema.texts, profile.cuts + profile.text_cuts, strict=False))
    training = profile.shares + profile.text_shares
    expectations = [(training, 1.0)]
    if profile.prior_shares and (prior := trained.policy.prior) is not None:
        # Rows with the prior's shares of classes are expected too. Reweighted rows are worth less.
        expectations.append((profile.prior_shares, 1 / float(prior @ trained.policy.prior_ratios)))
    tested: list[tuple[Column, _Cells, float]] = []
    for place, (column, counts) in enumerate(zip(columns, profile.tally_all(table), strict=True)):
        for expected, worth in expectations:
            if column.kind == "nominal":
                new = sum(new_levels.get(column.name, {}).values())
                seen_once = np.rint(training[place][1:] * trained.rows) == 1
                cells = _of_levels(column, expected[place], counts, new, seen_once)
            else:
                compared = _of_dates if column.kind == "date" else _of_bands
                cells = compared(expected[place], shares(counts), cuts[column])
                if column.kind == "ordinal":
                    new = sum(new_levels.get(column.name, {}).values())
                    cells = _telling_new_levels(cells, new / counts.sum())
            tested.append((column, cells, n_before * worth * cells.worth))
    judged = defaultdict(list)
    p_values = _least_ps([(cells, size) for _, cells, size in tested], n_now)
    for (column, cells, _), least in zip(tested, p_values, strict=True):
        psi, p = _psi(cells, min(n_before, n_now)), min(least * len(columns), 1.0)
        is_shifted = p < level and psi >= LEAST_PSI
        judged[column].append(Shift(column, psi, p, is_shifted, cells.most_changed))
    found = {column: Shift(column, None, None, False, None) for column in schema.used}
    for column, own in judged.items():
        found[column] = min(own, key=lambda each: (each.shifted, each.psi))
    return sorted(
        found.values(), key=lambda each: (each.psi is None, -(each.psi or 0), each.column.name)
    )


def _of_bands(before: Floats, now: Floats, cuts: Floats) -> _Cells:
    """Tests of the blanks, of the rows on either side of each cut, and of the middle."""
    place = np.arange(len(before))
    tested = [place == 0]
    parts = [Part("blank", None, before[0], now[0])]
    for band, cut in enumerate(cuts.tolist(), 1):
        above, up_to = place > band, (place > 0) & (place <= band)
        tested += [above, up_to] if before[0] or now[0] else [above]
        parts.append(Part("above", cut, before[above].sum(), now[above].sum()))
        parts.append(Part("up_to", cut, before[up_to].sum(), now[up_to].sum()))
    tested.append((place > 2) & (place < len(place) - 2))
    grown = max(parts, key=lambda part: round(part.now - part.before, 9))
    if before[0] - now[0] >= grown.now - grown.before:
        grown = parts[0]
    return _Cells(before, now, np.array(tested, dtype=np.float64), grown)


def _telling_new_levels(cells: _Cells, new: float) -> _Cells:
    """They are counted as blanks, and get the blame if they are most of the blanks' growth."""
    grown = cells.most_changed
    if grown.kind == "blank" and 2 * new > grown.now - grown.before > 0:
        return replace(cells, most_changed=Part("new", None, 0.0, new))
    return cells


def _of_dates(before: Floats, now: Floats, cuts: Floats) -> _Cells:
    """Dates move on, so only more blanks or fewer, or more of the earliest, are a shift."""
    early = before[1] if len(cuts) else now[1]
    before = np.array([before[0], early, max(1 - before[0] - early, 0)])
    parts = [Part("blank", None, before[0], now[0])]
    if now[1] > early:
        parts.append(Part("up_to", float(cuts[0]), early, now[1]))
    else:
        before[1:] = now[1], max(1 - before[0] - now[1], 0)
    now = np.array([now[0], now[1], now[2:].sum()])
    return _Cells(before, now, np.eye(3)[:2], max(parts, key=_change))


def _of_levels(
    column: Column, before: Floats, counts: Floats, new: int, seen_once: Bools
) -> _Cells:
    """The `new` rows are counted among the blanks. They get the cell after the blanks'."""
    before = np.insert(before, 1, 0)
    now = shares(np.r_[max(counts[0] - new, 0), new, counts[1:]])
    changed = int(np.abs(now - before)[2:].argmax()) if column.levels else None
    parts = [Part("blank", None, before[0], now[0]), Part("new", None, 0.0, now[1])]
    if changed is not None:
        parts.append(Part("level", column.levels[changed], before[changed + 2], now[changed + 2]))
    most_changed = max(parts, key=_change)
    if len(column.levels) <= MOST_LEVELS:
        return _Cells(before, now, np.eye(len(before)), most_changed)
    # Good and Turing: new levels are as common as levels that training saw once. That estimate
    # has up to twice the variance of a plain share.
    once = np.r_[False, False, seen_once]
    expected = np.where(once, 0, before)
    expected[1] = before[once].sum()
    pools = np.r_[0, 1, 2 + _pools(before[2:])]
    before, now = totals(pools, expected), totals(pools, now)
    return _Cells(before, now, np.eye(len(before)), most_changed, worth=0.5)


def _pools(level_shares: Floats) -> Longs:
    """A common level stands alone. Others are pooled by name, since to pool them by their training
    shares would put together those that were common by chance.
    """
    common = level_shares >= POOL_SHARE / 2
    by_name = np.cumsum(np.where(common, 0, level_shares)) // POOL_SHARE
    pools = np.where(common, -np.cumsum(common, dtype=np.int64), by_name)
    return np.asarray(np.unique(pools, return_inverse=True)[1])


def _change(part: Part) -> float:
    return round(abs(part.now - part.before), 9)


def _psi(cells: _Cells, n_rows: float) -> float:
    """Both sides get half a row of the smaller one in each cell, so that none is empty."""
    before, now = (shares(each + 0.5 / n_rows) for each in (cells.before, cells.now))
    return float((now - before) @ np.log(now / before))


def _least_ps(columns: list[tuple[_Cells, float]], n_now: float) -> list[float]:
    """For each column's cells and training rows. Two-sided, and allowing for its number of tests.

    All go to SciPy together, since a call costs far more than a test.
    """
    if not columns:
        return []
    n_now, tests = round(n_now), []
    for cells, size in columns:
        n_before = max(round(size), 1)
        before = np.rint(np.minimum(cells.tested @ cells.before, 1) * n_before)
        now = np.rint(np.minimum(cells.tested @ cells.now, 1) * n_now)
        tests.append(np.array([now, np.full(len(now), n_before + n_now), before + now]))
    distinct, places = np.unique(np.hstack(tests), axis=1, return_inverse=True)
    now, *urn = distinct
    tails = np.minimum(hypergeom.cdf(now, *urn, n_now), hypergeom.sf(now - 1, *urn, n_now))
    counts = [each.shape[1] for each in tests]
    least = np.minimum.reduceat(tails[places.ravel()], offsets(counts)[:-1])
    return [float(each) for each in 2 * least * counts]
