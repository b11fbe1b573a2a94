"""Kernels that find the best split of one column."""

import math

import numpy as np

from terazi.compute.arrays import Floats, Longs
from terazi.compute.kernels import inner, wide
from terazi.learners.tree.impurity import impurity, term, x_log_x
from terazi.learners.tree.workspace import (
    BLANK_RANK,
    GRAIN,
    LABEL_MASK,
    RANK_SHIFT,
    ROW_BITS,
    ROW_MASK,
    SLACK,
    Work,
)

LEAST_BLOCK = 12


@inner
def _known(width: int, measure: int, work: Work) -> tuple[float, float]:
    """The weight and the summed terms of the node's rows that are not blank."""
    weight = terms = 0.0
    for label in range(width):
        weight += work.known[label]
        terms += term(work.known[label], measure, work.x_log_x)
    return weight, terms


@inner
def _apart(low: int, high: int, values: Floats, crowding: int) -> bool:
    return not crowding or high - low > crowding or values[high] - values[low] > GRAIN


@inner
def best_cut(
    levels: Longs,
    count: int,
    width: int,
    least: float,
    measure: int,
    values: Floats,
    crowding: int,
    work: Work,
) -> tuple[float, int, float, int]:
    """Of the cuts between `levels`: the best's gain, place and left weight, and their number."""
    histogram, known, left, table = work.histogram, work.known, work.left, work.x_log_x
    weight, terms = _known(width, measure, work)
    for label in range(width):
        left[label] = 0.0
    best, best_index, best_left, cuts, left_weight = math.inf, -1, 0.0, 0, 0.0
    for index in range(count - 1):
        base = levels[index] * width
        for label in range(width):
            left[label] += histogram[base + label]
            left_weight += histogram[base + label]
        if left_weight < least or weight - left_weight < least:
            continue
        cuts += _apart(levels[index] - 1, levels[index + 1] - 1, values, crowding)
        left_terms = right_terms = 0.0
        for label in range(width):
            left_terms += term(left[label], measure, table)
            right_terms += term(known[label] - left[label], measure, table)
        after = impurity(left_weight, left_terms, measure, table)
        after += impurity(weight - left_weight, right_terms, measure, table)
        if after < best - SLACK * weight:
            best, best_index, best_left = after, index, left_weight
    return impurity(weight, terms, measure, table) - best, best_index, best_left, cuts


@inner
def _entry(key: int, weighted: bool, work: Work) -> tuple[int, float]:
    """A key's class, as the node numbers it, and its weight."""
    label = work.local_of[np.uint32(key >> ROW_BITS & LABEL_MASK)]
    return label, work.weight_of[np.uint32(key & ROW_MASK)] if weighted else 1.0


@inner
def _after_two(size: float, second: float, weight: float, measure: int, work: Work) -> float:
    """The impurity after a cut with `size` on its left, `second` of which is of class 1."""
    first, known, table = size - second, work.known, work.x_log_x
    left = term(first, measure, table) + term(second, measure, table)
    right = term(known[0] - first, measure, table) + term(known[1] - second, measure, table)
    return impurity(size, left, measure, table) + impurity(weight - size, right, measure, table)


