"""Kernels for exact neighbour search.

A distance is the sum over coordinates of min(|difference| or difference², cap). A nominal
coordinate holds whole-number codes and has the cap 1, so it adds 1 for a mismatch.

Nearby points share a tile of up to LANES points, and LANES tiles make a group. A query skips the
groups and tiles whose bounding boxes are too far, and searches the rest in float32. All that
rounding leaves in doubt is measured in float64, so the answer is that of a plain float64 search.
"""

import math
from typing import NamedTuple

from terazi.compute.arrays import Floats, Ints, Longs, Singles
from terazi.compute.kernels import inner, kernel, wide
from terazi.compute.simd import LANES, at_most, greatest, least, load, lowest_bit, splat, store

TIE = 1e-9
SAMPLE = 16
LARGEST_SINGLE = 1e15


class Tiles(NamedTuple):
    """Flat float32 arrays, each laid out [block of LANES, coordinate, lane]."""

    points: Singles
    low: Singles
    high: Singles
    group_low: Singles
    group_high: Singles
    starts: Longs
    order: Ints


class Space(NamedTuple):
    points: Floats
    caps: Floats
    squared: bool


class Found(NamedTuple):
    """Query q's neighbours are `points[ends[q - 1]:ends[q]]`, nearest first."""

    points: Ints
    distances: Floats
    ends: Longs


class Scratch(NamedTuple):
    query: Singles
    caps: Singles
    group_bounds: Singles
    tile_bounds: Singles
    rough: Singles
    best: Floats


@inner
def _widest(points: Floats, caps: Floats, members: Ints) -> tuple[int, float]:
    """The coordinate in which a sample of the members differs most, and its mean there."""
    step = len(members) // (2 * SAMPLE)
    chosen, widest, middle = 0, -1.0, 0.0
    for axis in range(len(caps)):
        spread = total = 0.0
        for pair in range(SAMPLE):
            first = points[members[pair * step], axis]
            second = points[members[(pair + SAMPLE) * step], axis]
            spread += min((first - second) ** 2, caps[axis])
            total += first + second
        if spread > widest:
            chosen, widest, middle = axis, spread, total / (2 * SAMPLE)
    return chosen, middle


