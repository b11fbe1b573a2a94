"""One model's score in each round, their mean, and the way from there to the reported score."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats, cross_counts
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.point_632 import Point632
from terazi.messages.abridging import ended
from terazi.messages.document import number
from terazi.messages.equations import added, decimal, equation, folded, operand, padded
from terazi.messages.translation import gettext, ngettext
from terazi.metrics.confusion import Margins, mean_of_defined
from terazi.metrics.metric import Area, MeanLoss, OfConfusion
from terazi.metrics.outcomes import Outcomes
from terazi.working.scores.formulas import Counts, formula_of, over


@dataclass(frozen=True, eq=False)
class RoundScores:
    """`evaluation` is the one that holds the model. Only its first `most` rounds are written."""

    name: str
    evaluation: Evaluation
    most: int

    @cached_property
    def values(self) -> Floats:
        return self.evaluation.round_scores(self.name)

    @property
    def mean(self) -> float:
        return float(mean_of_defined(self.values))

    @cached_property
    def pooled(self) -> float:
        """Of all the rounds' rows together. It is the reported score, but under the .632+ rule."""
        scorer = self.evaluation.scorer
        return scorer.metric.value(self._held_out, scorer.policy)

    @property
    def mean_differs(self) -> bool:
        return not math.isclose(self.mean, self.pooled, rel_tol=1e-9, abs_tol=1e-12)

    @property
    def _held_out(self) -> Outcomes:
        return self.evaluation.results[self.name].held_out

    @cached_property
    def denominators(self) -> list[float | None]:
        """Of the rounds that are written; None where the score is no plain fraction."""
        rounds = np.arange(min(self.most, len(self.values)) + 1)
        bounds = self._held_out.rounds.searchsorted(rounds)
        parts = (self._held_out.part(slice(*pair)) for pair in pairwise(bounds))
        return [self._denominator(part) for part in parts]

    def _denominator(self, outcomes: Outcomes) -> float | None:
        metric, positive = self.evaluation.scorer.metric, self.evaluation.scorer.policy.positive
        if isinstance(metric, MeanLoss):
            return float(outcomes.weights.sum())
        if positive is None:
            return None
        if isinstance(metric, Area):  # pairs of a positive row and another, from one round
            sides = cross_counts(
                outcomes.rounds,
                outcomes.actual == positive,
                outcomes.weights,
                (outcomes.rounds[-1] + 1, 2),
            )
            return float(sides.prod(axis=1).sum())
        if isinstance(metric, OfConfusion) and (formula := formula_of(metric)):
            return formula.below_the_line(Counts.of(Margins.of(outcomes.confusion), positive))
        return None

    def cell(self, index: int) -> str:
        """Empty in a round that a stopped model did not run."""
        if index >= len(self.values):
            return ""
        value, denominator = self.values[index], self.denominators[index]
        as_fraction = "" if denominator is None else f"{over(value, denominator)} = "
        return as_fraction + padded(value)

    def lines(self) -> list[str]:
        lines = self._mean_lines() if len(self.values) > 1 else []
        if len(self.values) == 1 or self.mean_differs:
            name = (
                gettext("pooled") if len(self.values) > 1 else self.evaluation.scorer.metric.title
            )
            denominator = self._denominator(self._held_out)
            as_fraction = "" if denominator is None else over(self.pooled, denominator)
            lines += equation(name, as_fraction, decimal(self.pooled))
        return [*lines, *self._blend_lines()]

    def _mean_lines(self) -> list[str]:
        defined = int(np.count_nonzero(~np.isnan(self.values)))
        terms = [
            operand(value) if denominator is None else over(value, denominator)
            for value, denominator in zip(self.values, self.denominators, strict=False)
            if not math.isnan(value)
        ]
        sides = [f"({added(ended(terms, defined))}) / {defined}"] if defined else []
        if len(terms) < defined:
            sides.append(f"{decimal(float(np.nansum(self.values)))} / {defined}")
        lines = equation(gettext("mean"), *sides, decimal(self.mean))
        if undefined := len(self.values) - defined:
            note = ngettext(
                "The score is undefined in {count:,} round, which the mean leaves out.",
                "The score is undefined in {count:,} rounds, which the mean leaves out.",
                undefined,
            )
            lines += folded(note.format(count=undefined), indent=4)
        return lines

    @cached_property
    def _blend(self) -> Point632 | None:
        training, scorer = self.evaluation.results[self.name].training, self.evaluation.scorer
        if self.evaluation.job.resampling.kind != "bootstrap632" or training is None:
            return None
        return Point632.of(training, self._held_out, scorer.metric, scorer.policy)

    def _blend_lines(self) -> list[str]:
        if (blend := self._blend) is None:
            return []
        training, out_of_bag, chance, capped, rate = map(operand, blend)
        correction, score = decimal(blend.correction), self.evaluation.score_of(self.name).value
        if blend.overfitting:
            filled = f"({capped} − {training}) / ({chance} − {training})"
            lines = equation("R", "(B′ − T) / (C − T)", filled, rate)
            lines += equation(
                "D",
                _with_shares("(B′ − T) × {t} × {b} × R / (1 − {t} × R)"),
                _with_shares(
                    f"({capped} − {training}) × {{t}} × {{b}} × {rate} / (1 − {{t}} × {rate})"
                ),
                correction,
            )
        else:
            lines = folded(gettext("T is no better than B′, so R and D are 0."))
        return lines + equation(
            self.evaluation.scorer.metric.title,
            _with_shares("{t} × T + {b} × B + D"),
            _with_shares(
                f"{{t}} × {training} + {{b}} × {out_of_bag} + {operand(blend.correction)}"
            ),
            decimal(score),
        )

    def entries(self) -> dict[str, Any]:
        rounds = [
            {
                "score": value,
                "numerator": None if below is None else value * below if below else 0.0,
                "denominator": below,
            }
            for value, below in zip(self.values, self.denominators, strict=False)
        ]
        blend = self._blend and self._blend._asdict() | {"correction": self._blend.correction}
        return {
            "name": self.name,
            "rounds": rounds,
            "mean": self.mean,
            "pooled": self.pooled,
            **({"bootstrap632": blend} if blend else {}),
            "score": self.evaluation.score_of(self.name).value,
        }


def _with_shares(formula: str) -> str:
    return formula.format(t=number(0.368), b=number(0.632))
