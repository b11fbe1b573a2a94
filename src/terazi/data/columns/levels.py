"""One column's cells as categories: its levels, and each row's code."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from terazi.compute.arrays import MISSING, Ints
from terazi.data.class_names import class_key
from terazi.data.columns.text import ColumnText
from terazi.data.schema import in_order
from terazi.io import limits
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import Notice
from terazi.messages.names import fold
from terazi.messages.translation import gettext, pgettext
from terazi.messages.wording import listing, quote, sentences

Key = Callable[[str], Hashable]
"""What is equal for the spellings of one level."""


def observed_levels(column: ColumnText, *, exact: bool = False, key: Key = fold) -> list[str]:
    """Of values that differ only in case, the commonest stands for all, unless `exact`."""
    variants: dict[Hashable, Counter[str]] = defaultdict(Counter)
    apart = exact or column.declared_levels
    for value, count in zip(column.distinct.to_list(), column.counts.tolist(), strict=True):
        if value is not None:
            variants[value if apart else key(value)][value] += count
    return [min((-count, value) for value, count in each.items())[1] for each in variants.values()]


def observed_classes(column: ColumnText, *, exact: bool = False) -> list[str]:
    """As `observed_levels`, and labels that are one number are one class."""
    return observed_levels(column, exact=exact, key=class_key)


def all_levels(column: ColumnText, *, exact: bool = False) -> tuple[str, ...]:
    """In order, with any that the format declares and no row has."""
    limits.check_levels(column.n_values, column.name)
    declared = filter(None, column.tidied_values(column.declared_levels).to_list())
    return in_order({*observed_levels(column, exact=exact), *declared})


def level_codes(column: ColumnText, levels: Sequence[str]) -> Ints:
    """Each cell's place among `levels`; MISSING for a blank or for any other value."""
    codes = [*_distinct_codes(column, levels, loosely), MISSING]
    return np.array(codes, dtype=np.int32).take(column.indices)


def label_codes(column: ColumnText, classes: Sequence[str]) -> Ints:
    """As `level_codes`, and a number matches however it is written."""
    codes = [*_distinct_codes(column, classes, class_key), MISSING]
    return np.array(codes, dtype=np.int32).take(column.indices)


def _distinct_codes(column: ColumnText, levels: Sequence[str], key: Key) -> list[int]:
    exact = {level: code for code, level in enumerate(levels)}
    values = column.distinct.to_list()
    if all(value is None or value in exact for value in values):
        return [exact.get(value, MISSING) for value in values]
    loose = {key(level): code for level, code in reversed(exact.items())}
    return [
        MISSING if value is None else exact.get(value, loose.get(key(value), MISSING))
        for value in values
    ]


def loosely(level: str) -> str:
    """A spreadsheet may change a value's case, or write 1 as 1.0."""
    return fold(level).removesuffix(".0").removesuffix(",0")


def merge_notices(
    column: ColumnText, levels: Sequence[str], *, avoidable: bool = False, key: Key = fold
) -> tuple[Notice, ...]:
    """Of the values that are read as a level of another spelling. `avoidable` adds the remedy."""
    merges = {
        pgettext("one value is read as another", "{value} as {level}").format(
            value=quote(value), level=quote(levels[code])
        )
        for value, code in zip(
            column.distinct.to_list(), _distinct_codes(column, levels, key), strict=True
        )
        if code != MISSING and value != levels[code]
    }
    if not merges:
        return ()
    name = quote(column.name)
    message = gettext("In {column}, read {merges}.").format(
        column=name, merges=listing(sorted(merges), 3)
    )
    remedy = gettext("--nominal {column} keeps them apart.").format(column=name)
    notice = Notice("merged-values", sentences(message, remedy if avoidable else ""))
    doubt = Doubt("merged_values", (column.name,), finding=message)
    return (with_doubt(notice, doubt) if avoidable else notice,)
