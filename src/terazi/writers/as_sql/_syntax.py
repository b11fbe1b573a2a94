"""Literals, operators and conditions as sqlglot trees. A Python number stands for its double.

Nothing here copies or changes an operand, so trees may share their parts.
"""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from sqlglot import exp

Value: TypeAlias = exp.Expr
Operand: TypeAlias = Value | float

TERMS_A_BRACKET = 16
"""Engines parse a + b + c as a tree with a level for each term, and limit its depth."""


def number(value: Operand) -> Value:
    """With an exponent, since DuckDB and MySQL take 0.1 for a decimal, and all take 1 as whole."""
    if isinstance(value, exp.Expr):
        return value
    assert not math.isnan(value), "a blank is NULL"
    digits = repr(math.copysign(sys.float_info.max, value) if math.isinf(value) else float(value))
    spelled = digits if "e" in digits else digits.removesuffix(".0") + "e0"
    return exp.Literal(this=spelled, is_string=False)


def whole(value: int) -> Value:
    """For a level's code, or a function's argument. It is not for arithmetic."""
    return exp.Literal(this=str(int(value)), is_string=False)


def text(value: str) -> Value:
    return exp.Literal.string(value)


def null() -> Value:
    return exp.Null()


def call(function: str, *arguments: Operand) -> Value:
    """A function that is spelled as given, whatever the dialect."""
    return exp.Anonymous(this=function, expressions=[number(each) for each in arguments])


def cast(value: Operand, kind: str = "DOUBLE") -> Value:
    return exp.Cast(this=number(value), to=exp.DataType(this=exp.DataType.Type[kind]))


def bracketed(value: Operand) -> Value:
    is_compound = isinstance(value, exp.Binary | exp.Not | exp.In)
    return exp.Paren(this=value) if is_compound else number(value)


def _chain(
    operator: type[exp.Expr], operands: Sequence[Value], a_bracket: int = TERMS_A_BRACKET
) -> Value:
    while len(operands) > a_bracket:
        starts = range(0, len(operands), a_bracket)
        groups = (operands[start : start + a_bracket] for start in starts)
        operands = [bracketed(_chain(operator, group)) for group in groups]
    result, *others = operands
    for other in others:
        result = operator(this=result, expression=other)
    return result


def total(terms: Iterable[Operand], a_bracket: int = TERMS_A_BRACKET) -> Value:
    """A sum of any length, in brackets that keep it shallow."""
    kept = [each for each in terms if isinstance(each, exp.Expr) or each != 0]
    operands = [each if isinstance(each, exp.Mul) else bracketed(each) for each in kept]
    return _chain(exp.Add, operands or [number(0)], a_bracket)


def plus(*terms: Operand) -> Value:
    return total(terms)


def minus(left: Operand, right: Operand) -> Value:
    return exp.Sub(this=bracketed(left), expression=bracketed(right))


def times(*factors: Operand) -> Value:
    """PostgreSQL stops at a product that overflows, or that underflows to 0."""
    kept = [each for each in factors if isinstance(each, exp.Expr) or each != 1]
    return _chain(exp.Mul, [bracketed(each) for each in kept] or [number(1)])


def divided(left: Operand, right: Operand) -> Value:
    """`right` must not be 0."""
    return exp.Div(this=bracketed(left), expression=bracketed(right))


def at_most(left: Operand, right: Operand) -> Value:
    return exp.LTE(this=number(left), expression=number(right))


def below(left: Operand, right: Operand) -> Value:
    return exp.LT(this=number(left), expression=number(right))


def above(left: Operand, right: Operand) -> Value:
    return exp.GT(this=number(left), expression=number(right))


def equal(left: Operand, right: Operand) -> Value:
    return exp.EQ(this=number(left), expression=number(right))


def is_null(value: Value) -> Value:
    return exp.Is(this=bracketed(value), expression=null())


def is_among(value: Value, options: Sequence[Value]) -> Value:
    if len(options) == 1:
        return equal(value, options[0])
    return exp.In(this=bracketed(value), expressions=list(options) or [null()])


def has_code(code: Value, codes: Iterable[int]) -> Value:
    return is_among(code, [whole(each) for each in codes])


def all_of(conditions: Iterable[Value]) -> Value:
    operands = [bracketed(each) if isinstance(each, exp.Or) else each for each in conditions]
    return _chain(exp.And, operands or [exp.true()])


def any_of(conditions: Iterable[Value]) -> Value:
    return _chain(exp.Or, list(conditions) or [exp.false()])


def case(
    branches: Iterable[tuple[Value, Operand]], otherwise: Operand, of: Value | None = None
) -> Value:
    """The result of the first condition that holds or, with `of`, of the first value equal to it.

    SQLite's parser takes about 15 of these inside one another; name a part to go deeper.
    """
    whens = [exp.If(this=condition, true=number(result)) for condition, result in branches]
    return exp.Case(this=of, ifs=whens, default=number(otherwise)) if whens else number(otherwise)


def if_else(condition: Value, then: Operand, otherwise: Operand) -> Value:
    """A condition on a NULL does not hold."""
    return case([(condition, then)], otherwise)


def if_null(value: Value, otherwise: Operand) -> Value:
    return call("COALESCE", value, otherwise)
