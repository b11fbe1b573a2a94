"""k nearest neighbours: a vote on the class, or the mean of a numeric target."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints, Longs, cross_counts, ratio, shares, totals
from terazi.compute.caching import cached_property
from terazi.data.observations import distinct_rows
from terazi.data.resampling.splits import units_of
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Method
from terazi.learners.neighbors.geometry import Distance, Geometry, Scaling
from terazi.learners.neighbors.index import Index, Neighbours
from terazi.learners.settings import Count

Vote = Literal["majority", "inverse", "inverse_square"]
CANDIDATES = (1, 3, 5, 7, 11, 15, 21, 31)
MOST_ROWS_TO_CHOOSE_BY = 3000


@dataclass(frozen=True, eq=False)
class NeighboursModel(Fitted):
    """The training rows. Their `outcomes` are class numbers, or the values of a numeric target."""

    structure = "neighbours"

    geometry: Geometry
    numbers: Floats
    codes: Ints
    outcomes: Floats
    weights: Floats
    k: int
    k_was_chosen: bool
    vote: Vote

    @cached_property
    def index(self) -> Index:
        points = self.geometry.place(self.numbers, self.codes)
        return Index(points, self.geometry.caps, squared=self.geometry.distance != "manhattan")

    def votes(self, nearest: Neighbours) -> Floats:
        """Each neighbour's vote. Under 1/d, neighbours at distance 0 have all of it."""
        weights = self.weights[nearest.points]
        if self.vote == "majority":
            return weights
        lengths = self.geometry.lengths(nearest.distances)
        closeness = ratio(lengths[nearest.bounds[:-1][nearest.queries]], lengths, 1)
        return weights * closeness ** (1 if self.vote == "inverse" else 2)

    def answers(self, nearest: Neighbours, votes: Floats, n_classes: int) -> Floats:
        """For each query its class shares or, without classes, just the mean."""
        size, outcomes = len(nearest.bounds) - 1, self.outcomes[nearest.points]
        if n_classes:
            return shares(
                cross_counts(nearest.queries, outcomes.astype(int), votes, (size, n_classes))
            )
        sums, weights = (totals(nearest.queries, each, size) for each in (votes * outcomes, votes))
        return ratio(sums, weights)[:, None]

    def queries(self, table: Table, rows: Ints, *apart_by: Array) -> tuple[Floats, Ints, Longs]:
        """The different points among `rows`, a row for each, and each row's place among them."""
        asked, places = distinct_rows(table, rows, *apart_by)
        points = self.geometry.place(table.numbers.take(asked, 1), table.codes.take(asked, 1))
        order = self.index.quickest_order(points)
        return points[order], asked[order], np.argsort(order)[places]

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        queries, _, places = self.queries(table, rows)
        batches = self.index.search(queries, self.k)
        answers = [self.answers(each, self.votes(each), table.n_classes) for each in batches]
        return np.concatenate(answers)[places]

    def choices(self) -> dict[str, object]:
        return {"k": self.k} if self.k_was_chosen else {}


@dataclass(kw_only=True, eq=False, repr=False)
class KNN(Method):
    """All rows that tie with the k-th nearest take part."""

    name = "knn"
    complexity = 60
    takes_measurements = True

    k: Count | None = None
    """The number of neighbours. None chooses from 1 to 31 by leave-one-out."""
    vote: Vote = "majority"
    """What a neighbour at distance d counts: 1 ("majority"), 1/d or 1/d²."""
    distance: Distance = "euclidean"
    """How the distance between two rows is measured."""
    scaling: Scaling = "range"
    """How numbers are made comparable: by each column's range, by its standard deviation, by making
    each row's length 1 ("unit"), or not at all."""

    def seconds(self, table: Table) -> float:
        return 5e-7 * table.n_cells + 1e-11 * table.n_cells * table.n_rows

    def learn(self, table: Table, rows: Ints, context: Context) -> NeighboursModel:
        part = table.sample(rows)
        geometry = Geometry.fit(
            part.numbers, table.schema.level_counts, self.distance, self.scaling
        )
        outcomes = part.labels.astype(np.float64) if part.measured is None else part.measured
        model = NeighboursModel(
            geometry,
            part.numbers,
            part.codes,
            outcomes,
            part.weights,
            self.k or 1,
            not self.k,
            self.vote,
        )
        if self.k:
            return model
        chosen = replace(model, k=_best_k(model, part, context))
        vars(chosen)["index"] = model.index  # already built, and the same for every k
        return chosen

    def as_chosen(self, fitted: Fitted) -> "KNN":
        assert isinstance(fitted, NeighboursModel)
        return replace(self, k=fitted.k)


def _best_k(model: NeighboursModel, part: Table, context: Context) -> int:
    """One search, in which each row passes over itself and its copies, serves every candidate."""
    units, rows = units_of(part, part.all_rows), part.all_rows
    if not units.any():
        return 1
    if len(rows) > MOST_ROWS_TO_CHOOSE_BY:
        rows = context.random().choice(rows, MOST_ROWS_TO_CHOOSE_BY, replace=False)
    passed_over = (model.outcomes, part.weights) if part.groups is None else (units,)
    queries, asked, places = model.queries(part, rows, *passed_over)
    answers: dict[int, list[Floats]] = {k: [] for k in CANDIDATES if k == 1 or k < len(rows) / 2}
    for nearest in model.index.search(queries, max(answers), units, units[asked]):
        votes = model.votes(nearest)
        for k, parts in answers.items():
            parts.append(model.answers(nearest, votes * nearest.within(k), part.n_classes))

    def signed_score(k: int) -> float:
        held_out = np.concatenate(answers[k])[places]
        if part.measured is not None:
            return -float(part.weights[rows] @ (held_out[:, 0] - part.measured[rows]) ** 2)
        outcomes = context.held_out_outcomes(
            part, rows, held_out, part.class_weights(part.all_rows)
        )
        return round(context.metric.signed_score(outcomes, context.policy), 12)

    return max(
        reversed(answers), key=signed_score
    )  # of equals the largest, whose shares are smoother
