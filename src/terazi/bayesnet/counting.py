"""Learning a network's tables from coded rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from terazi.bayesnet.graph import Parents
from terazi.bayesnet.tables import MOST_TABLE_CELLS
from terazi.compute.arrays import MISSING, Floats, Ints, shares, totals
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext

MOST_EM_ROUNDS = 200


@dataclass(frozen=True, eq=False)
class Observations:
    """`codes` is [variable, row], with MISSING for a blank."""

    codes: Ints
    sizes: Sequence[int]
    weights: Floats

    @cached_property
    def has_blanks(self) -> list[bool]:
        return [bool((column == MISSING).any()) for column in self.codes]

    def counts(self, variables: Sequence[int]) -> Floats:
        """The weight of each combination of states, over the rows in which all are known."""
        shape = [self.sizes[variable] for variable in variables]
        if math.prod(shape) > MOST_TABLE_CELLS:
            message = gettext(
                "A table would be over the limit of {limit:,} cells. Allow fewer"
                " parents, or leave out columns with very many levels."
            )
            raise InputError(message.format(limit=MOST_TABLE_CELLS))
        cells, weights = self.codes[variables[0]].astype(np.int64), self.weights
        for variable in variables[1:]:
            cells = cells * self.sizes[variable] + self.codes[variable]
        for variable in variables:
            if self.has_blanks[variable]:
                known = self.codes[variable] != MISSING
                cells, weights = cells * known, weights * known
        return totals(cells, weights, math.prod(shape)).reshape(shape)

    def tables(self, parents: Parents, smoothing: float) -> list[Floats]:
        return [
            shares(self.counts([*own_parents, v]) + smoothing)
            for v, own_parents in enumerate(parents)
        ]


def expectation_maximisation(
    data: Observations, parents: Parents, smoothing: float, start: Sequence[Floats]
) -> list[Floats]:
    """Share each blank among its states by the tables so far, recount, and repeat."""
    from terazi.bayesnet.junction import JunctionTree  # imports Numba

    incomplete = (data.codes == MISSING).any(axis=0)
    complete = Observations(data.codes[:, ~incomplete], data.sizes, data.weights[~incomplete])
    observed = [
        complete.counts([*own_parents, variable]) + smoothing
        for variable, own_parents in enumerate(parents)
    ]
    evidence, place = np.unique(data.codes[:, incomplete].T, axis=0, return_inverse=True)
    evidence = np.ascontiguousarray(evidence)
    weights = totals(place, data.weights[incomplete])
    # A start without zeros, so that no row is impossible.
    tables = [shares(table + 1e-6) for table in start]
    tree, previous_likelihood = JunctionTree(parents, tables), -math.inf
    for _ in range(MOST_EM_ROUNDS):
        likelihood, expected = tree.expected_counts(evidence, weights)
        likelihood += sum(
            (each * np.log(np.maximum(table, 1e-300))).sum()
            for each, table in zip(observed, tables, strict=True)
        )
        tables = [
            shares(counted + imputed.reshape(counted.shape))
            for counted, imputed in zip(observed, expected, strict=True)
        ]
        if likelihood - previous_likelihood < 1e-8 * data.weights.sum():
            break
        previous_likelihood = likelihood
        tree.set_tables(tables)
    return tables