@kernel
def arrange(points: Floats, caps: Floats, order: Ints, ends: Longs, starts: Longs) -> int:
    """Put `order` in k-d order and cut it into tiles at `starts`; give the number of tiles."""
    start, waiting, tiles = 0, 1, 0
    ends[0] = len(order)
    while waiting:
        end = ends[waiting - 1]
        if end - start <= LANES:
            if not tiles or end - starts[tiles - 1] > LANES:
                starts[tiles] = start
                tiles += 1
            start, waiting = end, waiting - 1
            continue
        members = order[start:end]
        axis, middle = _widest(points, caps, members)
        low = 0
        for index in range(len(members)):
            member = members[index]
            members[index], members[low] = members[low], member
            low += int(axis < len(caps) and points[member, axis] <= middle)
        ends[waiting] = start + (low if 0 < low < len(members) else len(members) // 2)
        waiting += 1
    starts[tiles] = len(order)
    return tiles


@inner
def _single(value: float) -> float:
    """Clipped, so that no distance overflows. Where that happens, every point is measured."""
    return min(max(value, -LARGEST_SINGLE), LARGEST_SINGLE)


@kernel
def fill(points: Floats, tiles: Tiles) -> None:
    """Copy the points into their tiles and shrink the boxes, which start inside out."""
    width = points.shape[1]
    for tile in range(len(tiles.starts) - 1):
        group, members = tile // LANES, tiles.order[tiles.starts[tile] : tiles.starts[tile + 1]]
        for axis in range(width):
            low, high = math.inf, -math.inf
            for lane in range(len(members)):
                value = _single(points[members[lane], axis])
                tiles.points[(tile * width + axis) * LANES + lane] = value
                low, high = min(low, value), max(high, value)
            place = (group * width + axis) * LANES + tile % LANES
            tiles.low[place], tiles.high[place] = low, high
            place = (group // LANES * width + axis) * LANES + group % LANES
            tiles.group_low[place] = min(tiles.group_low[place], low)
            tiles.group_high[place] = max(tiles.group_high[place], high)


@inner
def _to_boxes(
    low: Singles, high: Singles, block: int, query: Singles, caps: Singles, squared: bool,
    out: Singles, at: int,
) -> None:  # fmt: skip
    """The least distance from the query to each of LANES boxes."""
    total = zero = splat(0)
    for axis in range(len(query)):
        place, value = (block * len(query) + axis) * LANES, splat(query[axis])
        gap = greatest(greatest(load(low, place) - value, value - load(high, place)), zero)
        total = total + least(gap * gap if squared else gap, splat(caps[axis]))
    store(out, at, total)


@inner
def _sift(
    points: Singles, tile: int, query: Singles, caps: Singles, squared: bool, limit: float,
    out: Singles,
) -> int:  # fmt: skip
    """A bit for each of the tile's points that may be within `limit`; `out` gets the distances."""
    total = zero = splat(0)
    for axis in range(len(query)):
        gap = load(points, (tile * len(query) + axis) * LANES) - splat(query[axis])
        total = total + least(
            gap * gap if squared else greatest(gap, zero - gap), splat(caps[axis])
        )
    store(out, 0, total)
    return at_most(total, splat(limit))


@inner
def _nearest_box(bounds: Singles, count: int) -> int:
    nearest = 0
    for box in range(1, count):
        if bounds[box] < bounds[nearest]:
            nearest = box
    return nearest


@inner
def _rank(distance: float, best: Floats) -> None:
    """Keep `best` the least distances so far, in order."""
    place = len(best) - 1
    if distance < best[place]:
        while place and best[place - 1] > distance:
            best[place] = best[place - 1]
            place -= 1
        best[place] = distance


@inner
def _offer(point: int, query: Floats, space: Space, best: Floats, found: Found, end: int) -> int:
    """Measure a point and list it if it is among the best so far; give the list's new end."""
    distance = 0.0
    for axis in range(len(query)):
        gap = abs(space.points[point, axis] - query[axis])
        distance += min(gap * gap if space.squared else gap, space.caps[axis])
    if distance > best[len(best) - 1] * (1 + TIE):
        return end
    found.points[end], found.distances[end] = point, distance
    _rank(distance, best)
    return end + 1


@inner
def _sieve_limit(distance: float, slack: float, squared: bool) -> float:
    """`distance` widened by all that rounding to float32 can take from it and add to another."""
    return 1.0002 * ((math.sqrt(distance) + 2 * slack) ** 2 if squared else distance + 2 * slack)


@inner
def _measure(
    query: Floats, space: Space, best: Floats, found: Found, start: int, end: int, limit: float
) -> int:
    """Of the listed points, keep those roughly within `limit`, exactly measured; give the end."""
    for place in range(len(best)):
        best[place] = math.inf
    kept = start
    for entry in range(start, end):
        if found.distances[entry] <= limit:
            kept = _offer(wide(found.points[entry]), query, space, best, found, kept)
    return kept


@inner
def _finish(found: Found, start: int, end: int, farthest: float) -> int:
    """Drop the listed points that later ones displaced and sort the rest; give the new end."""
    kept = start
    for entry in range(start, end):
        point, distance = found.points[entry], found.distances[entry]
        if distance <= farthest * (1 + TIE):
            place = kept
            while place > start and found.distances[place - 1] > distance * (1 + TIE):
                found.points[place] = found.points[place - 1]
                found.distances[place] = found.distances[place - 1]
                place -= 1
            found.points[place], found.distances[place] = point, distance
            kept += 1
    return kept


@kernel
def search(
    space: Space, tiles: Tiles, points_reach: float, queries: Floats, units: Longs, own: Longs,
    scratch: Scratch, found: Found,
) -> int:  # fmt: skip
    """Each query's len(scratch.best) nearest points and all that tie with the last of them.

    Points whose `units`, if any, equal the query's `own` are passed over. Gives the number of
    queries answered before `found` was too full to be sure of room for another.
    """
    single, caps, best, squared = scratch.query, scratch.caps, scratch.best, space.squared
    group_bounds, tile_bounds, rough = scratch.group_bounds, scratch.tile_bounds, scratch.rough
    n_tiles = len(tiles.starts) - 1
    n_groups = (n_tiles + LANES - 1) // LANES
    end = 0
    for index in range(len(queries)):
        if end + len(space.points) > len(found.points):
            return index
        query, start, limit, reach = queries[index], end, math.inf, points_reach
        for axis in range(len(query)):
            single[axis] = _single(query[axis])
            reach = max(reach, abs(query[axis]) if space.caps[axis] > 1 else 0.0)
        slack = 2.4e-7 * len(query) * reach + 1e-18 if reach < LARGEST_SINGLE / 2 else math.inf
        for place in range(len(best)):
            best[place] = math.inf
        for block in range((n_groups + LANES - 1) // LANES):
            at = block * LANES
            _to_boxes(
                tiles.group_low, tiles.group_high, block, single, caps, squared, group_bounds, at
            )
        first_group = _nearest_box(group_bounds, n_groups)
        for turn in range(n_groups):
            group = first_group + turn - (n_groups if first_group + turn >= n_groups else 0)
            if group_bounds[group] > limit:
                continue
            _to_boxes(tiles.low, tiles.high, group, single, caps, squared, tile_bounds, wide(0))
            count = min(LANES, n_tiles - group * LANES)
            pending = (1 << count) - 1
            lane = _nearest_box(tile_bounds, count) if turn == 0 else -1
            while pending := pending & at_most(load(tile_bounds, 0), splat(limit)):
                lane = lowest_bit(pending) if lane < 0 else lane
                pending ^= 1 << lane
                tile, lane = group * LANES + lane, -1
                near = _sift(tiles.points, tile, single, caps, squared, limit, rough)
                near &= (1 << tiles.starts[tile + 1] - tiles.starts[tile]) - 1
                if not near:
                    continue
                while near:
                    place = lowest_bit(near)
                    near &= near - 1
                    point = tiles.order[tiles.starts[tile] + place]
                    if not len(units) or units[point] != own[index]:
                        found.points[end], found.distances[end] = point, rough[place]
                        _rank(found.distances[end], best)
                        end += 1
                limit = _sieve_limit(best[len(best) - 1], slack, squared)
        end = _measure(query, space, best, found, start, end, limit)
        end = found.ends[index] = _finish(found, start, end, best[len(best) - 1])
    return len(queries)


@kernel
def mark_near(
    products: Singles, first: int, slacks: Floats, units: Longs, own: Longs, lowest: Floats,
    marks: Longs,
) -> None:  # fmt: skip
    """For many coordinates, where boxes rule out too little to be worth it.

    `products[q]` are query q's distances to the points from `first` on, less a constant and
    roughly. Those within `slacks[q]` of the `lowest[q]` so far get a bit in `marks[q]`.
    """
    for index in range(len(products)):
        line, best = products[index], lowest[index]
        limit = best[len(best) - 1] + slacks[index]
        for block in range(0, len(line), LANES):
            near = at_most(load(line, block), splat(limit))
            while near:
                lane = lowest_bit(near)
                near &= near - 1
                point = first + block + lane
                if point < len(units) and units[point] != own[index]:
                    marks[index, point // LANES] |= 1 << lane
                    _rank(float(line[block + lane]), best)
                    limit = best[len(best) - 1] + slacks[index]


@kernel
def search_marked(space: Space, marks: Longs, queries: Floats, best: Floats, found: Found) -> int:
    """As `search`, among the points that `mark_near` let through."""
    end = 0
    for index in range(len(queries)):
        if end + len(space.points) > len(found.points):
            return index
        start = end
        for place in range(len(best)):
            best[place] = math.inf
        for block in range(marks.shape[1]):
            near = wide(marks[index, block])
            while near:
                point = block * LANES + lowest_bit(near)
                near &= near - 1
                end = _offer(point, queries[index], space, best, found, end)
        end = found.ends[index] = _finish(found, start, end, best[len(best) - 1])
    return len(queries)
