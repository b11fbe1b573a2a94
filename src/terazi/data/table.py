"""A table encoded once, by column, for every learner and every split to share."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

import numpy as np

from terazi.compute.arrays import MISSING, Array, Bools, Floats, Ints, totals
from terazi.data.dates import moments_of
from terazi.data.schema import Column, Schema
from terazi.data.weighting import Weighting
from terazi.data.words import Bag
from terazi.messages.errors import Notice
from terazi.messages.message import retold
from terazi.messages.translation import pgettext

Derived = TypeVar("Derived")
_DERIVING = threading.RLock()


@dataclass(frozen=True, eq=False)
class Table:
    """`numbers` and `codes` have one array for each of `schema.numeric` and `schema.nominal`.

    `labels` index `schema.classes`, and are MISSING in rows to predict. A numeric target is
    `measured` instead. Rows with equal `groups` stay on one side of every split; with `times`, a
    split trains on the past only. `weighting` and `notices` tell how the rows were read, and stay
    with every part. `amounts` is [row, column of `schema.amounts`].
    """

    schema: Schema
    numbers: Floats
    codes: Ints
    labels: Ints
    weights: Floats
    texts: tuple[Bag, ...] = ()
    measured: Floats | None = None
    groups: Ints | None = None
    times: Floats | None = None
    notices: tuple[Notice, ...] = ()
    weighting: Weighting | None = None
    amounts: Floats | None = None
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """What was derived is quicker to make again than to send to another worker."""
        return vars(self) | {"_derived": {}}

    @property
    def n_rows(self) -> int:
        return len(self.labels)

    @property
    def n_cells(self) -> int:
        return self.n_rows * len(self.schema.used)

    @property
    def n_classes(self) -> int:
        return len(self.schema.classes)

    @property
    def is_counted(self) -> bool:
        """Whether its rows were written out from counts."""
        return self.weighting is not None and self.weighting.kind == "counts"

    @property
    def n_cases(self) -> int:
        """The rows that it stands for: more than `n_rows` where huge counts were bundled."""
        return round(self.weights.sum()) if self.is_counted else self.n_rows

    @property
    def all_rows(self) -> Ints:
        return np.arange(self.n_rows, dtype=np.int32)

    def class_weights(self, rows: Ints) -> Floats:
        return totals(self.labels[rows], self.weights[rows], self.n_classes)

    def amounts_of(self, rows: Ints) -> Floats | None:
        return None if self.amounts is None else self.amounts[rows]

    def blanks(self, feature: int) -> Bools:
        if feature < len(self.numbers):
            return np.asarray(np.isnan(self.numbers[feature]))
        return np.asarray(self.codes[feature - len(self.numbers)] == MISSING)

    def level_codes(self, feature: int) -> Ints:
        """Of a nominal or an ordinal column."""
        if feature < len(self.numbers):
            return np.asarray(np.nan_to_num(self.numbers[feature], nan=MISSING), dtype=np.int32)
        return np.asarray(self.codes[feature - len(self.numbers)])

    def cell(self, feature: int, row: int) -> str:
        column = self.schema.features[feature]
        if self.blanks(feature)[row]:
            return pgettext("an empty cell", "blank")
        if column.kind == "nominal":
            return str(retold(column.levels[self.codes[feature - len(self.numbers), row]]))
        return str(retold(column.spell(self.numbers[feature, row])))

    def with_notices(self, *notices: Notice) -> "Table":
        return replace(self, notices=tuple(dict.fromkeys((*self.notices, *notices))))

    def take(self, rows: Ints) -> "Table":
        return replace(
            self,
            numbers=self.numbers.take(rows, axis=1),
            codes=self.codes.take(rows, axis=1),
            labels=self.labels[rows],
            weights=self.weights[rows],
            texts=tuple(bag.take(rows) for bag in self.texts),
            measured=None if self.measured is None else self.measured[rows],
            groups=None if self.groups is None else self.groups[rows],
            times=None if self.times is None else self.times[rows],
            amounts=self.amounts_of(rows),
        )

    def sample(self, rows: Ints) -> "Table":
        """Like `take`, but copies of a row become a group, which inner splits keep together."""
        part = self.take(rows)
        repeats = self.groups is None and np.bincount(rows).max() > 1
        return replace(part, groups=rows) if repeats else part

    def vocabularies(self, rows: Ints) -> list[list[str]]:
        """For each text column, the words that these rows use."""
        return [bag.vocabulary(rows) for bag in self.texts]

    def by_name(self) -> dict[str, Any]:
        """Each column's numbers, codes or bag of words."""
        columns = (*self.schema.features, *self.schema.texts)
        parts = (*self.numbers, *self.codes, *self.texts)
        return {column.name: part for column, part in zip(columns, parts, strict=True)}

    def rebuilt(self, schema: Schema, columns: Mapping[str, Any]) -> "Table":
        """The same rows under another schema, whose columns are among `columns`."""
        numbers, codes, texts = (
            [columns[each.name] for each in kind]
            for kind in (schema.numeric, schema.nominal, schema.texts)
        )
        return replace(
            self,
            schema=schema,
            numbers=np.array(numbers, dtype=np.float64).reshape(len(numbers), self.n_rows),
            codes=np.array(codes, dtype=np.int32).reshape(len(codes), self.n_rows),
            texts=tuple(texts),
        )

    def followed_by(self, other: "Table") -> "Table":
        amounts = [each.amounts for each in (self, other) if each.amounts is not None]
        return replace(
            self,
            numbers=np.hstack([self.numbers, other.numbers]),
            codes=np.hstack([self.codes, other.codes]),
            labels=np.append(self.labels, other.labels),
            weights=np.append(self.weights, other.weights),
            texts=tuple(a.followed_by(b) for a, b in zip(self.texts, other.texts, strict=True)),
            notices=(*self.notices, *other.notices),
            amounts=np.concatenate(amounts) if amounts else None,
        )

    def raw_columns(self) -> dict[str, Array]:
        """The columns in the file's order: dates as dates, levels by name or None if blank."""
        columns: dict[Column, Array] = {
            column: moments_of(numbers) if column.kind == "date" else numbers
            for column, numbers in zip(self.schema.numeric, self.numbers, strict=True)
        }
        for feature, column in enumerate(self.schema.features):
            if column.has_levels:
                levels = np.array([*column.levels, None], dtype=object)
                columns[column] = levels[self.level_codes(feature)]
        for column, bag in zip(self.schema.texts, self.texts, strict=True):
            columns[column] = bag.cells.fill_null("").to_numpy()
        return {column.name: columns[column] for column in self.schema.used}

    def derived(self, compute: Callable[["Table"], Derived]) -> Derived:
        """`compute(self)`, done once for all splits. It may save time but never change a model."""
        with _DERIVING:
            if compute not in self._derived:
                self._derived[compute] = compute(self)
            return cast(Derived, self._derived[compute])
