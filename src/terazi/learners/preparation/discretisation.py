"""Cutting numeric columns into bands, by cut points learned from the training rows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import Floats, Ints, midpoints
from terazi.data.bands import band_codes, band_names, between_levels, equal_frequency, equal_width
from terazi.data.observations import evidence_weights
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.learners.contract import Context, Learner
from terazi.learners.preparation.steps import Prepared, Step
from terazi.learners.relevance import best_cut, counts_by_value, entropy
from terazi.learners.wrappers.base import Wrapper
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


def banded_schema(schema: Schema, cuts: Mapping[str, Floats]) -> Schema:
    columns = (
        Column(each.name, "nominal", band_names(each, cuts[each.name]))
        if each.name in cuts
        else each
        for each in schema.columns
    )
    return replace(schema, columns=tuple(columns))


def banded(table: Table, cuts: Mapping[str, Floats]) -> Table:
    columns = table.by_name()
    columns |= {name: band_codes(columns[name], points) for name, points in cuts.items()}
    return table.rebuilt(banded_schema(table.schema, cuts), columns)


@dataclass(frozen=True, eq=False)
class Bands(Step):
    structure = "bands"

    columns: list[str]
    cuts: list[Floats]

    @property
    def cuts_by_column(self) -> dict[str, Floats]:
        return dict(zip(self.columns, self.cuts, strict=True))

    def schema_after(self, schema: Schema) -> Schema:
        return banded_schema(schema, self.cuts_by_column)

    def apply(self, table: Table) -> Table:
        return banded(table, self.cuts_by_column)


class Discretiser(Wrapper):
    """Columns in `fixed_cuts` are cut there; the other numeric ones by `method`, if any.

    An ordinal column keeps its levels, unless it has more of them than `bins`.
    """

    def __init__(
        self,
        learner: Learner,
        method: str | None,
        bins: int,
        fixed_cuts: Mapping[str, Sequence[float]] | str,
    ) -> None:
        super().__init__(learner)
        self.method, self.bins, self.complexity = method, bins, learner.complexity
        self.fixed_cuts = _parsed(fixed_cuts) if isinstance(fixed_cuts, str) else fixed_cuts

    def learn(self, table: Table, rows: Ints, context: Context) -> Prepared:
        part, columns = table.sample(rows), table.schema.numeric
        names = [column.name for column in columns if column.kind != "ordinal"]
        no_such_column = gettext("cuts names no numeric column: {name}.")
        cuts = {
            names[locate(name, names, no_such_column)]: np.unique(np.array(points, float))
            for name, points in self.fixed_cuts.items()
        }
        if not all(np.isfinite(points).all() for points in cuts.values()):
            raise InputError(gettext("Cut points must be finite numbers."))
        # Heavy weights must not pass for the evidence that pays for a cut.
        weights = evidence_weights(part) if self.method == "mdl" and columns else part.weights
        for column, values in zip(columns, part.numbers, strict=True):
            if column.name in cuts or not self.method:
                continue
            if column.kind != "ordinal":
                cuts[column.name] = self._learned_cuts(values, part, weights)
            elif len(column.levels) <= self.bins:
                cuts[column.name] = between_levels(column)
            else:  # one cut to a gap, so that no band is without a level
                cuts[column.name] = np.unique(self._learned_cuts(values, part, weights) // 1) + 0.5
        model = self.learner.learn(banded(part, cuts), part.all_rows, context)
        return Prepared(model, Bands(list(cuts), list(cuts.values())))

    def _learned_cuts(self, values: Floats, part: Table, weights: Floats) -> Floats:
        if self.method == "width":
            return equal_width(values, self.bins)
        if self.method == "frequency":
            return equal_frequency(values, weights, self.bins)
        return supervised_cuts(*counts_by_value(values, part.labels, weights, part.n_classes))


def supervised_cuts(distinct: Floats, counts: Floats) -> Floats:
    """Fayyad and Irani's: cut at the greatest gain while that pays for describing the cut."""
    boundaries, waiting = [], [(0, len(distinct))]
    while waiting:
        start, end = waiting.pop()
        if end - start < 2:
            continue
        index, sides = best_cut(counts[start:end])
        parts = np.vstack([sides.sum(axis=0), sides])
        bits = entropy(parts)
        sizes = parts.sum(axis=1)
        classes = (parts > 1e-9).sum(axis=1)
        gain = bits[0] * sizes[0] - bits[1:] @ sizes[1:]
        price = (
            math.log2(max(3 ** int(classes[0]) - 2, 1))
            - classes[0] * bits[0]
            + classes[1:] @ bits[1:]
        )
        if gain > max(math.log2(end - start - 1) + price, 1e-9):
            boundaries.append(start + index)
            waiting += [(start, start + index), (start + index, end)]
    gaps = np.sort(np.array(boundaries, dtype=int))
    return midpoints(distinct[gaps - 1], distinct[gaps])


def _parsed(text: str) -> dict[str, list[float]]:
    try:
        parts = [part.split(":") for part in text.split("+") if part]
        return {name: [float(first), *map(float, rest)] for name, first, *rest in parts}
    except ValueError:
        message = gettext("Write cuts as height:160:170+weight:55:65, not {text}.")
        raise InputError(message.format(text=quote(text))) from None