@inner
def _best_sorted_cut_of_two(
    keys: Longs, least: float, measure: int, weighted: bool, values: Floats, crowding: int,
    work: Work,
) -> tuple[float, int, float, int]:  # fmt: skip
    """As `best_cut`, over sorted keys of two classes without blanks.

    Over a block of keys the left side's two class weights stay within a box. Impurity is concave,
    so if no corner of the box beats the best cut so far, no cut in the block does.
    """
    weight, terms = _known(wide(2), measure, work)
    best, best_index, best_left, cuts = math.inf, -1, 0.0, 0
    size = second = 0.0
    step = max(LEAST_BLOCK, int(math.sqrt(len(keys)) / 2))
    for start in range(0, len(keys) - 1, step):
        block = keys[start : start + step + 1]
        if size >= least and len(block) > step:
            more = more_second = 0.0
            gaps = 0
            for index in range(step):
                label, moved = _entry(block[index], weighted, work)
                more, more_second = more + moved, more_second + moved * label
                low, high = block[index] >> RANK_SHIFT, block[index + 1] >> RANK_SHIFT
                gaps += (low != high) & _apart(low, high, values, crowding)
            corners = 4 if weight - size - more >= least else -1
            while corners > 0:
                added_second = more_second * (corners & 1)
                added = added_second + (more - more_second) * (corners >> 1 & 1)
                if _after_two(size + added, second + added_second, weight, measure, work) < best:
                    break
                corners -= 1
            if corners == 0:
                size, second, cuts = size + more, second + more_second, cuts + gaps
                continue
        for index in range(len(block) - 1):
            label, moved = _entry(block[index], weighted, work)
            size, second = size + moved, second + moved * label
            low, high = block[index] >> RANK_SHIFT, block[index + 1] >> RANK_SHIFT
            if low == high or size < least or weight - size < least:
                continue
            cuts += _apart(low, high, values, crowding)
            after = _after_two(size, second, weight, measure, work)
            if after < best - SLACK * weight:
                best, best_index, best_left = after, start + index, size
    return impurity(weight, terms, measure, work.x_log_x) - best, best_index, best_left, cuts


@inner
def best_sorted_cut(
    keys: Longs, width: int, least: float, measure: int, weighted: bool, values: Floats,
    crowding: int, work: Work,
) -> tuple[float, int, float, int]:  # fmt: skip
    """As `best_cut`, over sorted keys without blanks."""
    if width == 2:
        return _best_sorted_cut_of_two(keys, least, measure, weighted, values, crowding, work)
    known, left, terms, table = work.known, work.left, work.terms, work.x_log_x
    weight, right_terms = _known(width, measure, work)
    before = impurity(weight, right_terms, measure, table)
    for label in range(width):
        left[label] = terms[2 * label] = 0.0
        terms[2 * label + 1] = term(known[label], measure, table)
    best, best_index, best_left, cuts = math.inf, -1, 0.0, 0
    left_weight = left_terms = 0.0
    for index in range(len(keys) - 1):
        label, moved = _entry(keys[index], weighted, work)
        left_weight += moved
        left[label] += moved
        left_term = term(left[label], measure, table)
        right_term = term(known[label] - left[label], measure, table)
        left_terms += left_term - terms[2 * label]
        right_terms += right_term - terms[2 * label + 1]
        terms[2 * label], terms[2 * label + 1] = left_term, right_term
        low, high = keys[index] >> RANK_SHIFT, keys[index + 1] >> RANK_SHIFT
        if low == high or left_weight < least or weight - left_weight < least:
            continue
        cuts += _apart(low, high, values, crowding)
        after = impurity(left_weight, left_terms, measure, table)
        after += impurity(weight - left_weight, right_terms, measure, table)
        if after < best - SLACK * weight:
            best, best_index, best_left = after, index, left_weight
    return before - best, best_index, best_left, cuts


@inner
def known_keys(keys: Longs, width: int, weighted: bool, work: Work) -> int:
    """Fill `work.known`, and give the number of keys before the blanks, which sort last."""
    for label in range(width):
        work.known[label] = work.totals[label]
    count = len(keys)
    while count and keys[count - 1] >> RANK_SHIFT == BLANK_RANK:
        count -= 1
        label, weight = _entry(keys[count], weighted, work)
        work.known[label] -= weight
    return count


@inner
def many_way(count: int, width: int, least: float, measure: int, work: Work) -> tuple[float, float]:
    """The gain of one branch a level, and the branches' summed w·log(w)."""
    table = work.x_log_x
    after = sizes = 0.0
    big_enough = 0
    for index in range(count):
        base = work.levels[index] * width
        weight = terms = 0.0
        for label in range(width):
            weight += work.histogram[base + label]
            terms += term(work.histogram[base + label], measure, table)
        after += impurity(weight, terms, measure, table)
        sizes += x_log_x(weight)
        big_enough += weight >= least
    if big_enough < 2:
        return -math.inf, 0.0
    weight, terms = _known(width, measure, work)
    return impurity(weight, terms, measure, table) - after, sizes
