"""Kernels that pass messages on a junction tree.

Nothing is rescaled. Every factor is at most 1, so what underflows is negligible unless the
evidence's own probability is tiny; the caller then works in logarithms instead.
"""

from typing import NamedTuple

import numpy as np

from terazi.compute.arrays import MISSING, Floats, Ints, Longs
from terazi.compute.kernels import inner, kernel, wide

TINY = 1e-250


class Layout(NamedTuple):
    """Clique c is `cells[starts[c]:starts[c + 1]]`, shaped [state of `variables[c]`, separator].

    It sends its message to the later clique `parents[c]`, if that is not -1. From `map_starts[c]`
    on, `maps` gives the place in c's separator of each of that parent's cells.
    """

    variables: Longs
    sizes: Longs
    parents: Longs
    starts: Longs
    message_starts: Longs
    map_starts: Longs
    maps: Ints
    potentials: Floats


@inner
def _collect(tree: Layout, evidence: Ints, cells: Floats, messages: Floats) -> float:
    for cell in range(len(cells)):
        cells[cell] = tree.potentials[cell]
    probability = 1.0
    for clique in range(len(tree.variables)):
        message = messages[tree.message_starts[clique] : tree.message_starts[clique + 1]]
        width, observed = len(message), wide(evidence[tree.variables[clique]])
        for place in range(width):
            message[place] = 0.0
        for state in range(tree.sizes[clique]):
            line = cells[tree.starts[clique] + state * width :]
            possible = 1.0 if observed in (MISSING, state) else 0.0
            for place in range(width):
                line[place] *= possible
                message[place] += line[place]
        parent = tree.parents[clique]
        if parent < 0:
            probability *= message[0]
            continue
        above = cells[tree.starts[parent] : tree.starts[parent + 1]]
        places = tree.maps[tree.map_starts[clique] :]
        for cell in range(len(above)):
            above[cell] *= message[np.uint32(places[cell])]
    return probability


@inner
def _distribute(tree: Layout, cells: Floats, messages: Floats, update: Floats) -> None:
    """Leaves every clique holding its variables' posterior."""
    for clique in range(len(tree.variables) - 1, -1, -1):
        message = messages[tree.message_starts[clique] : tree.message_starts[clique + 1]]
        width, parent = len(message), tree.parents[clique]
        for place in range(width):
            update[place] = 1.0 if parent < 0 else 0.0
        if parent >= 0:
            above = cells[tree.starts[parent] : tree.starts[parent + 1]]
            places = tree.maps[tree.map_starts[clique] :]
            for cell in range(len(above)):
                update[np.uint32(places[cell])] += above[cell]
        for place in range(width):
            update[place] /= max(message[place], 1e-300)
        for state in range(tree.sizes[clique]):
            line = cells[tree.starts[clique] + state * width :]
            for place in range(width):
                line[place] *= update[place]


@inner
def _marginalise(tree: Layout, cells: Floats, firsts: Longs, out: Floats) -> None:
    """Variable v's posterior goes to `out[firsts[v]:]`, unless `firsts[v]` is -1."""
    for clique in range(len(tree.variables)):
        first = firsts[tree.variables[clique]]
        if first < 0:
            continue
        width = tree.message_starts[clique + 1] - tree.message_starts[clique]
        whole = 0.0
        for state in range(tree.sizes[clique]):
            total = 0.0
            for value in cells[tree.starts[clique] + state * width :][:width]:
                total += value
            out[first + state] = total
            whole += total
        for state in range(tree.sizes[clique]):
            out[first + state] /= whole


@inner
def _calibrate(tree: Layout, evidence: Ints, scratch: Floats) -> float:
    """The evidence's probability. Unless that is tiny, `scratch` starts with the posteriors."""
    size, n_messages = len(tree.potentials), tree.message_starts[len(tree.variables)]
    cells, messages = scratch[:size], scratch[size : size + n_messages]
    probability = _collect(tree, evidence, cells, messages)
    if probability >= TINY:
        _distribute(tree, cells, messages, scratch[size + n_messages :])
    return probability


@kernel
def propagate(
    tree: Layout, evidence: Ints, weights: Floats, firsts: Longs, scratch: Floats,
    probabilities: Floats, marginals: Floats, totals: Floats,
) -> None:  # fmt: skip
    """For each line of evidence give its probability and, unless that is below TINY, its
    posteriors, from `firsts` on.

    If `totals` has room, the cliques' posteriors are added to it by `weights`.
    """
    for row in range(len(evidence)):
        probabilities[row] = _calibrate(tree, evidence[row], scratch)
        if probabilities[row] < TINY:
            continue
        for cell in range(len(totals)):
            totals[cell] += weights[row] * scratch[cell]
        _marginalise(tree, scratch, firsts, marginals[row])


def packed(tree: Layout, firsts: Longs) -> Longs:
    """The arrays that have an entry a clique, and `firsts`, as the lines of one."""
    lines = np.zeros((7, len(firsts)), dtype=np.int64)
    for line, values in zip(lines, (*tree[:6], firsts), strict=True):
        line[: len(values)] = values
    return lines


@kernel
def propagate_once(
    lines: Longs, maps: Ints, potentials: Floats, evidence: Ints, scratch: Floats
) -> float:
    """As `propagate`, for one query, whose posteriors go to the end of `scratch`.

    On a small network, passing each array and tuple costs as much as the sums: so see `packed`.
    """
    count, firsts = len(evidence), lines[6]
    tree = Layout(
        lines[0][:count], lines[1], lines[2], lines[3], lines[4], lines[5], maps, potentials
    )
    probability = _calibrate(tree, evidence, scratch)
    if probability >= TINY:
        _marginalise(tree, scratch, firsts, scratch[len(scratch) - firsts[count] :])
    return probability
