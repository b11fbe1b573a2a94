"""A learner that is given only a sample of a table that is too long for it."""

from terazi.compute.arrays import Ints
from terazi.data.resampling.splits import hold_out
from terazi.data.table import Table
from terazi.learners.catalog import LAZY
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.wrappers.base import Wrapper


class OnSample(Wrapper):
    """It learns from about `most_rows` rows. With one seed, all learners get the same ones."""

    most_rows: int

    def __init__(self, learner: Learner, most_rows: int) -> None:
        most_rows = min(most_rows, learner.most_rows or most_rows)
        learner = learner.learner if isinstance(learner, OnSample) else learner
        super().__init__(learner)
        self.complexity, self.most_rows = learner.complexity, most_rows

    def _as_large_as_sample(self, table: Table) -> Table:
        return table.take(table.all_rows[: self.most_rows])

    def seconds(self, table: Table) -> float:
        part = self._as_large_as_sample(table)
        growth = table.n_rows / part.n_rows if self.kind in LAZY else 1  # all rows are still tested
        return self.learner.seconds(part) * growth

    def megabytes(self, table: Table) -> float:
        return self.learner.megabytes(self._as_large_as_sample(table))

    def sample(self, table: Table, rows: Ints, context: Context) -> Ints:
        if len(rows) <= self.most_rows:
            return rows
        sample = hold_out(table, rows, self.most_rows / len(rows), context.random())
        return sample if len(sample) else rows  # one group cannot be divided

    def learn(self, table: Table, rows: Ints, context: Context) -> Fitted:
        part = table.sample(self.sample(table, rows, context))
        return self.learner.learn(part, part.all_rows, context)
