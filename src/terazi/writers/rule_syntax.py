"""Conditions and rules as text, in the form that `learners.rules.parsing` reads back."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from terazi.compute.arrays import Floats, ratio
from terazi.data.schema import Column, Schema
from terazi.learners.conditions import Condition
from terazi.learners.rules.model import RuleList
from terazi.learners.rules.parsing import BARE_WORD
from terazi.messages.document import amount
from terazi.messages.message import retellable, retold
from terazi.messages.translation import N_, gettext
from terazi.writers.decision_rule import Outvoted
from terazi.writers.view import View

KEYWORDS = ("if", "and", "then", "else", "in", "not", "true")
MOST_LEVELS_LISTED = 6
DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

HOW_A_LIST_DECIDES = N_(
    "The first rule that fits a row decides it. A blank or a new value fits no condition."
)
HOW_A_TREE_TAKES_BLANKS = N_(
    "A blank or a new value goes down every branch, in proportion to its training rows."
)


@dataclass(frozen=True, eq=False)
class Rule:
    """`counts` are the class weights of the training rows that it decided, out of `total`.

    `why` explains a decision that is not their largest class.
    """

    conditions: Sequence[Condition]
    decision: int
    counts: Floats
    total: float
    why: str = ""

    @property
    def support(self) -> float:
        return float(self.counts.sum() / self.total)

    @property
    def confidence(self) -> float:
        return float(ratio(self.counts[self.decision], self.counts.sum()))

    def text(self, schema: Schema) -> str:
        tests = " AND ".join(condition_text(each, schema) for each in self.conditions)
        conclusion = f"{word(schema.target)} = {word(schema.classes[self.decision])}"
        evidence = gettext("no training rows")
        if self.support:
            evidence = gettext(
                "support {rows} ({support:.1%}), confidence {confidence:.1%}"
            ).format(
                rows=amount(self.counts.sum()), support=self.support, confidence=self.confidence
            )
        if self.why:
            evidence = f"{evidence}; {self.why}"
        return f"{f'IF {tests} THEN' if tests else 'ELSE'} {conclusion}  # {evidence}"


def rules_of(model: RuleList, view: View) -> list[Rule]:
    """The last is the ELSE."""
    outvoted, total, shares = Outvoted(view), model.counts.sum(), model.class_shares
    parts = zip([*model.premises, ()], view.decide(shares), model.counts, shares, strict=True)
    return [
        Rule(premise, decision, counts, total, outvoted.why(decision, counts, own))
        for premise, decision, counts, own in parts
    ]


@retellable
def condition_text(condition: Condition, schema: Schema) -> str:
    column = schema.features[condition.feature]
    name = word(column.name)
    if condition.levels is not None:
        return f"{name} {_membership(column, condition.levels)}"
    if column.kind == "ordinal":
        return _ordinal_text(name, column, condition)
    if condition.up_to is None:
        return f"{name} > {_bound(column, condition.low)}"
    lower = "" if condition.above is None else f"{_bound(column, condition.above)} < "
    return f"{lower}{name} <= {_bound(column, condition.up_to)}"


def _ordinal_text(name: str, column: Column, condition: Condition) -> str:
    lowest = word(column.levels[0])
    low, high = (word(column.spell(cut)) for cut in (condition.low, condition.high))
    if condition.high < 0:
        return f"{name} < {lowest}"
    if condition.up_to is None:
        return f"{name} >= {lowest}" if condition.low < 0 else f"{name} > {low}"
    is_one_level = len(column.levels_within(condition.low, condition.high)) == 1
    if is_one_level and condition.above is not None:
        return f"{name} = {high}"
    return f"{name} <= {high}" if condition.low < 0 else f"{low} < {name} <= {high}"


def word(text: str) -> str:
    """A name or value as rules spell it: in double quotes, unless it is one plain word."""
    controls = set() if text.isprintable() else set(filter(_is_control, text))
    if re.fullmatch(BARE_WORD, text) and text.lower() not in KEYWORDS and not controls:
        return text
    # JSON's escapes keep a control from acting on a terminal, and still read back.
    escapes = {ord(each): f"\\u{ord(each):04x}" for each in controls}
    return json.dumps(text, ensure_ascii=False).translate(escapes)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in DIRECTION_OVERRIDES
    )


def _bound(column: Column, value: float) -> str:
    return str(retold(column.spell(value))).replace(" ", "T")


def _membership(column: Column, levels: tuple[int, ...]) -> str:
    others = sorted({*range(len(column.levels))} - {*levels})
    negated = len(levels) > max(MOST_LEVELS_LISTED, len(others)) and others
    names = [word(retold(column.levels[level])) for level in (others if negated else levels)]
    if len(names) == 1:
        return f"{'!=' if negated else '='} {names[0]}"
    operator = "not in" if negated else "in"  # not a message
    return f"{operator} {{{', '.join(names)}}}"
