"""k nearest neighbours."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from terazi.arrays import Floats, Ints, cross_counts, ratio, shares
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.checking import require, shaped
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.explaining import Explanation, View
from terazi.learners.neighbors.geometry import Distance, Geometry, Scaling
from terazi.learners.neighbors.index import Index, Neighbours
from terazi.learners.neighbors.kept import check_rows, neighbours_explained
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

    def explain(self, view: View) -> Explanation:
        said = (
            f"It keeps the training rows, and takes the {self.vote.replace('_', '-')} vote of the"
            f" {self.k} nearest by {self.geometry.distance} distance. Explain a row to see them."
        )
        return Explanation(
            [said], {"k": self.k, "vote": self.vote, "distance": self.geometry.distance}
        )

    def explain_row(self, view: View, row: Table, steps: bool) -> Explanation:
        found = next(self.index.search(self.geometry.place(row.numbers, row.codes), self.k))
        kept = Table(view.schema, self.numbers, self.codes, self.labels, self.weights)
        outcomes = [view.schema.classes[label] for label in self.labels[found.points]]
        measures = {
            "distance": self.geometry.lengths(found.distances),
            "vote": shares(self.votes(found)),
        }
        return neighbours_explained(row, kept, found.points, outcomes, measures)

    def check(self, schema: Schema) -> None:
        require(self.k > 0, "k is not positive")
        check_rows(schema, self.numbers, self.codes, self.weights)
        shaped(self.labels, len(self.weights), low=0, high=len(schema.classes) - 1)
        self.geometry.check(schema)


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
