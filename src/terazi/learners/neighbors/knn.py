"""k nearest neighbours."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from terazi.arrays import Floats, Ints, cross_counts, ratio, shares
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.neighbors.geometry import Distance, Geometry, Scaling
from terazi.learners.neighbors.index import Index, Neighbours
from terazi.learners.settings import Count

Vote = Literal["majority", "inverse", "inverse_square"]


@dataclass(frozen=True, eq=False)
class Neighbourhood(Fitted):
    """The training rows, and how they are searched and counted."""

    geometry: Geometry
    numbers: Floats
    codes: Ints
    labels: Ints
    weights: Floats
    k: int
    vote: Vote

    @cached_property
    def index(self) -> Index:
        points = self.geometry.place(self.numbers, self.codes)
        return Index(points, self.geometry.caps, squared=self.geometry.distance != "manhattan")

    def votes(self, found: Neighbours) -> Floats:
        """Each neighbour's say. Under 1/d, neighbours at distance 0 have all of it."""
        weights = self.weights[found.points]
        if self.vote == "majority":
            return weights
        lengths = self.geometry.lengths(found.distances)
        closeness = ratio(lengths[found.bounds[:-1][found.queries]], lengths, 1)
        return weights * closeness ** (1 if self.vote == "inverse" else 2)

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        queries = self.geometry.place(table.numbers.take(rows, 1), table.codes.take(rows, 1))
        result = np.empty((len(rows), table.n_classes))
        for found in self.index.search(queries, self.k):
            shape = result[found.span].shape
            labels = self.labels[found.points]
            result[found.span] = cross_counts(found.queries, labels, self.votes(found), shape)
        return shares(result)


@dataclass(kw_only=True, eq=False, repr=False)
class KNN(Method):
    """A vote of the nearest training rows. All that tie with the k-th nearest take part."""

    name = "knn"
    complexity = 60

    k: Count = 5
    vote: Vote = "majority"
    distance: Distance = "euclidean"
    scaling: Scaling = "range"

    def learn(self, table: Table, rows: Ints, context: Context) -> Neighbourhood:
        part = table.take(rows)
        geometry = Geometry.fit(
            part.numbers, table.schema.level_counts, self.distance, self.scaling
        )
        return Neighbourhood(
            geometry, part.numbers, part.codes, part.labels, part.weights, self.k, self.vote
        )
