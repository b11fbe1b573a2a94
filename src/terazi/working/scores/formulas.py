"""The scores of one class against the rest, written in TP, FN, FP and TN.

A formula here is only how a score is written. Its result always comes from the metric itself.
"""

import math
import re
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from terazi.messages.equations import decimal, equation, folded, fraction
from terazi.messages.translation import gettext
from terazi.metrics.adjustable import FScore, WeightedAccuracy
from terazi.metrics.confusion import Margins
from terazi.metrics.metric import Metric, WithSettings

_WEIGHT_SYMBOLS = ("w₁", "w₂", "w₃", "w₄")


class Counts(NamedTuple):
    tp: float
    fn: float
    fp: float
    tn: float

    @classmethod
    def of(cls, margins: Margins, label: int) -> "Counts":
        cells = (
            margins.hits,
            margins.false_negatives,
            margins.false_positives,
            margins.true_negatives,
        )
        return cls(*(float(each[label]) for each in cells))

    @property
    def symbols(self) -> dict[str, float]:
        return {name.upper(): count for name, count in self._asdict().items()}


@dataclass(frozen=True)
class Formula:
    """`denominator` weighs TP, FN, FP and TN, if the score is a plain fraction.

    `settings` are its further symbols' values.
    """

    text: str
    why_undefined: str = ""
    denominator: tuple[float, float, float, float] | None = None
    settings: dict[str, float] = field(default_factory=dict)

    def below_the_line(self, counts: Counts) -> float | None:
        if self.denominator is None:
            return None
        return sum(weight * count for weight, count in zip(self.denominator, counts, strict=True))

    def worked(self, name: str, counts: Counts, value: float) -> list[str]:
        values = counts.symbols | self.settings
        filled = re.sub("|".join(values), lambda found: decimal(values[found[0]]), self.text)
        sides = [self.text, filled]
        if (below := self.below_the_line(counts)) is not None:
            sides.append(over(value, below))
        if math.isnan(value):
            return [*equation(name, *sides), *folded(self.why_undefined, indent=4)]
        return equation(name, *sides, decimal(value))


def over(value: float, denominator: float) -> str:
    """As a fraction. The numerator is taken from the value, so that the two agree."""
    return fraction(value * denominator if denominator else 0, denominator)


def formula_of(metric: Metric) -> Formula | None:
    """None for a score that is not written in the four counts."""
    no_positives = gettext("It is undefined, since no row is of this class or is predicted to be.")
    if isinstance(metric, WithSettings):
        match metric.formula:
            case FScore(beta):
                text = "(1 + β²) × TP / ((1 + β²) × TP + β² × FN + FP)"
                why = no_positives if beta else _never_predicted()
                return Formula(text, why, (1 + beta**2, beta**2, 1, 0), {"β": beta})
            case WeightedAccuracy(tp, fn, fp, tn) as weights:
                text = "(w₁ × TP + w₄ × TN) / (w₁ × TP + w₂ × FN + w₃ × FP + w₄ × TN)"
                why = gettext("It is undefined, since every row is in a cell of weight 0.")
                settings = dict(zip(_WEIGHT_SYMBOLS, asdict(weights).values(), strict=True))
                return Formula(text, why, (tp, fn, fp, tn), settings)
    return {
        "accuracy": Formula("(TP + TN) / (TP + FN + FP + TN)", "", (1, 1, 1, 1)),
        "error_rate": Formula("(FN + FP) / (TP + FN + FP + TN)", "", (1, 1, 1, 1)),
        "precision": Formula("TP / (TP + FP)", _never_predicted(), (1, 0, 1, 0)),
        "recall": Formula(
            "TP / (TP + FN)",
            gettext("It is undefined, since no row is of this class."),
            (1, 1, 0, 0),
        ),
        "specificity": Formula(
            "TN / (TN + FP)",
            gettext("It is undefined, since every row is of this class."),
            (0, 0, 1, 1),
        ),
        "f1": Formula("2 × TP / (2 × TP + FN + FP)", no_positives, (2, 1, 1, 0)),
        "mcc": Formula(
            "(TP × TN − FP × FN) / √((TP + FP) × (TP + FN) × (TN + FP) × (TN + FN))",
            one_sided(),
        ),
    }.get(metric.name)


def one_sided() -> str:
    return gettext("It is undefined, since the rows, or the predictions, are all of one class.")


def _never_predicted() -> str:
    return gettext("It is undefined, since no row is predicted to be of this class.")
