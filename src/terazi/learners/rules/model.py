"""An ordered list of rules: the first that a row meets decides it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from terazi.compute.arrays import Floats, Ints, cross_counts, shares
from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.contract import Fitted
from terazi.learners.explaining import Explanation, View
from terazi.learners.rules.conditions import Condition, all_hold, sql_class
from terazi.learners.rules.writing import Rule
from terazi.learners.validation import distributions, require, shaped
from terazi.messages.document import Block, Lines
from terazi.messages.wording import counted

HOW_TO_READ = "The first rule that fits a row decides it. A blank or a new value fits no condition."


def first_match(premises: Sequence[Sequence[Condition]], table: Table, rows: Ints) -> Ints:
    """For each row the first premise that it meets, or their number if it meets none."""
    matched = np.full(len(rows), len(premises), dtype=np.int32)
    waiting = np.arange(len(rows))
    for index, conditions in enumerate(premises):
        taken = all_hold(conditions, table, rows[waiting])
        matched[waiting[taken]] = index
        waiting = np.delete(waiting, taken)
    return matched


@dataclass(frozen=True, eq=False)
class RuleList(Fitted):
    """`counts` and `class_shares` have a line for each premise, and a last one for ELSE."""

    structure = "rule_list"

    premises: list[tuple[Condition, ...]]
    counts: Floats
    class_shares: Floats

    @classmethod
    def counted_on(
        cls, premises: list[tuple[Condition, ...]], table: Table, rows: Ints, smoothing: float
    ) -> "RuleList":
        """Each rule's class shares, with `smoothing` rows' worth of the prior mixed in."""
        shape = (len(premises) + 1, table.n_classes)
        counts = cross_counts(
            first_match(premises, table, rows), table.labels[rows], table.weights[rows], shape
        )
        pull = np.where(counts.any(axis=1, keepdims=True), smoothing, 1)
        return cls(premises, counts, shares(counts + pull * shares(counts.sum(axis=0))))

    def probabilities(self, table: Table, rows: Ints) -> Floats:
        return self.class_shares[first_match(self.premises, table, rows)]

    def _rules(self, view: View) -> list[Rule]:
        parts = zip([*self.premises, ()], view.decide(self.class_shares), self.counts, strict=True)
        return [Rule(*part, total=self.counts.sum()) for part in parts]

    def rules(self, view: View) -> list[str]:
        return [f"# {HOW_TO_READ}", *(rule.text(view.schema) for rule in self._rules(view))]

    def sql(self, view: View) -> str:
        *rules, last = self._rules(view)
        cases = [
            f"  WHEN {' AND '.join(each.sql(view.schema) for each in rule.conditions)}"
            f" THEN {sql_class(view.schema, rule.decision)}"
            for rule in rules
        ]
        otherwise = sql_class(view.schema, last.decision)
        return "\n".join(["CASE", *cases, f"  ELSE {otherwise}", "END"]) if cases else otherwise

    def explain(self, view: View) -> Explanation:
        facts = {"rules": [rule.facts(view.schema) for rule in self._rules(view)]}
        first = f"A list of {counted(len(self.counts), 'rule')}. {HOW_TO_READ}"
        return Explanation([first, Lines(self.rules(view)[1:])], facts)

    def explain_row(self, view: View, row: Table, steps: bool) -> Explanation:
        index = int(first_match(self.premises, row, row.all_rows)[0])
        rule = self._rules(view)[index]
        blocks: list[Block] = [
            f"Rule {index + 1} is the first that fits:",
            Lines([rule.text(view.schema)]),
        ]
        return Explanation(blocks, {"rule": {"number": index + 1, **rule.facts(view.schema)}})

    def check(self, schema: Schema) -> None:
        shaped(self.counts, len(self.premises) + 1, len(schema.classes), low=0)
        distributions(self.class_shares, *self.counts.shape)
        require(all(self.premises) and self.counts.any(), "a rule is empty")
        for conditions in self.premises:
            for condition in conditions:
                condition.check(schema)
