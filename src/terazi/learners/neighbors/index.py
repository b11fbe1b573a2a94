"""An exact neighbour index over points with numeric and nominal coordinates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from terazi.arrays import Bools, Floats, Ints, Longs
from terazi.learners.lanes import LANES
from terazi.learners.neighbors import searching
from terazi.learners.neighbors.searching import TIE, Found, Scratch, Space, Tiles

NEIGHBOURS_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The neighbours of the queries `span`, end to end. Each query's come nearest first."""

    span: slice
    points: Ints
    distances: Floats
    bounds: Longs

    @property
    def queries(self) -> Longs:
        """For each neighbour, whose it is, counting from the start of `span`."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def within(self, k: int) -> Bools:
        """Which neighbours are among their query's `k` nearest or tie with the last of those."""
        last = np.minimum(self.bounds[:-1] + k, self.bounds[1:]) - 1
        return np.asarray(self.distances <= self.distances[last[self.queries]] * (1 + TIE))


class Index:
    """Distances are sums of capped gaps, or of their squares; see `searching`."""

    def __init__(self, points: Floats, caps: Floats, *, squared: bool) -> None:
        size, width = points.shape
        reach = max(points.max(initial=0, where=caps > 1), -points.min(initial=0, where=caps > 1))
        self._space = Space(points, caps, squared, float(reach))
        order, starts = np.arange(size, dtype=np.int32), np.empty(size + 1, dtype=np.int64)
        n_tiles = searching.arrange(points, caps, order, np.empty_like(starts), starts)
        n_groups = -(-n_tiles // LANES)
        self._group_room = -(-n_groups // LANES) * LANES
        self._tiles = Tiles(
            np.zeros(n_tiles * width * LANES, dtype=np.float32),
            np.zeros(n_groups * width * LANES, dtype=np.float32),
            np.zeros(n_groups * width * LANES, dtype=np.float32),
            np.full(self._group_room * width, np.inf, dtype=np.float32),
            np.full(self._group_room * width, -np.inf, dtype=np.float32),
            starts[: n_tiles + 1],
            order,
        )
        searching.fill(points, self._tiles)

    def search(
        self, queries: Floats, k: int, units: Longs | None = None, own: Longs | None = None
    ) -> Iterator[Neighbours]:
        """In batches, so that memory is bounded however many points tie.

        A point is no neighbour of a query whose `own` equals its `units`.
        """
        size, width = self._space.points.shape
        if units is None or own is None:
            units, own = np.zeros(size, dtype=np.int64), np.ones(len(queries), dtype=np.int64)
        scratch = Scratch(
            np.empty(width, dtype=np.float32),
            self._space.caps.astype(np.float32),
            np.empty(self._group_room, dtype=np.float32),
            np.empty(LANES, dtype=np.float32),
            np.empty(min(k, size)),
        )
        done, room = 0, size + NEIGHBOURS_AT_ONCE
        while done < len(queries):
            bounds = np.zeros(len(queries) - done + 1, dtype=np.int64)
            found = Found(np.empty(room, dtype=np.int32), np.empty(room), bounds[1:])
            count = searching.search(
                self._space, self._tiles, queries[done:], units, own[done:], scratch, found
            )
            end, span = bounds[count], slice(done, done + count)
            yield Neighbours(span, found.points[:end], found.distances[:end], bounds[: count + 1])
            done += count
