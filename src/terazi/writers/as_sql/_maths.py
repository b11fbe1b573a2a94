"""The arithmetic that models share, in forms that no engine overflows on or disagrees about."""

from collections.abc import Iterable, Sequence

from terazi.writers.as_sql._engines import DUCKDB, SQLITE
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import (
    Operand,
    Value,
    above,
    call,
    divided,
    if_else,
    minus,
    number,
    plus,
    times,
    total,
)

LARGEST_EXPONENT = 200
"""Far short of where doubles end, so that the product of three such powers is still a double."""
MOST_ARGUMENTS = 100
MOST_NAMED_PARTS = 400


def greatest(query: Query, values: Sequence[Operand]) -> Value:
    """None may be NULL: engines disagree on what that gives."""
    return _extreme("MAX" if query.engine is SQLITE else "GREATEST", values)


def least(query: Query, values: Sequence[Operand]) -> Value:
    """None may be NULL."""
    return _extreme("MIN" if query.engine is SQLITE else "LEAST", values)


def _extreme(function: str, values: Sequence[Operand]) -> Value:
    if len(values) > MOST_ARGUMENTS:
        starts = range(0, len(values), MOST_ARGUMENTS)
        parts = [_extreme(function, values[start : start + MOST_ARGUMENTS]) for start in starts]
        return _extreme(function, parts)
    return call(function, *values) if len(values) > 1 else number(values[0])


def clipped(query: Query, value: Operand, low: float, high: float) -> Value:
    """`value` must not be NULL."""
    return least(query, [greatest(query, [value, low]), high])


def exponential(query: Query, value: Operand) -> Value:
    """`value` must not be NULL. PostgreSQL and MySQL stop where EXP leaves the range of doubles."""
    return call("EXP", clipped(query, value, -LARGEST_EXPONENT, LARGEST_EXPONENT))


def squared(query: Query, value: Operand, farthest: float = 1e100) -> Value:
    """`value` must not be NULL. It is held from 1e-100 to `farthest`, so its square is a double."""
    return call("POWER", clipped(query, call("ABS", value), 1e-100, farthest), 2)


def sigmoid(query: Query, value: Operand) -> Value:
    return divided(1, plus(1, exponential(query, minus(0, value))))


def weighted_sum(weights: Iterable[float], values: Iterable[Value], start: float = 0) -> Value:
    terms = (times(weight, value) for weight, value in zip(weights, values, strict=True) if weight)
    return total([start, *terms])


def sums_of_trees(query: Query, sums: Sequence[Sequence[Value]]) -> list[Value]:
    """The total of each list of large terms.

    DuckDB's search for common subexpressions goes through a term again for each + above it, so
    there they are added in pairs, in named parts. Thousands of names would be slower still.
    """
    if query.engine is not DUCKDB:
        return [total(terms) for terms in sums]
    size = 1 + sum(map(len, sums)) // MOST_NAMED_PARTS
    return [
        total(
            query.named(total(terms[start : start + size], a_bracket=2))
            for start in range(0, len(terms), size)
        )
        for terms in sums
    ]


def shares(query: Query, values: Sequence[Operand]) -> list[Value]:
    """Each value over their sum; equal shares where that is 0."""
    parts = [query.named(value) for value in values]
    whole_sum = query.named(total(parts))
    return [if_else(above(whole_sum, 0), divided(p, whole_sum), 1 / len(parts)) for p in parts]


def softmax(query: Query, scores: Sequence[Operand | None]) -> list[Value]:
    """A class whose score is None has no probability."""
    present = [query.named(score) for score in scores if score is not None]
    if len(present) == 2:
        first, second = present
        found = [sigmoid(query, minus(first, second)), sigmoid(query, minus(second, first))]
    else:
        highest = query.named(greatest(query, present))
        found = shares(query, [exponential(query, minus(score, highest)) for score in present])
    in_turn = iter(found)
    return [number(0) if score is None else next(in_turn) for score in scores]
