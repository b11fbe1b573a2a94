"""How alike two values of one column are, from 0 to 1."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Floats, shares
from terazi.data.schema import Column, Schema
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

MOST_LEVELS_COMPARED = 1000
NO_TABLE = np.empty((0, 0))
"""Stands for plain equality, in a column with too many levels for a table."""


class Given(msgspec.Struct, forbid_unknown_fields=True):
    """One of: {value: {other: similarity}}; {value: its parent}; the gap at which it falls to 0."""

    table: dict[str, dict[str, Annotated[float, Meta(ge=0, le=1)]]] | None = None
    taxonomy: dict[str, str] | None = None
    tolerance: Annotated[float, Meta(gt=0, le=1e100)] | None = None

    def values(self) -> list[str]:
        named = [name for value, others in (self.table or {}).items() for name in (value, *others)]
        return named + [name for pair in (self.taxonomy or {}).items() for name in pair]


Similarity = Given | Literal["equal", "learned"]


def by_column(similarities: Mapping[str, Any], schema: Schema) -> dict[str, Similarity]:
    names, found = [column.name for column in schema.features], {}
    for name, given in similarities.items():
        column = schema.features[
            locate(name, names, gettext("A similarity names no known column: {name}."))
        ]
        try:
            found[column.name] = its = msgspec.convert(given, Similarity)
        except msgspec.ValidationError as error:
            raise InputError(
                f"The similarity of {quote(name)} is not understood: {error}."
            ) from None
        if (column.kind != "nominal") != (isinstance(its, Given) and its.tolerance is not None):
            wanted = (
                'a table, a taxonomy, "equal" or "learned"'
                if column.kind == "nominal"
                else "a tolerance"
            )
            raise InputError(f"{quote(name)} is {column.kind}, so its similarity is {wanted}.")
    return found


def level_table(column: Column, similarity: Similarity, counts: Floats) -> Floats:
    """[level, level], the blank coming first. `counts` is [the same, class]."""
    if len(column.levels) > MOST_LEVELS_COMPARED:
        if isinstance(similarity, Given):
            raise InputError(f"A similarity is limited to {MOST_LEVELS_COMPARED:,} levels.")
        return NO_TABLE
    table = np.eye(len(column.levels) + 1)
    if similarity == "learned":
        return np.maximum(table, _value_difference(counts))
    if isinstance(similarity, Given):
        lineages = [_lineage(level, similarity.taxonomy or {}) for level in column.levels]
        for (a, first), (b, second) in product(enumerate(column.levels), repeat=2):
            given = similarity.table or {}
            stated = given.get(first, {}).get(second, given.get(second, {}).get(first))
            table[a + 1, b + 1] = _kinship(lineages[a], lineages[b]) if stated is None else stated
    return table


def _value_difference(counts: Floats) -> Floats:
    """Levels are as alike as their classes' shares are (Stanfill and Waltz), on this column's
    scale.
    """
    profiles = shares(counts + shares(counts.sum(axis=0)))
    gaps = np.array([np.abs(profiles - each).sum(axis=1) for each in profiles])
    return np.asarray(1 - gaps / (gaps.max() or 1))


def _lineage(value: str, parents: Mapping[str, str]) -> list[str]:
    line = [value]
    while line[-1] in parents:
        if parents[line[-1]] in line:
            raise InputError(f"The taxonomy makes {quote(line[-1])} its own ancestor.")
        line.append(parents[line[-1]])
    return line


def _kinship(first: Sequence[str], second: Sequence[str]) -> float:
    """Wu and Palmer's: the share of the two lineages that they have in common."""
    return 2 * len({*first} & {*second}) / (len(first) + len(second))
