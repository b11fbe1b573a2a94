"""Resampling schemes: from a name such as "cv:10x5" to splits of a table."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np

from terazi.compute.arrays import Array, Ints
from terazi.data.splits import Splits, hold_out, k_folds, units_of
from terazi.data.table import Table
from terazi.messages.errors import InputError
from terazi.messages.wording import counted, quote

MOST_ROUNDS = 10_000
_FORMS = "cv:10, cv:10x5, loo, holdout:0.33, subsample:30, bootstrap:200 or bootstrap632:200"


@dataclass(frozen=True, eq=False)
class Resampling:
    """`spec` repeats the scheme; `kind` is its first word, or "test" for a given test table."""

    kind: str
    spec: str
    description: str
    splits: Splits


def resample(table: Table, spec: str | None, seed: int) -> Resampling:
    """By default 10 folds, repeated up to five times on tables of up to 2,500 rows."""
    if spec is None:
        repeats = 1 if table.times is not None else min(5, max(1, 5000 // table.n_rows))
        spec = f"cv:10x{repeats}"
    kind, _, size = (part.strip() for part in str(spec).lower().partition(":"))
    if not units_of(table, table.all_rows).any():
        raise InputError("All rows are in one group, so none can be held out.")
    if table.times is not None and (kind not in ("cv", "holdout") or re.search("x0*[2-9]", size)):
        raise InputError(
            f"{quote(spec)} would train on the future. With --time use cv:K or holdout."
        )
    if kind == "cv" and (match := re.fullmatch(r"(\d{1,9})(?:x(\d{1,9}))?", size or "10")):
        return _cross_validation(table, int(match[1]), int(match[2] or 1), seed)
    if kind == "loo" and not size:
        return _leave_one_out(table)
    if kind == "holdout" and re.fullmatch(r"0?\.\d*[1-9]\d*", size := size or "0.33"):
        return _hold_out(table, float(size), seed)
    if kind == "subsample" and re.fullmatch(r"\d{1,9}", size := size or "30"):
        return _subsample(table, _checked(int(size)), seed)
    if kind in ("bootstrap", "bootstrap632") and re.fullmatch(r"\d{1,9}", size := size or "200"):
        return _bootstrap(table, kind, _checked(int(size)), seed)
    raise InputError(f"There is no resampling {quote(str(spec))}. Write one like {_FORMS}.")


def given_test(table: Table, n_training: int, source: str) -> Resampling:
    """For a table whose rows after the first `n_training` came from a test file."""
    splits = Splits.of(table.all_rows, [table.all_rows[n_training:]])
    rows = counted(table.n_rows - n_training, "row")
    return Resampling("test", "test", f"a test on the {rows} of {source}", splits)


def _checked(rounds: int) -> int:
    if not 2 <= rounds <= MOST_ROUNDS:
        raise InputError(f"Resampling takes from 2 to {MOST_ROUNDS:,} rounds, not {rounds:,}.")
    return rounds


def _grouped(table: Table) -> str:
    return "" if table.groups is None else ", keeping groups whole"


def _cross_validation(table: Table, folds: int, repeats: int, seed: int) -> Resampling:
    _checked(folds)
    _checked(folds * repeats)
    if table.times is not None:
        splits = _forward(table, np.arange(1, folds + 1) / (folds + 1))
        told = f"{counted(len(splits), 'fold')} in time order, each trained on the rows before it"
        return Resampling("cv", f"cv:{folds}", told, splits)
    splits = k_folds(table, table.all_rows, folds, repeats, seed)
    folds = len(splits) // repeats
    told = f"{folds}-fold cross-validation" + (f", {repeats} times over" if repeats > 1 else "")
    spec = f"cv:{folds}" + (f"x{repeats}" if repeats > 1 else "")
    return Resampling("cv", spec, told + _grouped(table), splits)


def _leave_one_out(table: Table) -> Resampling:
    units = units_of(table, table.all_rows)
    order = np.argsort(units, kind="stable").astype(np.int32)
    splits = Splits(table.all_rows, order, np.append(0, np.cumsum(np.bincount(units))))
    return Resampling("loo", "loo", "leave-one-out" + _grouped(table), splits)


def _hold_out(table: Table, share: float, seed: int) -> Resampling:
    if table.times is None:
        test = hold_out(table, table.all_rows, share, np.random.default_rng(seed))
        splits, which = Splits.of(table.all_rows, [test]), ""
    else:
        splits, which = _forward(table, np.array([1 - share])), "the latest "
    told = f"a hold-out of {which}{counted(len(splits.test_rows), 'row')}{_grouped(table)}"
    return Resampling("holdout", f"holdout:{share}", told, splits)


def _subsample(table: Table, rounds: int, seed: int) -> Resampling:
    random = np.random.default_rng(seed)
    tests = [hold_out(table, table.all_rows, 1 / 3, random) for _ in range(rounds)]
    told = f"{rounds:,} random hold-outs of a third{_grouped(table)}"
    return Resampling("subsample", f"subsample:{rounds}", told, Splits.of(table.all_rows, tests))


def _bootstrap(table: Table, kind: str, rounds: int, seed: int) -> Resampling:
    units = units_of(table, table.all_rows)
    draw = partial(_draw, units, seed)
    tests = [np.setdiff1d(table.all_rows, draw(index)) for index in range(rounds)]
    estimate = ", by the .632+ rule" if kind == "bootstrap632" else ""
    told = f"{rounds:,} bootstrap samples, each tested on the rows it left out{estimate}"
    splits = Splits.of(table.all_rows, tests, draw)
    return Resampling(kind, f"{kind}:{rounds}", told + _grouped(table), splits)


def _draw(units: Array, seed: int, index: int) -> Ints:
    """A sample of units with replacement that leaves at least one out."""
    random, size = np.random.default_rng([seed, index]), int(units.max()) + 1
    while (copies := np.bincount(random.integers(size, size=size), minlength=size)).all():
        pass
    return np.repeat(np.arange(len(units), dtype=np.int32), copies[units])


def _forward(table: Table, starts: Array) -> Splits:
    """Tests on the periods that begin at these shares of the rows. Equal times stay together."""
    assert table.times is not None
    edges = np.unique(np.sort(table.times)[(starts * table.n_rows).astype(int)])
    period = np.searchsorted(edges[edges > table.times.min()], table.times, side="right")
    if not period.any():
        raise InputError("The --time column has too few different times to test on later ones.")
    tests = [table.all_rows[period == index] for index in range(1, period.max() + 1)]
    return Splits.of(table.all_rows, tests, partial(_up_to, period))


def _up_to(period: Array, index: int) -> Ints:
    return np.flatnonzero(period <= index).astype(np.int32)
