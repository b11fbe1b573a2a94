"""Rules as text, in the form that `parsing` reads back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from terazi.compute.arrays import Floats, ratio
from terazi.data.schema import Schema
from terazi.learners.rules.conditions import Condition, word
from terazi.messages.document import amount


@dataclass(frozen=True, eq=False)
class Rule:
    """`counts` are the class weights of the training rows that it decided, out of `total`."""

    conditions: Sequence[Condition]
    decision: int
    counts: Floats
    total: float

    @property
    def support(self) -> float:
        return float(self.counts.sum() / self.total)

    @property
    def confidence(self) -> float:
        return float(ratio(self.counts[self.decision], self.counts.sum()))

    def text(self, schema: Schema) -> str:
        tests = " AND ".join(condition.text(schema) for condition in self.conditions)
        decided = f"{word(schema.target)} = {word(schema.classes[self.decision])}"
        evidence = "no training rows"
        if self.support:
            support = f"{amount(self.counts.sum())} ({self.support:.1%})"
            evidence = f"support {support}, confidence {self.confidence:.1%}"
        return f"{f'IF {tests} THEN' if tests else 'ELSE'} {decided}  # {evidence}"

    def facts(self, schema: Schema) -> dict[str, Any]:
        return {
            "conditions": [condition.text(schema) for condition in self.conditions],
            "prediction": schema.classes[self.decision],
            "rows": self.counts.sum(),
            "support": self.support,
            "confidence": self.confidence,
        }
