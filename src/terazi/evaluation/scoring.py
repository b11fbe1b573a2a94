"""Judging predictions that were made elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from terazi import limits
from terazi.arrays import Floats, Ints
from terazi.data.cells import Cells
from terazi.data.columns import ColumnReader
from terazi.data.options import TableOptions
from terazi.data.rows import labelled, set_aside
from terazi.data.schema import in_order
from terazi.errors import InputError
from terazi.evaluation.comparison import DEFAULT_MARGIN
from terazi.evaluation.contrasts import Contrast
from terazi.evaluation.scores import Judge, PairTest, Score
from terazi.evaluation.uncertainty import CONFIDENCE, Design
from terazi.metrics.catalog import METRICS
from terazi.metrics.of_scores import roc_auc_interval
from terazi.metrics.outcomes import Outcomes, Stakes
from terazi.metrics.significance import critical_value
from terazi.names import find
from terazi.wording import quote, quoted


@dataclass(frozen=True, eq=False)
class Predictions:
    """The columns of a table of predictions, as codes and numbers."""

    cells: Cells
    target: str
    classes: tuple[str, ...]
    actual: Ints
    weights: Floats
    decided: dict[str, Ints]
    scores: dict[str, Floats]

    @classmethod
    def read(
        cls, cells: Cells, options: TableOptions, predicted: Sequence[str], scored: Sequence[str]
    ) -> "Predictions":
        target = cells.name(options.target)
        predicted, scored = ([cells.name(name) for name in each] for each in (predicted, scored))
        cells = labelled(cells, target, options).table
        for name in (*predicted, *scored):
            blank = ColumnReader(cells, name, options).blanks
            cells = set_aside(cells, blank, "missing-prediction", f"a blank in {quote(name)}")
        truth = ColumnReader(cells, target, options)
        readers = {name: ColumnReader(cells, name, options) for name in predicted}
        own, others = truth.levels, set()
        for name, reader in readers.items():
            foreign = [
                level for level in reader.levels[: limits.CLASSES + 1] if find(level, own) is None
            ]
            if len(foreign) == len(reader.levels) or len(foreign) > max(len(own), 10):
                raise InputError(
                    f"{quote(name)} holds {quoted(sorted(foreign), 3)}, but the classes in"
                    f" {quote(target)} are {quoted(sorted(own), 3)}."
                    " If it holds scores, give it with --score."
                )
            others.update(foreign)
        classes = in_order([*own, *others])
        limits.at_most(len(classes), limits.CLASSES, "classes", quote(target))
        merges = (each for reader in (truth, *readers.values()) for each in reader.merges)
        return cls(
            replace(cells, notices=(*cells.notices, *merges)),
            target,
            classes,
            truth.codes(classes),
            np.ones(cells.n_rows) if cells.weights is None else cells.weights,
            {name: reader.codes(classes) for name, reader in readers.items()},
            {name: ColumnReader(cells, name, options).numbers() for name in scored},
        )


@dataclass(frozen=True, eq=False)
class Scoring:
    given: Predictions
    stakes: Stakes

    def _judge(self, metric: str) -> Judge:
        return Judge(
            METRICS[metric], self.stakes, Design.plain(len(self.given.actual)), DEFAULT_MARGIN
        )

    def _outcomes(self, decided: Ints, scores: Floats) -> Outcomes:
        """Only the positive class's column is ever read, so every column may hold its scores."""
        given = self.given
        columns = np.broadcast_to(scores[:, None], (len(scores), len(given.classes)))
        return Outcomes(given.actual, decided, columns, given.weights, given.actual * 0)

    @cached_property
    def accuracies(self) -> list[Score]:
        judge = self._judge("accuracy")
        unknown = np.full(len(self.given.actual), np.nan)
        decided = self.given.decided.items()
        return [judge.score(name, self._outcomes(codes, unknown)) for name, codes in decided]

    @cached_property
    def areas(self) -> list[Score]:
        judge, scores = self._judge("auc"), self.given.scores.items()
        return [judge.score(name, self._outcomes(self.given.actual, each)) for name, each in scores]

    def area_interval(self, area: Score) -> tuple[float, float]:
        """DeLong's, or with case weights its form by influences."""
        if not np.ptp(self.given.weights):
            positive = self.given.actual == self.stakes.positive
            return roc_auc_interval(positive, self.given.scores[area.name], positive=True)
        half = critical_value(CONFIDENCE) * area.error.size
        return max(area.value - half, 0), min(area.value + half, 1)

    def contrasts(self, label: int) -> dict[str, Contrast]:
        given = self.given
        return {
            name: Contrast(each, given.actual == label, given.weights)
            for name, each in given.scores.items()
        }

    def metrics(self, score: Score) -> dict[str, float]:
        names = [name for name in METRICS if name not in ("auc", "log_loss", "brier")]
        values = {name: METRICS[name].value(score.outcomes, self.stakes) for name in names}
        return values | {"total_cost": float((score.outcomes.confusion * self.stakes.costs).sum())}

    @cached_property
    def tests(self) -> list[PairTest]:
        return self._judge("accuracy").tests(self.accuracies) + self._judge("auc").tests(self.areas)
