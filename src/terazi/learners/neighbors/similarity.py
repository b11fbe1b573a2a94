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
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import quote

MOST_LEVELS_COMPARED = 1000
NO_TABLE = np.empty((0, 0))
"""Stands for plain equality, in a column with too many levels for a table."""

MISFITS = {
    "nominal": N_(
        '{column} is nominal, so its similarity is a table, a taxonomy, "equal" or "learned".'
    ),
    "numeric": N_("{column} is numeric, so its similarity is a tolerance."),
    "ordinal": N_(
        "{column} is ordinal, so its similarity is a tolerance, counted in levels. For a table or"
        " a taxonomy, give --nominal {column}."
    ),
    "date": N_("{column} holds dates, so its similarity is a tolerance."),
}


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
    names, checked = [column.name for column in schema.features], {}
    for name, stated in similarities.items():
        column = schema.features[
            locate(name, names, gettext("A similarity names no known column: {name}."))
        ]
        try:
            checked[column.name] = similarity = msgspec.convert(stated, Similarity)
        except msgspec.ValidationError as error:
            message = gettext("The similarity of {column} is not understood: {problem}.")
            raise InputError(message.format(column=quote(name), problem=error)) from None
        is_tolerance = isinstance(similarity, Given) and similarity.tolerance is not None
        if is_tolerance == (column.kind == "nominal"):
            raise InputError(gettext(MISFITS[column.kind]).format(column=quote(name)))
    return checked


def level_table(column: Column, similarity: Similarity, counts: Floats) -> Floats:
    """[level, level], the blank coming first. `counts` is [the same, class]."""
    if len(column.levels) > MOST_LEVELS_COMPARED:
        if isinstance(similarity, Given):
            message = gettext("A similarity is limited to {limit:,} levels.")
            raise InputError(message.format(limit=MOST_LEVELS_COMPARED))
        return NO_TABLE
    table = np.eye(len(column.levels) + 1)
    if similarity == "learned":
        return np.maximum(table, _value_difference(counts))
    if isinstance(similarity, Given):
        lineages = [_lineage(level, similarity.taxonomy or {}) for level in column.levels]
        for (a, first), (b, second) in product(enumerate(column.levels), repeat=2):
            pairs = similarity.table or {}
            stated = pairs.get(first, {}).get(second, pairs.get(second, {}).get(first))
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
    lineage = [value]
    while lineage[-1] in parents:
        if parents[lineage[-1]] in lineage:
            message = gettext("The taxonomy makes {value} its own ancestor.")
            raise InputError(message.format(value=quote(lineage[-1])))
        lineage.append(parents[lineage[-1]])
    return lineage


def _kinship(first: Sequence[str], second: Sequence[str]) -> float:
    """Wu and Palmer's: the share of the two lineages that they have in common."""
    return 2 * len({*first} & {*second}) / (len(first) + len(second))
