"""Resampling schemes: from a name such as "cv:10x5" to splits of a table."""

import re
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from terazi.compute.arrays import Array, Ints
from terazi.data.resampling.splits import Splits, hold_out, k_folds, units_of
from terazi.data.table import Table
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import alternatives, quote, sentences

MOST_ROUNDS = 10_000
_FORMS = (
    "cv:10",
    "cv:10x5",
    "loo",
    "holdout:0.33",
    "subsample:30",
    "bootstrap:200",
    "bootstrap632:200",
)


@dataclass(frozen=True, eq=False)
class Resampling:
    """`spec` repeats the scheme; `kind` is its first word, "test" for a given test table, or
    "trial" for a race's hold-out on the way to that scheme.

    `description` says in whole sentences how the models were tested.

    Rounds that a user's splitter gave are of the kind "cv" or "loo" if they are like those, else
    "forward" if none tests a row that an earlier one saw, and else "given". Their `flaw`, if any,
    is a sentence on why they support no interval or test.
    """

    kind: str
    spec: str
    description: str
    splits: Splits
    is_given: bool = False
    flaw: str | None = None

    def first(self, count: int) -> "Resampling":
        """Only so many of its rounds."""
        return replace(self, splits=self.splits.first(count))


def default_repeats(table: Table) -> int:
    """Up to five, on tables of up to 2,500 rows."""
    return 1 if table.times is not None else min(5, max(1, 5000 // table.n_rows))


def resample(table: Table, spec: str | None, seed: int) -> Resampling:
    """By default 10 folds, repeated on a short table."""
    if spec is None:
        spec = f"cv:10x{default_repeats(table)}"
    kind, _, size = (part.strip() for part in str(spec).lower().partition(":"))
    if not units_of(table, table.all_rows).any():
        raise InputError(gettext("All rows are in one group, so none can be held out."))
    if table.times is not None and (kind not in ("cv", "holdout") or re.search("x0*[2-9]", size)):
        message = gettext("{scheme} would train on the future. With --time use cv:K or holdout.")
        raise InputError(message.format(scheme=quote(spec)))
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
    message = gettext("There is no resampling {scheme}. Write one like {forms}.")
    raise InputError(message.format(scheme=quote(str(spec)), forms=alternatives(_FORMS)))


def given_test(table: Table, n_training: int, source: str) -> Resampling:
    """For a table whose rows after the first `n_training` came from a test file."""
    splits = Splits.of(table.all_rows, [table.all_rows[n_training:]])
    count = table.n_rows - n_training
    description = ngettext(
        "The models were tested on the {count:,} row of {source}.",
        "The models were tested on the {count:,} rows of {source}.",
        count,
    ).format(count=count, source=source)
    return Resampling("test", "test", description, splits)


def _checked(rounds: int) -> int:
    if not 2 <= rounds <= MOST_ROUNDS:
        message = gettext("Resampling takes from 2 to {most:,} rounds, not {rounds:,}.")
        raise InputError(message.format(most=MOST_ROUNDS, rounds=rounds))
    return rounds


def _with_groups(description: str, table: Table) -> str:
    return sentences(description, "" if table.groups is None else gettext("Groups stayed whole."))


def _cross_validation(table: Table, folds: int, repeats: int, seed: int) -> Resampling:
    _checked(folds)
    _checked(folds * repeats)
    if table.times is not None:
        splits = _forward(table, np.arange(1, folds + 1) / (folds + 1))
        description = ngettext(
            "The models were tested on {count:,} fold in time order, trained on earlier rows.",
            "The models were tested on {count:,} folds in time order, each trained on the rows"
            " before it.",
            len(splits),
        ).format(count=len(splits))
        return Resampling("cv", f"cv:{folds}", description, splits)
    splits = k_folds(table, table.all_rows, folds, repeats, seed)
    folds = len(splits) // repeats
    if repeats > 1:
        description = gettext(
            "The models were tested by {folds}-fold cross-validation, {repeats} times over."
        )
    else:
        description = gettext("The models were tested by {folds}-fold cross-validation.")
    description = description.format(folds=folds, repeats=repeats)
    spec = f"cv:{folds}" + (f"x{repeats}" if repeats > 1 else "")
    return Resampling("cv", spec, _with_groups(description, table), splits)


def _leave_one_out(table: Table) -> Resampling:
    units = units_of(table, table.all_rows)
    order = np.argsort(units, kind="stable").astype(np.int32)
    splits = Splits(table.all_rows, order, np.append(0, np.cumsum(np.bincount(units))))
    description = gettext("The models were tested by leave-one-out.")
    return Resampling("loo", "loo", _with_groups(description, table), splits)


def _hold_out(table: Table, share: float, seed: int) -> Resampling:
    if table.times is None:
        test = hold_out(table, table.all_rows, share, np.random.default_rng(seed))
        splits = Splits.of(table.all_rows, [test])
        description = ngettext(
            "The models were tested on a hold-out of {count:,} row.",
            "The models were tested on a hold-out of {count:,} rows.",
            len(test),
        )
    else:
        splits = _forward(table, np.array([1 - share]))
        description = ngettext(
            "The models were tested on a hold-out of the latest {count:,} row.",
            "The models were tested on a hold-out of the latest {count:,} rows.",
            len(splits.test_rows),
        )
    description = description.format(count=len(splits.test_rows))
    return Resampling("holdout", f"holdout:{share}", _with_groups(description, table), splits)


def _subsample(table: Table, rounds: int, seed: int) -> Resampling:
    random = np.random.default_rng(seed)
    tests = [hold_out(table, table.all_rows, 1 / 3, random) for _ in range(rounds)]
    description = gettext("The models were tested on {rounds:,} random hold-outs of a third.")
    description = _with_groups(description.format(rounds=rounds), table)
    return Resampling(
        "subsample", f"subsample:{rounds}", description, Splits.of(table.all_rows, tests)
    )


def _bootstrap(table: Table, kind: str, rounds: int, seed: int) -> Resampling:
    units = units_of(table, table.all_rows)
    draw = partial(_draw, units, seed)
    tests = [np.setdiff1d(table.all_rows, draw(index)) for index in range(rounds)]
    description = sentences(
        gettext(
            "The models were trained on {rounds:,} bootstrap samples, and tested on the rows that"
            " each left out."
        ).format(rounds=rounds),
        gettext("Their scores follow the .632+ rule.") if kind == "bootstrap632" else "",
    )
    splits = Splits.of(table.all_rows, tests, draw)
    return Resampling(kind, f"{kind}:{rounds}", _with_groups(description, table), splits)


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
        raise InputError(
            gettext("The --time column has too few different times to test on later ones.")
        )
    tests = [table.all_rows[period == index] for index in range(1, period.max() + 1)]
    return Splits.of(table.all_rows, tests, partial(_up_to, period))


def _up_to(period: Array, index: int) -> Ints:
    return np.flatnonzero(period <= index).astype(np.int32)
