"""One class's scores and the rest's, split by the decisions that were made from them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from terazi.compute.arrays import Bools, Floats, totals
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.given_predictions import ScoredPredictions
from terazi.evaluation.one_vs_rest import OneVsRest, cheapest_threshold, one_vs_rest_costs
from terazi.metrics.curves import sweep
from terazi.metrics.policy import TIE

BARS = 20

Origin = Literal["in_use", "median", "cheapest", "none"]


class Quadrants(NamedTuple):
    """The weight of each kind of outcome, in each bar of a histogram."""

    true_positives: Floats
    false_negatives: Floats
    false_positives: Floats
    true_negatives: Floats


@dataclass(frozen=True, eq=False)
class ThresholdSplit:
    """`called` marks the rows that were called positive, and `origin` says how.

    A threshold that each round chose for itself is given by its median. There is none where a
    decision rests on more than this score: on other classes, or on a row's own costs.
    """

    rows: OneVsRest
    called: Bools
    threshold: float | None
    origin: Origin

    @classmethod
    def of_model(cls, evaluation: Evaluation, name: str) -> "ThresholdSplit":
        """Repeats are averaged, as in the confusion matrix."""
        evaluation, label = evaluation.holding(name), evaluation.focus
        outcomes, threshold = evaluation.results[name].held_out, evaluation.threshold(name)
        weights = outcomes.weights / evaluation.scorer.design.repeats
        rows = OneVsRest(outcomes.probabilities[:, label], outcomes.actual == label, weights)
        origin: Origin = "none" if threshold is None else "in_use"
        if len(evaluation.choices(name).get("threshold", ())) > 1:
            origin = "median"
        return cls(rows, outcomes.decided == label, threshold, origin)

    @classmethod
    def of_column(cls, scoring: ScoredPredictions, name: str, label: int) -> "ThresholdSplit":
        """Probabilities are cut where the costs say. Other scores have no such place."""
        rows, policy = scoring.one_vs_rest(label)[name], scoring.policy
        costs = one_vs_rest_costs(policy, label)
        if not rows.is_probability:
            threshold = _cheapest_on(rows, costs)
            return cls(rows, rows.scores >= threshold, threshold, "cheapest")
        in_use = cheapest_threshold(**costs) if policy.row_costs is None else None
        if (decided := scoring.costed_probabilities.get(name)) is not None:
            return cls(rows, decided == label, in_use, "none" if in_use is None else "in_use")
        threshold = 0.5 if in_use is None else in_use
        return cls(rows, rows.scores >= threshold, threshold, "in_use")

    def histogram(self) -> tuple[Floats, Quadrants]:
        """The bars' edges, one of which is the threshold, and the weights between them."""
        rows, threshold = self.rows, self.threshold
        low, high = (0, 1) if rows.is_probability else (rows.scores.min(), rows.scores.max())
        width, anchor = (high - low) / BARS or 1, low if threshold is None else threshold
        places = (rows.scores - anchor) / width
        bars = np.floor(np.minimum(places, (high - anchor) / width - BARS * TIE) + TIE)
        if threshold is not None:  # a row at the very threshold stands on the side that it got
            bars = np.where(abs(places) <= BARS * TIE, np.where(self.called, 0, -1), bars)
        first, last = int(bars.min()), int(bars.max())
        in_order = (bars - first).astype(np.int32)
        weights = (
            totals(in_order, rows.weights * (actual & called), last - first + 1)
            for actual in (rows.positive, ~rows.positive)
            for called in (self.called, ~self.called)
        )
        return anchor + width * np.arange(first, last + 2, dtype=float), Quadrants(*weights)


def _cheapest_on(rows: OneVsRest, costs: dict[str, float]) -> float:
    """Among the scores themselves; of equally cheap ones, the highest."""
    curve = sweep(rows.scores, rows.positive, rows.weights)
    return float(curve.thresholds[1:][curve.mean_cost(**costs)[1:].round(12).argmin()])
