"""What stands for the training rows, which a saved model does not hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
import scipy  # its parts load on first use

from terazi.compute.arrays import MISSING, Floats, Ints
from terazi.data.schema import Column, Schema
from terazi.data.table import Table
from terazi.data.words import Bag
from terazi.learners.preparation.steps import Step
from terazi.models.trained import TrainedModel


@dataclass(frozen=True, eq=False)
class Background:
    """The training rows' profile, as a model inside `trained` sees it after the `steps`.

    `weight` is that model's share of the whole, which is less than 1 inside an ensemble.
    """

    trained: TrainedModel
    schema: Schema
    steps: tuple[Step, ...] = ()
    weight: float = 1

    @classmethod
    def of(cls, trained: TrainedModel) -> "Background":
        return cls(trained, trained.schema)

    def after(self, step: Step) -> "Background":
        return replace(self, schema=step.schema_after(self.schema), steps=(*self.steps, step))

    @property
    def shares(self) -> Mapping[Column, Floats]:
        """For each of the user's own columns, the share of blanks, then of each level or band."""
        return dict(zip(self.trained.schema.features, self.trained.profile.shares, strict=True))

    def credit(self, sources: Sequence[tuple[str, ...]]) -> Callable[[Floats], Floats]:
        """Turns [row, part, class] into [row, user's column, class].

        Each part is shared evenly among its `sources`.
        """
        places = {column.name: place for place, column in enumerate(self.trained.schema.used)}
        matrix = scipy.sparse.dok_array((len(places), len(sources)))
        for part, names in enumerate(sources):
            for name in names:
                matrix[places[name], part] = 1 / len(names)
        shares = matrix.tocsr()

        def credited(parts: Floats) -> Floats:
            n_rows, n_parts, n_classes = parts.shape
            flat = shares @ parts.swapaxes(0, 1).reshape(n_parts, n_rows * n_classes)
            return np.asarray(flat).reshape(len(places), n_rows, n_classes).swapaxes(0, 1)

        return credited

    def rows(self, count: int) -> Table:
        """Made-up rows in which each column, on its own, is spread as in training.

        Their texts are empty, since the profile says nothing of words.
        """
        schema, profile = self.trained.schema, self.trained.profile
        random = np.random.default_rng(0)
        columns: dict[str, object] = {}
        for feature, column in enumerate(schema.features):
            quantiles, shares = (random.permutation(count) + 0.5) / count, profile.shares[feature]
            if column.kind == "nominal":
                columns[column.name] = _codes(quantiles, shares)
            else:
                numbers = _numbers(quantiles, shares, profile.cuts[feature])
                columns[column.name] = numbers.round() if column.kind == "ordinal" else numbers
        for column in schema.texts:
            columns[column.name] = Bag.of(pl.Series([""] * count))
        labels = np.full(count, MISSING, dtype=np.int32)
        empty = Table(schema, np.empty(0), np.empty(0, np.int32), labels, np.ones(count))
        table = empty.rebuilt(schema, columns)
        for step in self.steps:
            table = step.apply(table)
        return table


def sources_of(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    return [column.sources or (column.name,) for column in columns]


def players_of(columns: Sequence[Column]) -> tuple[Ints, list[tuple[str, ...]]]:
    """Each column's player, and each player's sources. Columns of the same sources play as one."""
    sources = sources_of(columns)
    places = {names: place for place, names in enumerate(dict.fromkeys(sources))}
    return np.array([places[names] for names in sources], dtype=np.int32), list(places)


def _codes(quantiles: Floats, shares: Floats) -> Ints:
    return (np.cumsum(shares)[:-1].searchsorted(quantiles) + MISSING).astype(np.int32)


def _numbers(quantiles: Floats, shares: Floats, cuts: Floats) -> Floats:
    """Evenly spread within each band, and whole if all the cuts are."""
    if not len(cuts):
        return np.full(len(quantiles), np.nan)
    below, whole = np.cumsum(shares)[1:-1], cuts.round()
    if np.allclose(cuts, whole, rtol=0, atol=1e-6):
        # A band includes its upper end, and the first one its lower end too.
        ends = np.append(whole[0] - 1, whole[1:])
        values = np.ceil(np.interp(quantiles, below, ends)).clip(min=whole[0])
    else:
        values = np.interp(quantiles, below, cuts)
    return np.where(quantiles < shares[0], np.nan, values)
