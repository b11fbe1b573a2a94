"""An exact neighbour index over points with numeric and nominal coordinates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Bools, Floats, Ints, Longs
from terazi.compute.caching import cached_property
from terazi.compute.simd import LANES, aligned
from terazi.learners.neighbors import search_kernels
from terazi.learners.neighbors.search_kernels import TIE, Found, Scratch, Space, Tiles

NEIGHBOURS_AT_ONCE = 200_000
QUERIES_AT_ONCE, POINTS_AT_ONCE = 512, 64 * LANES  # their products stay in the processor's cache
GAPS_AT_ONCE = 4 * 10**9  # about a second if no tile is skipped, so that a run can be stopped
NUMBERS_AT_ONCE = 4_000_000
LEAST_WIDTH_FOR_PRODUCTS = 32
LEAST_POINTS_FOR_PRODUCTS = 5000


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The neighbours of the queries `span`, end to end. Each query's come nearest first."""

    span: slice
    points: Ints
    distances: Floats
    bounds: Longs

    @cached_property
    def queries(self) -> Longs:
        """For each neighbour, whose it is, counting from the start of `span`."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def within(self, k: int) -> Bools:
        """Which neighbours are among their query's `k` nearest or tie with the last of those."""
        last = np.minimum(self.bounds[:-1] + k, self.bounds[1:]) - 1
        return np.asarray(self.distances <= self.distances[last[self.queries]] * (1 + TIE))


class Index:
    """Distances are sums of capped gaps, or of their squares; see `search_kernels`."""

    def __init__(self, points: Floats, caps: Floats, *, squared: bool) -> None:
        space = self._space = Space(points, caps, squared)
        wide = len(caps) >= LEAST_WIDTH_FOR_PRODUCTS and len(points) >= LEAST_POINTS_FOR_PRODUCTS
        plain = squared and np.isinf(caps).all()
        by_products = wide and plain and 1e-6 < max(points.max(), -points.min()) < 1e6
        self._searcher = _ByProducts(space) if by_products else _ByTiles(space)

    def quickest_order(self, queries: Floats) -> Ints:
        """Like queries side by side, so that each finds its tiles in the processor's cache."""
        return _arranged(queries, self._space.caps)[0]

    def search(
        self, queries: Floats, k: int, units: Longs | None = None, own: Longs | None = None
    ) -> Iterator[Neighbours]:
        """In batches, so that memory is bounded however many points tie.

        A point is no neighbour of a query whose `own` equals its `units`.
        """
        size = len(self._space.points)
        if units is None or own is None:
            units = np.empty(0, dtype=np.int64)
            own = np.ones(len(queries), dtype=np.int64)
        done, capacity, best = 0, size + NEIGHBOURS_AT_ONCE, np.empty(min(k, size))
        while done < len(queries):
            bounds = np.zeros(len(queries) - done + 1, dtype=np.int64)
            found = Found(np.empty(capacity, dtype=np.int32), np.empty(capacity), bounds[1:])
            count = self._searcher.search(queries[done:], units, own[done:], best, found)
            end, span = bounds[count], slice(done, done + count)
            yield Neighbours(span, found.points[:end], found.distances[:end], bounds[: count + 1])
            done += count


def _arranged(points: Floats, caps: Floats) -> tuple[Ints, Longs]:
    """The points' numbers in k-d order; and where each tile starts, and the last ends."""
    order = np.arange(len(points), dtype=np.int32)
    starts = np.empty(len(points) + 2, dtype=np.int64)  # even no points make a tile
    n_tiles = search_kernels.arrange(points, caps, order, np.empty_like(starts), starts)
    return order, starts[: n_tiles + 1]


class _ByTiles:
    def __init__(self, space: Space) -> None:
        self._space, width = space, len(space.caps)
        order, starts = _arranged(space.points, space.caps)
        n_tiles = len(starts) - 1
        n_groups = -(-n_tiles // LANES)
        self._group_room = -(-n_groups // LANES) * LANES
        self._tiles = Tiles(
            aligned(n_tiles * width * LANES),
            aligned(n_groups * width * LANES),
            aligned(n_groups * width * LANES),
            np.full(self._group_room * width, np.inf, dtype=np.float32),
            np.full(self._group_room * width, -np.inf, dtype=np.float32),
            starts,
            order,
        )
        search_kernels.fill(space.points, self._tiles)
        farthest = np.maximum(self._tiles.group_high, -self._tiles.group_low)
        by_axis = farthest.reshape(self._group_room // LANES, width, LANES)
        self._reach = float(by_axis[:, space.caps > 1].max(initial=0))

    def search(self, queries: Floats, units: Longs, own: Longs, best: Floats, found: Found) -> int:
        queries = queries[: max(1, GAPS_AT_ONCE // max(self._space.points.size, 1))]
        caps = self._space.caps.astype(np.float32)
        bounds = np.empty(self._group_room, np.float32)
        tile_bounds, rough = aligned(2, LANES)
        scratch = Scratch(np.empty_like(caps), caps, bounds, tile_bounds, rough, best)
        return search_kernels.search(
            self._space, self._tiles, self._reach, queries, units, own, scratch, found
        )


class _ByProducts:
    """Sifts by |p|² - 2·q·p, which BLAS finds for many queries at once."""

    def __init__(self, space: Space) -> None:
        self._space, self._centre = space, space.points.mean(axis=0)
        centred = space.points - self._centre
        squares = np.einsum("pc,pc->p", centred, centred)
        self._radius = float(np.sqrt(squares.max()))
        self._points = np.zeros(
            (-(-len(centred) // LANES) * LANES, len(space.caps) + 1), np.float32
        )
        self._points[: len(centred), :-1], self._points[: len(centred), -1] = -2 * centred, squares

    def search(self, queries: Floats, units: Longs, own: Longs, best: Floats, found: Found) -> int:
        n_blocks = len(self._points) // LANES
        units = units if len(units) else np.zeros(len(self._space.points), dtype=np.int64)
        capacity = max(1, NUMBERS_AT_ONCE // (n_blocks + len(best)))
        queries = queries[: min(QUERIES_AT_ONCE, capacity)]
        centred = queries - self._centre
        lengths = np.linalg.norm(centred, axis=1)
        rounding = 1.2e-7 * (centred.shape[1] + 8) * (lengths + self._radius) ** 2
        slacks = np.where(lengths < 1e12, 2 * rounding, np.inf)  # either of two may be off
        singles = np.c_[centred.clip(-1e12, 1e12), np.ones(len(centred))].astype(np.float32)
        lowest = np.full((len(queries), len(best)), np.inf)
        marks = np.zeros((len(queries), n_blocks), dtype=np.int64)
        for first in range(0, len(self._points), POINTS_AT_ONCE):
            products = singles @ self._points[first : first + POINTS_AT_ONCE].T
            search_kernels.mark_near(products, first, slacks, units, own, lowest, marks)
        return search_kernels.search_marked(self._space, marks, queries, best, found)
