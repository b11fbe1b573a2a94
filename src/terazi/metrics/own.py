"""A metric of the user's own. What a built-in one declares is found out by trying it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from terazi.compute.arrays import Array, Floats, Ints, Longs, totals
from terazi.messages.errors import Notice
from terazi.messages.names import find
from terazi.messages.translation import gettext
from terazi.metrics.adjustable import ADJUSTABLE
from terazi.metrics.catalog import AT_TOP, METRICS
from terazi.metrics.metric import Metric
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.own_function import OwnFunction
from terazi.metrics.policy import DecisionPolicy

EXAMPLE_ROWS = 200
MOST_CLASSES_BY_CELL = 7
BLOCKS = 50
PARTS, LEAST_ENTRIES_FOR_PARTS = 5, 20_000
"""So many entries are jackknifed in parts, each by itself, which makes every call shorter."""
NUDGE = 0.02
"""The share by which a cell grows: one row would be lost in a function that rounds its answer."""
LEAST_ROWS_A_CLASS = 10
"""In a round, for that round's score to be worth setting beside the others'."""
_OTHER_FIGURES = ("total_cost", "referred", "accuracy_of_rest", "lift_at_top", "recall_at_top")
_TAKEN = (*METRICS, *ADJUSTABLE, *AT_TOP, *_OTHER_FIGURES)


@dataclass(frozen=True, eq=False)
class OwnMetric(Metric):
    """One that `is_reversed` seems to reward mistakes."""

    function: OwnFunction
    limits: tuple[float, float]
    mistake: float
    is_reversed: bool
    is_by_cell: bool
    rests_on_rarest_class = True

    @classmethod
    def of(
        cls, given: Callable[..., Any], classes: Array, n_rows: int, *, weighted: bool
    ) -> "OwnMetric":
        """It is tried on made-up rows, so that a fault in it shows before any model is fitted."""
        function, n_classes = OwnFunction(given, classes), len(classes)
        even = np.arange(n_classes * max(EXAMPLE_ROWS // n_classes, 4), dtype=np.int32) % n_classes
        places, wrong = np.arange(len(even)), (even + 1) % n_classes
        usual = _example(even, np.where(places // n_classes % 4, even, wrong), n_classes, 0.7)
        with_weights = replace(usual, weights=np.where(places % 2, 0.5, 1.5))
        function.learn_needs(usual, with_weights)
        value = function(usual)
        if weighted:
            function(with_weights)
        doubled = function.or_nan(Outcomes.pooled([usual, usual]))
        is_total = value != 0 and math.isclose(doubled, 2 * value, rel_tol=0.1)
        uneven = np.append(even, np.zeros_like(even))
        best, best_if_uneven, worst = (
            function.or_nan(_example(actual, decided, n_classes, 1))
            for actual, decided in ((even, even), (uneven, uneven), (even, wrong))
        )
        limits, mistake = _limits(best, best_if_uneven, worst), 1.0
        if math.isinf(limits[0]) and not function.needs_probabilities and abs(best - worst) > 0:
            mistake = abs(best - worst) * (n_rows / len(even) if is_total else 1)
        name = function.name if find(function.name, _TAKEN) is None else f"own_{function.name}"
        return cls(
            name,
            name,
            1,
            function,
            limits,
            mistake,
            is_reversed=best < worst,
            is_by_cell=not function.needs_probabilities and n_classes <= MOST_CLASSES_BY_CELL,
            needs_probabilities=function.needs_probabilities,
            is_total=is_total,
        )

    @property
    def title(self) -> str:
        return self.name

    @property
    def promised_name(self) -> str:
        """For a model file, in which no later release may take it for a built-in metric."""
        return f"{self.name}()"

    @property
    def has_known_range(self) -> bool:
        return math.isfinite(self.limits[0])

    @property
    def most_df(self) -> float:
        return math.inf if self.is_by_cell else BLOCKS - PARTS

    @property
    def averages_rounds(self) -> bool:
        """The probabilities of different fitted models cannot fairly be ranked together."""
        return self.needs_probabilities and not self.is_total

    def bounds(self, policy: DecisionPolicy) -> tuple[float, float]:
        return self.limits

    def unit(self, policy: DecisionPolicy) -> float:
        return self.mistake

    def require_value(self, outcomes: Outcomes) -> None:
        """Raises what `value` takes for an undefined figure."""
        for part in _rounds(outcomes) if self.averages_rounds else [outcomes]:
            self.function(part)

    def value(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        if not self.averages_rounds:
            return self.function.or_nan(outcomes)
        values, weights = self._round_values(outcomes)
        defined = np.isfinite(values)
        if not defined.any():
            return math.nan
        return float(np.average(values[defined], weights=weights[defined]))

    def _round_values(self, outcomes: Outcomes) -> tuple[Floats, Floats]:
        """The value and the weight of each round that has entries."""
        parts = _rounds(outcomes)
        values = np.array([self.function.or_nan(part) for part in parts])
        return values, np.array([part.weights.sum() for part in parts])

    def no_information(self, outcomes: Outcomes, policy: DecisionPolicy) -> float:
        dealt = outcomes.part(np.random.default_rng(0).permutation(len(outcomes.actual)))
        at_random = replace(outcomes, decided=dealt.decided, probabilities=dealt.probabilities)
        return self.value(at_random, policy)

    def influence(self, outcomes: Outcomes, policy: DecisionPolicy) -> Floats:
        return self.influence_in_units(outcomes, policy, np.arange(len(outcomes.actual)))

    def influence_in_units(
        self, outcomes: Outcomes, policy: DecisionPolicy, units: Longs
    ) -> Floats:
        if self.is_by_cell:
            influence = self._by_cell(outcomes)
        else:
            influence = self._with_round_spread(self._by_block(outcomes, units), outcomes)
        weights = outcomes.weights
        return np.asarray(influence - weights * influence.sum() / weights.sum())

    def _by_cell(self, outcomes: Outcomes) -> Floats:
        """Entries of one cell of the confusion matrix move it alike, so a call a cell is enough."""
        cells, weights = outcomes.actual * outcomes.n_classes + outcomes.decided, outcomes.weights
        value, total = self.function.or_nan(outcomes), weights.sum()
        slopes = np.zeros(outcomes.n_classes**2)
        for cell in np.unique(cells):
            entries = np.flatnonzero(cells == cell)
            more = outcomes.part(entries[: math.ceil(NUDGE * len(entries))])
            if len(entries) == 1 and more.weights[0] >= 2:  # it stands for many rows
                more = replace(more, weights=np.ceil(NUDGE * more.weights))
            moved = self.function.or_nan(Outcomes.pooled([outcomes, more])) - value
            added = more.weights.sum()
            slopes[cell] = moved / added * (1 if self.is_total else (total + added) / total)
        return np.asarray(slopes[cells] * weights)

    def _by_block(self, outcomes: Outcomes, units: Longs) -> Floats:
        """The jackknife, leaving out one block of units at a time. All models get the same blocks.

        A block's influence is shared among its units with fixed random signs, which keeps every sum
        of squares and of products, and so every variance of a score or a difference.
        """
        random, n_units = np.random.default_rng(0), int(units.max()) + 1
        if (n_blocks := min(BLOCKS, n_units)) < 2:
            return np.full(len(units), math.nan)
        blocks = random.permutation(n_units) % n_blocks
        signs = random.choice([-1, 1], n_units) if n_units > n_blocks else np.ones(n_units)
        is_long = len(units) >= LEAST_ENTRIES_FOR_PARTS and n_blocks == BLOCKS
        by_block = self._jackknife(outcomes, blocks[units], PARTS if is_long else 1)
        by_unit = signs * (by_block / np.sqrt(np.bincount(blocks)))[blocks]
        return np.asarray(by_unit[units] / np.bincount(units)[units])

    def _jackknife(self, outcomes: Outcomes, blocks: Longs, n_parts: int) -> Floats:
        """Each block's influence. `blocks` holds each entry's block."""
        size = (int(blocks.max()) + 1) // n_parts
        without = np.array(
            [
                self.function.or_nan(outcomes.part((blocks // size == b // size) & (blocks != b)))
                for b in range(n_parts * size)
            ]
        ).reshape(n_parts, size)
        if n_parts > 1 and np.isnan(without).any():  # a part may lack a rare class
            return self._jackknife(outcomes, blocks, 1)
        moved = (without.mean(axis=1, keepdims=True) - without) * math.sqrt((size - 1) / size)
        return np.asarray(moved.ravel() / (1 if self.is_total else n_parts))

    def _with_round_spread(self, influence: Floats, outcomes: Outcomes) -> Floats:
        """Blocks cut across the rounds, so each round's sum is set from its own score."""
        _, rounds = np.unique(outcomes.rounds, return_inverse=True)
        n_rounds = int(rounds.max()) + 1
        are_large = len(rounds) / n_rounds >= LEAST_ROWS_A_CLASS * outcomes.n_classes
        if n_rounds == 1 or self.is_total or not (are_large or self.averages_rounds):
            return influence
        values, weights = self._round_values(outcomes)
        if np.isnan(values).any():
            return influence
        wanted = weights / weights.sum() * (values - np.average(values, weights=weights))
        missing = (wanted - totals(rounds, influence)) / weights
        return np.asarray(influence + outcomes.weights * missing[rounds])

    def notices(self) -> list[Notice]:
        notices = []
        if self.is_reversed:
            message = gettext(
                "The metric {name} scores wrong predictions above right ones, but higher is taken"
                " to be better. If it is a loss, give its negative."
            )
            notices.append(Notice("metric-reversed", message.format(name=self.name)))
        if self.is_total:
            message = gettext(
                "The metric {name} grows with the number of rows, so its scores are totals over all"
                " that were tested, and hold for no other number. Divide it by the number of rows."
            )
            notices.append(Notice("metric-is-total", message.format(name=self.name)))
        return notices


def _example(actual: Ints, decided: Ints, n_classes: int, confidence: float) -> Outcomes:
    probabilities = np.full((len(actual), n_classes), (1 - confidence) / (n_classes - 1))
    probabilities[np.arange(len(actual)), decided] = confidence
    return Outcomes(actual, decided, probabilities, np.ones(len(actual)), actual * 0)


def _limits(best: float, best_if_uneven: float, worst: float) -> tuple[float, float]:
    """Known only if flawless predictions score 1, or 0, whatever the classes' shares."""
    top = round(best, 9)
    if top not in (0, 1) or round(best_if_uneven, 9) != top or not worst < best:
        return -math.inf, math.inf
    if top == 1 and worst >= -1 - 1e-9:
        return (0, 1) if abs(worst) < 1e-9 else (-1, 1)
    return -math.inf, abs(top)


def _rounds(outcomes: Outcomes) -> list[Outcomes]:
    order = np.argsort(outcomes.rounds, kind="stable")
    starts = np.flatnonzero(np.diff(outcomes.rounds[order])) + 1
    return [outcomes.part(entries) for entries in np.split(order, starts)]
