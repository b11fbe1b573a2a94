"""The .632+ rule, which corrects the pessimism of a bootstrap's out-of-bag score."""

from typing import NamedTuple

from terazi.metrics.metric import Metric
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy


class Point632(NamedTuple):
    """The terms of the .632+ rule. `capped` is the out-of-bag score, but no worse than `chance`."""

    training: float
    out_of_bag: float
    chance: float
    capped: float
    overfitting: float

    @classmethod
    def of(
        cls, training: Outcomes, held_out: Outcomes, metric: Metric, policy: DecisionPolicy
    ) -> "Point632":
        apparent, out_of_bag = (metric.value(each, policy) for each in (training, held_out))
        chance = metric.no_information(training, policy)
        capped = max(out_of_bag, chance, key=lambda score: metric.sign * score)
        overfits = metric.sign * (apparent - capped) > 0
        overfitting = (capped - apparent) / (chance - apparent) if overfits else 0.0
        return cls(apparent, out_of_bag, chance, capped, overfitting)

    @property
    def correction(self) -> float:
        rate = self.overfitting
        return (self.capped - self.training) * 0.368 * 0.632 * rate / (1 - 0.368 * rate)


def point_632_plus(
    training: Outcomes, held_out: Outcomes, metric: Metric, policy: DecisionPolicy
) -> float:
    """Efron and Tibshirani's blend of the training and out-of-bag scores, for any metric."""
    terms = Point632.of(training, held_out, metric, policy)
    return 0.368 * terms.training + 0.632 * terms.out_of_bag + terms.correction
