"""A probability as it is found on paper: a sum, over the hidden variables, of products."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from terazi.bayesnet.graph import Parents, parents_first
from terazi.bayesnet.variables import Variables
from terazi.compute.arrays import MISSING, Floats, Ints


@dataclass(frozen=True, eq=False)
class Factor:
    """P(own | parents), as a table [each parent's state..., each own variable's state...]."""

    own: Sequence[int]
    parents: Sequence[int]
    table: Floats

    def entry(self, states: Ints) -> float:
        return float(self.table[*(states[each] for each in (*self.parents, *self.own))])


@dataclass(frozen=True, eq=False)
class Term:
    """Each factor's entry where the variables have these `states`."""

    states: Ints
    entries: list[float]

    @property
    def log(self) -> float:
        return math.fsum(map(math.log, self.entries)) if all(self.entries) else -math.inf


@dataclass(frozen=True, eq=False)
class Sum:
    """The probability of the `known` states. `sizes` are those of the `hidden` variables."""

    known: Ints
    factors: list[Factor]
    hidden: list[int]
    sizes: list[int]

    @property
    def n_terms(self) -> int:
        return math.prod(self.sizes)

    @property
    def n_numbers(self) -> int:
        return self.n_terms * len(self.factors)

    def terms(self, count: int) -> list[Term]:
        """The first `count`, with the last hidden variable changing fastest."""
        terms = []
        for hidden_states in islice(product(*map(range, self.sizes)), count):
            states = self.known.copy()
            states[self.hidden] = hidden_states
            terms.append(Term(states, [factor.entry(states) for factor in self.factors]))
        return terms


@dataclass(frozen=True, eq=False)
class Factorisation:
    """A joint distribution as a product of `factors`, parents first.

    `log_probability` is the inference that answers queries, and so gives every sum's total.
    """

    variables: Variables
    factors: list[Factor]
    log_probability: Callable[[Ints], float]

    @classmethod
    def by_chain_rule(
        cls,
        variables: Variables,
        parents: Parents,
        tables: Sequence[Floats],
        log_probability: Callable[[Ints], float],
    ) -> "Factorisation":
        order = parents_first(parents, variables.names)
        factors = [Factor([each], parents[each], tables[each]) for each in order]
        return cls(variables, factors, log_probability)

    def sum_for(self, known: Ints) -> Sum:
        """Without the factors that sum to 1: those of variables with no known descendant."""
        needed, kept = set(np.flatnonzero(known != MISSING).tolist()), []
        for factor in reversed(self.factors):
            if needed.intersection(factor.own):
                needed.update(factor.parents)
                kept.append(factor)
        kept.reverse()
        hidden = [each for factor in kept for each in factor.own if known[each] == MISSING]
        return Sum(known, kept, hidden, [len(self.variables.states[each]) for each in hidden])
