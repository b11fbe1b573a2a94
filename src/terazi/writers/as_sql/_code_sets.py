"""Testing whether a code is in a set, which large models do many thousands of times."""

from collections.abc import Iterable

from sqlglot import exp

from terazi.compute.arrays import MISSING
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import (
    Value,
    above,
    any_of,
    bracketed,
    cast,
    has_code,
    if_else,
    whole,
)

BITS_A_WORD = 62
MOST_WORDS = 5


class CodeSets:
    """For a `code` from MISSING to `count` - 1.

    The code becomes one bit of a few integers, and a set becomes a mask. That is shorter than a
    list, and quicker: DuckDB would make a join of each list.
    """

    def __init__(self, query: Query, code: Value, count: int) -> None:
        self._query, self._code, self._count = query, code, count
        self._words: dict[int, Value] = {}

    def holds(self, codes: Iterable[int]) -> Value:
        wanted = sorted(codes)
        if len(wanted) <= 1:
            return has_code(self._code, wanted)
        if self._count >= BITS_A_WORD * MOST_WORDS:
            others = sorted(set(range(MISSING, self._count)).difference(wanted))
            if 0 < len(others) < len(wanted):
                return exp.Not(this=bracketed(has_code(self._code, others)))
            return has_code(self._code, wanted)
        masks: dict[int, int] = {}
        for code in wanted:
            word, bit = divmod(code - MISSING, BITS_A_WORD)
            masks[word] = masks.get(word, 0) | 1 << bit
        return any_of(
            above(
                bracketed(exp.BitwiseAnd(this=self._word(word), expression=whole(mask))), whole(0)
            )
            for word, mask in masks.items()
        )

    def _word(self, word: int) -> Value:
        if word not in self._words:
            first = word * BITS_A_WORD + MISSING
            place = exp.Sub(this=self._code, expression=exp.Paren(this=whole(first)))
            bit = exp.BitwiseLeftShift(this=cast(whole(1), "BIGINT"), expression=bracketed(place))
            last = first + BITS_A_WORD - 1
            is_here = exp.Between(this=self._code, low=whole(first), high=whole(last))
            self._words[word] = self._query.named(if_else(is_here, bit, whole(0)))
        return self._words[word]
