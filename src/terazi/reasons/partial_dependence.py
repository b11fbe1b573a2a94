"""Which columns move a model's probabilities, and which way, from the saved model alone."""

from dataclasses import dataclass, replace

import numpy as np

from terazi.compute.arrays import MISSING, Array, Floats, shares
from terazi.data.schema import Column
from terazi.data.table import Table
from terazi.models.trained import TrainedModel
from terazi.reasons.background import Background
from terazi.reasons.one_row import NEGLIGIBLE
from terazi.reasons.overview import LEAST_SHARE, Influence, Values, grouped

MOST_COLUMNS = 100
MOST_VALUES = 12
ROWS_FOR_VALUES = 500
ROWS_AVERAGED = 40


def can_be_probed(model: TrainedModel) -> bool:
    """Made-up rows have no words, and two dates drawn apart would have an absurd gap."""
    schema = model.schema
    n_dates = sum(column.kind == "date" for column in schema.features)
    is_plain = not schema.texts and n_dates < 2 and len(schema.features) <= MOST_COLUMNS
    return is_plain and len(schema.classes) > 1


@dataclass(frozen=True, eq=False)
class _Probes:
    """A column's common levels or its quarters: a value from each, its share and its name."""

    values: Array
    shares: Floats
    names: list[Values]

    @classmethod
    def of(cls, column: Column, values: Array) -> "_Probes":
        codes, names = grouped(column, values)
        counts = np.bincount(codes - MISSING)
        kept = np.argsort(-counts, kind="stable")[:MOST_VALUES]
        kept = kept[counts[kept] >= min(LEAST_SHARE * len(codes), counts.max())]
        members = [np.sort(values[codes - MISSING == group]) for group in kept]
        middles = np.array([each[len(each) // 2] for each in members])
        return cls(middles, shares(counts[kept] * 1.0), [names[group] for group in kept])


def influences(model: TrainedModel, focus: int) -> list[Influence]:
    """Greatest first. Each column in turn takes each of its common values in the same made-up rows.

    With more than two classes, a column is told by the class that it moves most.
    """
    background, schema = Background.of(model), model.schema
    rows, spread = background.rows(ROWS_AVERAGED), background.rows(ROWS_FOR_VALUES).by_name()
    found = []
    for feature, column in enumerate(schema.features):
        probes = _Probes.of(column, spread[column.name])
        means = _mean_probabilities(model, rows, feature, probes.values)
        moves = means - probes.shares @ means
        sizes = probes.shares @ np.abs(moves)
        # What one class gains the others lose, so the sum counts each move twice.
        if (size := float(sizes.sum() / 2)) > NEGLIGIBLE:
            label = focus if len(sizes) == 2 else int(sizes.argmax())
            ends = (probes.names[moves[:, label].argmax()], probes.names[moves[:, label].argmin()])
            found.append(Influence(column.name, size, schema.classes[label], *ends))
    return sorted(found, key=lambda each: -each.size)


def _mean_probabilities(model: TrainedModel, rows: Table, feature: int, values: Array) -> Floats:
    """[value, class]"""
    copies = rows.take(np.tile(rows.all_rows, len(values)))
    numbers, codes = copies.numbers.copy(), copies.codes.copy()
    column = numbers[feature] if feature < len(numbers) else codes[feature - len(numbers)]
    column[:] = values.repeat(rows.n_rows)
    probabilities = model.probabilities(replace(copies, numbers=numbers, codes=codes))
    return np.asarray(probabilities.reshape(len(values), rows.n_rows, -1).mean(axis=1))
