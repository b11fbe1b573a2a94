"""The list that `predict --top` draws up: each row's rank, and whether it is selected."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from terazi.compute.arrays import Bools, Floats
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext, ngettext
from terazi.metrics.budget import gains_of_acting, ranks
from terazi.models.predictor import Prediction
from terazi.models.trained import TrainedModel
from terazi.options.budget import Budget
from terazi.options.predicting import PredictOptions


@dataclass(eq=False)
class Selection:
    """It sees every block of a table, keeping one number a row, and then ranks them all."""

    COLUMNS = ("rank", "selected")

    budget: Budget
    positive: int
    by_gain: bool
    _priorities: list[Floats] = field(default_factory=list)

    @classmethod
    def asked_for(cls, trained: TrainedModel, options: PredictOptions) -> "Selection | None":
        if options.budget is None:
            if options.positive is not None:
                raise InputError(gettext("--positive says what --top looks for. Give --top too."))
            return None
        if not trained.schema.classes:
            raise InputError(gettext("--top needs a classifier, and this model predicts a number."))
        positive = trained.policy.positive
        if options.positive is not None:
            positive = trained.schema.class_index(options.positive)
        if positive is None:
            raise InputError(gettext("Say which class --top looks for, with --positive CLASS."))
        return cls(options.budget, positive, by_gain=not trained.policy.is_zero_one)

    def add(self, prediction: Prediction) -> None:
        if self.by_gain:
            self._priorities.append(gains_of_acting(prediction.expected_costs, self.positive))
        else:
            self._priorities.append(prediction.probabilities[:, self.positive].copy())

    def columns(self) -> Iterator[dict[str, pl.Series]]:
        """Those of each block, in turn."""
        places = ranks(np.concatenate(self._priorities))
        size = self.budget.rows_of(len(places))
        ends = np.cumsum([len(block) for block in self._priorities])
        for block in np.split(places, ends[:-1]):
            yield dict(zip(self.COLUMNS, [pl.Series(block), yes_or_no(block <= size)], strict=True))

    def notices(self) -> Iterator[Notice]:
        priorities = np.concatenate(self._priorities)
        if not (size := self.budget.rows_of(len(priorities))):
            return
        last = np.partition(priorities, -size)[-size]
        tied, above = int((priorities == last).sum()), int((priorities > last).sum())
        if above + tied > size:
            message = ngettext(
                "The model cannot tell apart {tied:,} rows at the end of the list. It has room for"
                " {count:,}, so the first in the table was selected.",
                "The model cannot tell apart {tied:,} rows at the end of the list. It has room for"
                " {count:,}, so the first in the table were selected.",
                size - above,
            )
            yield Notice("top-tie", message.format(tied=tied, count=size - above))
        if self.by_gain and (paying := int((priorities >= 0).sum())) < size:
            message = gettext(
                "From rank {rank:,} on, acting on a row is expected to cost more than it gains."
                " A shorter list would do better."
            )
            yield Notice("top-loss", message.format(rank=paying + 1))


def yes_or_no(answers: Bools) -> pl.Series:
    return pl.Series(["no", "yes"]).gather(answers.astype(np.int32))
