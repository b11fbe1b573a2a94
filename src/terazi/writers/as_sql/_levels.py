"""A cell's level, matched as `predict` matches it whatever the engine's collation."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from sqlglot import exp

from terazi.compute.arrays import MISSING
from terazi.data.columns.levels import loosely
from terazi.messages.names import fold
from terazi.writers.as_sql._engines import DUCKDB, MYSQL, POSTGRES, SQLITE
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import Value, call, case, cast, text, whole

OUTER_SPACES = " \t\r\n\u00a0"
REPLACEMENTS_A_STAGE = 12
"""SQLite's parser takes about 30 calls inside one another."""
LAST_CASED_LETTER = 0x1E943


def cell_text(query: Query, cell: Value) -> Value:
    """A cell of any type as text without outer spaces, which compares byte by byte."""
    if query.engine is MYSQL:
        unicode = exp.Cast(this=cell, to=exp.var("CHAR CHARACTER SET utf8mb4"))
        spaces = text(f"^[{OUTER_SPACES}]+|[{OUTER_SPACES}]+$")
        return _collated(call("REGEXP_REPLACE", unicode, spaces, text("")), "utf8mb4_bin")
    letter = "CHAR" if query.engine is SQLITE else "CHR"
    spaces = text(" ")
    for space in OUTER_SPACES[1:]:  # by number, so that no editor or terminal changes them
        spaces = exp.DPipe(this=spaces, expression=call(letter, whole(ord(space))))
    trim = "BTRIM" if query.engine is POSTGRES else "TRIM"
    trimmed = call(trim, cast(cell, "TEXT"), spaces)
    return _collated(trimmed, "BINARY" if query.engine is SQLITE else '"C"')


def _collated(value: Value, collation: str) -> Value:
    return exp.Collate(this=value, expression=exp.var(collation))


def level_code(query: Query, cell: Value, levels: Sequence[str], marks: Sequence[str]) -> Value:
    """A level as it is spelled comes first, then a blank mark, then a level in another case."""
    loose = _loose_spellings(levels, has_booleans=query.engine in (DUCKDB, POSTGRES))
    exact = dict.fromkeys(marks, MISSING) | {level: code for code, level in enumerate(levels)}
    exceptions = {
        spelling: code
        for spelling, code in exact.items()
        if loose.get(fold(spelling), MISSING) != code
    }
    tidy = query.named(cell_text(query, cell))
    by_loose = _coded(_folded(query, tidy, list(loose)), loose, whole(MISSING))
    return query.named(_coded(tidy, exceptions, by_loose))


def _coded(value: Value, codes: dict[str, int], otherwise: Value) -> Value:
    return case([(text(each), whole(code)) for each, code in codes.items()], otherwise, of=value)


def _loose_spellings(levels: Sequence[str], *, has_booleans: bool) -> dict[str, int]:
    """The code of each text in lower case that stands for a level. The first level wins."""
    codes: dict[str, int] = {}
    for code, level in enumerate(levels):
        bare = loosely(level)
        endings = ("", ".0", ",0") if bare[-1:].isdigit() else ("",)
        for spelling in (fold(level), *(bare + ending for ending in endings)):
            codes.setdefault(spelling, code)
    if not has_booleans:
        for word, digit in (("false", "0"), ("true", "1")):
            if word in codes:
                codes.setdefault(digit, codes[word])
    return codes


def _folded(query: Query, value: Value, spellings: Sequence[str]) -> Value:
    """Enough of `fold` to reach these spellings. LOWER can be trusted only with ASCII."""
    value = call("LOWER", value)
    for count, (old, new) in enumerate(_replacements(spellings), start=1):
        value = call("REPLACE", value, text(old), text(new))
        if count % REPLACEMENTS_A_STAGE == 0:
            value = query.named(value)
    return query.named(value)


def _replacements(spellings: Sequence[str]) -> list[tuple[str, str]]:
    """Capitals, then letters whose accents are written apart, as far as the spellings need."""
    everything = "\n".join(spellings)
    pairs = [(old, new) for old, new in _foldings().items() if new in everything]
    for letter in sorted(set(everything)):
        if (apart := unicodedata.normalize("NFD", letter)) != letter:
            pairs.append((apart, letter))
    if "i" in everything:
        pairs.append(("i\u0307", "i"))
    if " " in everything:
        pairs.append(("\u00a0", " "))
    return pairs


@cache
def _foldings() -> dict[str, str]:
    """Letters beyond ASCII that `fold` changes. Those that become ASCII are Turkish or German."""
    letters = (chr(point) for point in range(128, LAST_CASED_LETTER + 1))
    cased = {each: fold(each) for each in letters if each.casefold() != each or each == "ı"}
    return {old: new for old, new in cased.items() if not new.isascii() or old in "İıßẞ"}
