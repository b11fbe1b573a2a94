"""Finding a network's structure by its score.

The search is over orders of the variables, as in Andrews and others' BOSS (2023). In an order,
each variable greedily takes parents from those before it; each is moved in turn to its best place.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from scipy import special

from terazi.bayesnet.counting import Observations
from terazi.bayesnet.graph import Parents
from terazi.compute.arrays import Floats

Criterion = Literal["bic", "bdeu"]
Family = frozenset[int]
MOST_FAMILY_CELLS = 10**6
GAIN = 1e-7
BDEU_ROWS = 1.0


def _bic(counts: Floats) -> float:
    row_totals = counts.sum(axis=1)
    fit = special.xlogy(counts, counts).sum() - special.xlogy(row_totals, row_totals).sum()
    return float(fit - math.log(max(row_totals.sum(), 2)) / 2 * len(counts) * (counts.shape[1] - 1))


def _bdeu(counts: Floats) -> float:
    cell, row = BDEU_ROWS / counts.size, BDEU_ROWS / len(counts)
    cells = special.gammaln(counts + cell) - math.lgamma(cell)
    return float(cells.sum() - (special.gammaln(counts.sum(axis=1) + row) - math.lgamma(row)).sum())


@dataclass(eq=False)
class Search:
    """`required[v]` are parents that v must have, and `forbidden` holds (parent, child) pairs."""

    data: Observations
    criterion: Criterion
    max_parents: int
    required: Parents
    forbidden: Collection[tuple[int, int]] = ()
    _scores: dict[tuple[int, Family], float] = field(default_factory=dict)
    _additions: dict[tuple[int, Family], list[int]] = field(default_factory=dict)

    def best_parents(self, order: list[int]) -> list[list[int]]:
        """From a starting order in which required parents come first."""
        improved = True
        while improved:
            improved = False
            for variable in list(order):
                improved |= self._move(variable, order)
        parents = {v: self._family(v, set(order[:place]))[1] for place, v in enumerate(order)}
        return [sorted(parents[variable]) for variable in range(len(order))]

    def _move(self, variable: int, order: list[int]) -> bool:
        others, before = [each for each in order if each != variable], set[int]()
        first = max((others.index(each) + 1 for each in self.required[variable]), default=0)
        totals, passed = {}, 0.0
        for place, other in enumerate([*others, None]):
            if place >= first:
                totals[place] = passed + self._family(variable, before)[0]
            if other is None or variable in self.required[other]:
                break
            if place >= first:
                passed += (
                    self._family(other, before)[0] - self._family(other, before | {variable})[0]
                )
            before.add(other)
        best = max(totals, key=totals.__getitem__)
        if totals[best] <= totals[order.index(variable)] + GAIN:
            return False
        order[:] = [*others[:best], variable, *others[best:]]
        return True

    def _family(self, variable: int, allowed: set[int]) -> tuple[float, Family]:
        """Add the best allowed parent while that helps, then drop any that no longer does."""
        parents = required = frozenset(self.required[variable])
        while (
            new := next((v for v in self._helpful(variable, parents) if v in allowed), None)
        ) is not None:
            parents |= {new}
        for parent in sorted(parents - required):
            if self._score(variable, parents - {parent}) > self._score(variable, parents):
                parents -= {parent}
        return self._score(variable, parents), parents

    def _helpful(self, variable: int, parents: Family) -> list[int]:
        """The parents whose addition would raise the score, best first."""
        if (variable, parents) not in self._additions:
            candidates = set(range(len(self.required) if len(parents) < self.max_parents else 0))
            scores = {
                other: self._score(variable, parents | {other})
                for other in sorted(candidates - parents - {variable})
                if (other, variable) not in self.forbidden
            }
            better = [
                other for other in scores if scores[other] > self._score(variable, parents) + GAIN
            ]
            self._additions[variable, parents] = sorted(better, key=lambda v: -round(scores[v], 7))
        return self._additions[variable, parents]

    def _score(self, variable: int, parents: Family) -> float:
        """The gain over having no parents, on the same rows: so blanks favour no family."""
        if (variable, parents) not in self._scores:
            family, gain = [*sorted(parents), variable], -1e300
            if math.prod(self.data.sizes[each] for each in family) <= MOST_FAMILY_CELLS:
                counts = self.data.counts(family).reshape(-1, self.data.sizes[variable])
                score = _bic if self.criterion == "bic" else _bdeu
                gain = score(counts) - score(counts.sum(axis=0, keepdims=True))
            self._scores[variable, parents] = gain
        return self._scores[variable, parents]
