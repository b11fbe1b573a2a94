"""Kernels over sets of rows, each held as bits in a line of 64-bit words."""

from typing import NamedTuple

from terazi.compute.arrays import Bools, Floats, Ints, Longs
from terazi.compute.kernels import inner, kernel
from terazi.compute.simd import lowest_bit
from terazi.learners.tree.error_based_pruning import upper_limit


class Sample(NamedTuple):
    """`z` is the normal deviate of the confidence at which error rates are made pessimistic."""

    labels: Ints
    weights: Floats
    z: float


@inner
def _error_limit(first: Longs, second: Longs, label: int, sample: Sample) -> tuple[float, float]:
    """Of the rows in both sets: the upper limit of their share not in `label`; their weight."""
    size = right = 0.0
    for word in range(len(first)):
        bits = int(first[word] & second[word])
        while bits:
            row = 64 * word + lowest_bit(bits)
            bits &= bits - 1 if bits != -(1 << 63) else 0
            size += sample.weights[row]
            right += sample.weights[row] * (sample.labels[row] == label)
    if right == 0:
        return 1.0, size
    return upper_limit(min((size - right + 0.5) / size, 1.0), size, sample.z), size


@inner
def _meet(sets: Longs, members: Longs, kept: Bools, skipped: int, out: Longs) -> None:
    """The rows in all the kept members' sets but the `skipped` one's. Set 0 is every row."""
    for word in range(len(out)):
        out[word] = sets[0, word]
    for place in range(len(members)):
        if kept[place] and place != skipped:
            line = sets[members[place]]
            for word in range(len(out)):
                out[word] &= line[word]


@kernel
def generalise(
    sets: Longs,
    members: Longs,
    starts: Longs,
    labels: Longs,
    sample: Sample,
    kept: Bools,
    covers: Longs,
    limits: Floats,
) -> None:
    """Drop each rule's conditions, least useful first, while its error limit does not rise.

    Rule r's conditions are the `sets` numbered `members[starts[r]:starts[r + 1]]`. `limits[r]`
    takes its limit before and after.
    """
    for rule in range(len(labels)):
        own = members[starts[rule] : starts[rule + 1]]
        its_kept = kept[starts[rule] : starts[rule + 1]]
        cover, none = covers[rule], len(own)
        _meet(sets, own, its_kept, none, cover)
        limit, _ = _error_limit(cover, cover, labels[rule], sample)
        limits[rule, 0] = limit
        for _ in range(len(own) - 1):
            dropped = none
            for place in range(len(own)):
                if its_kept[place]:
                    _meet(sets, own, its_kept, place, cover)
                    without, _ = _error_limit(cover, cover, labels[rule], sample)
                    if without <= limit:
                        dropped, limit = place, without
            if dropped == none:
                break
            its_kept[dropped] = False
        limits[rule, 1] = limit
        _meet(sets, own, its_kept, none, cover)


@kernel
def put_in_order(
    covers: Longs,
    labels: Longs,
    sample: Sample,
    least: float,
    left: Longs,
    limits: Floats,
    order: Longs,
) -> int:
    """Take the surest rule on the rows `left`, again and again; give the number taken.

    `limits` start at 0. A rule is judged afresh only when its old limit would win.
    """
    count = 0
    while True:
        best = 0
        for rule in range(len(labels)):
            if limits[rule] < limits[best]:
                best = rule
        if limits[best] >= 1:
            return count
        limit, size = _error_limit(covers[best], left, labels[best], sample)
        if size < least or limit > limits[best]:
            limits[best] = 1.0 if size < least else limit
            continue
        order[count], limits[best] = best, 1.0
        count += 1
        for word in range(len(left)):
            left[word] &= ~covers[best, word]
