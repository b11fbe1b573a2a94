"""Learning a network's tables from coded rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.bayesnet.graph import Parents
from terazi.bayesnet.network import MOST_TABLE_CELLS
from terazi.compute.arrays import MISSING, Floats, Ints, shares, totals
from terazi.messages.errors import InputError

MOST_EM_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class Observations:
    """`codes` is [variable, row], with MISSING for a blank."""

    codes: Ints
    sizes: Sequence[int]
    weights: Floats

    @cached_property
    def has_blanks(self) -> list[bool]:
        return [bool((line == MISSING).any()) for line in self.codes]

    def counts(self, variables: Sequence[int]) -> Floats:
        """The weight of each combination of states, over the rows in which all are known."""
        shape = [self.sizes[variable] for variable in variables]
        if math.prod(shape) > MOST_TABLE_CELLS:
            raise InputError(
                f"A table would be over the limit of {MOST_TABLE_CELLS:,} cells. Allow fewer"
                " parents, or leave out columns with very many levels."
            )
        cells, weights = self.codes[variables[0]].astype(np.int64), self.weights
        for variable in variables[1:]:
            cells = cells * self.sizes[variable] + self.codes[variable]
        for variable in variables:
            if self.has_blanks[variable]:
                known = self.codes[variable] != MISSING
                cells, weights = cells * known, weights * known
        return totals(cells, weights, math.prod(shape)).reshape(shape)

    def tables(self, parents: Parents, smoothing: float) -> list[Floats]:
        return [shares(self.counts([*its, v]) + smoothing) for v, its in enumerate(parents)]


def expectation_maximisation(
    data: Observations, parents: Parents, smoothing: float, start: Sequence[Floats]
) -> list[Floats]:
    """Share each blank among its states by the tables so far, recount, and repeat."""
    from terazi.bayesnet.junction import JunctionTree  # imports Numba

    holed = (data.codes == MISSING).any(axis=0)
    whole = Observations(data.codes[:, ~holed], data.sizes, data.weights[~holed])
    certain = [whole.counts([*its, variable]) + smoothing for variable, its in enumerate(parents)]
    evidence, place = np.unique(data.codes[:, holed].T, axis=0, return_inverse=True)
    evidence = np.ascontiguousarray(evidence)
    weights = totals(place, data.weights[holed])
    # A start without zeros, so that no row is impossible.
    tables = [shares(table + 1e-6) for table in start]
    tree, reached = JunctionTree(parents, tables), -math.inf
    for _ in range(MOST_EM_ROUNDS):
        likelihood, expected = tree.expected_counts(evidence, weights)
        likelihood += sum(
            (each * np.log(np.maximum(table, 1e-300))).sum()
            for each, table in zip(certain, tables, strict=True)
        )
        tables = [
            shares(sure + unsure.reshape(sure.shape))
            for sure, unsure in zip(certain, expected, strict=True)
        ]
        if likelihood - reached < 1e-8 * data.weights.sum():
            break
        reached = likelihood
        tree.set_tables(tables)
    return tables
