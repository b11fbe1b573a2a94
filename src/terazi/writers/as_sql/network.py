"""A Bayesian network, by variable elimination.

Any new row may have a blank or an unseen level, even if no training row had. So for each class the
columns are eliminated in turn: a known one picks its term, and a blank one adds them all.
"""

import math
from typing import NamedTuple

import numpy as np

from terazi.bayesnet.elimination import cliques
from terazi.compute.arrays import Array
from terazi.learners.bayes.networks import NetworkModel
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.writers.as_sql._columns import Columns
from terazi.writers.as_sql._lookups import by_code
from terazi.writers.as_sql._maths import softmax
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import Operand, Value, call, plus, times, total

MOST_TERMS = 50_000
LEAST_PRODUCT = 1e-300
"""Not far below this a product of probabilities becomes 0, at which PostgreSQL stops."""


class Factor(NamedTuple):
    """`entries` has an axis for each of the `variables`, and holds numbers or named values.

    No entry is below `floor`, whatever the row.
    """

    variables: tuple[int, ...]
    entries: Array
    floor: float

    def at(self, states: dict[int, int]) -> Operand:
        entry: Operand = self.entries[tuple(states[each] for each in self.variables)]
        return entry


def probabilities(model: NetworkModel, columns: Columns) -> list[Value]:
    *sizes, n_classes = (table.shape[-1] for table in model.tables)
    sizes.append(1)  # within one class's score, the class is a variable of one state
    turns = cliques(model.parents, sizes)
    if n_classes * sum(math.prod(sizes[each] for each in turn) for turn in turns) > MOST_TERMS:
        raise _refusal()
    order = [turn[0] for turn in turns]
    scores = [
        _log_joint(_factors(model, label), order, columns)
        if model.tables[-1][..., label].any()
        else None
        for label in range(n_classes)
    ]
    return softmax(columns.query, scores)


def _factors(model: NetworkModel, label: int) -> list[Factor]:
    """The network's tables for one class, without the variables that have a single state."""
    factors = []
    for variable, (parents, table) in enumerate(zip(model.parents, model.tables, strict=True)):
        family = [*parents, variable]
        if (class_variable := len(model.tables) - 1) in family:
            table = table.take([label], axis=family.index(class_variable))
        varying = tuple(each for each, size in zip(family, table.shape, strict=True) if size > 1)
        factors.append(Factor(varying, table.squeeze(), float(table.min())))
    return factors


def _log_joint(factors: list[Factor], order: list[int], columns: Columns) -> Value:
    for variable in order:
        if joined := [each for each in factors if variable in each.variables]:
            factors = [each for each in factors if variable not in each.variables]
            factors.append(_eliminated(columns.query, joined, variable, columns.codes[variable]))
    return plus(*(call("LN", each.at({})) for each in factors))


def _eliminated(query: Query, factors: list[Factor], variable: int, code: Value) -> Factor:
    if (floor := math.prod(each.floor for each in factors)) < LEAST_PRODUCT:
        raise _refusal()
    sizes = {
        name: size
        for each in factors
        for name, size in zip(each.variables, each.entries.shape, strict=True)
    }
    n_states = sizes.pop(variable)
    entries = np.empty(tuple(sizes.values()), dtype=object)
    for place in np.ndindex(entries.shape):
        others = dict(zip(sizes, place, strict=True))
        terms = [_product(factors, others | {variable: state}) for state in range(n_states)]
        numbers = [each for each in terms if isinstance(each, float)]
        summed = math.fsum(numbers) if len(numbers) == n_states else total(terms)
        entries[place] = query.named(by_code(code, terms, summed))
    return Factor(tuple(sizes), entries, floor)


def _product(factors: list[Factor], states: dict[int, int]) -> Operand:
    entries = [factor.at(states) for factor in factors]
    constant = math.prod(each for each in entries if isinstance(each, float))
    values = [each for each in entries if not isinstance(each, float)]
    return times(constant, *values) if values else constant


def _refusal() -> InputError:
    return InputError(
        gettext(
            "This network is too large for a query, which would have to sum out any blanks."
            " Train nb or additive, which can be exported."
        )
    )
