"""`terazi.compare` and its result."""

from typing import Any

from terazi.api.arguments import Models, context_of, learners_of, whole
from terazi.api.result import Result
from terazi.data.options import TableOptions
from terazi.data.reading import Reading, read_table
from terazi.data.schemes import resample
from terazi.document import Block
from terazi.errors import Notice
from terazi.evaluation.comparison import Evaluation, evaluate
from terazi.evaluation.results import comparison_entries
from terazi.evaluation.runner import Job
from terazi.evaluation.workers import Progress, Workers
from terazi.metrics.costs import Costs
from terazi.report.comparison import comparison_blocks


class Comparison(Result):
    """The result of `terazi.compare`. Print it, or take its figures from `to_dict`."""

    def __init__(self, reading: Reading, evaluation: Evaluation) -> None:
        self._reading, self._evaluation = reading, evaluation

    @property
    def warnings(self) -> list[Notice]:
        return [*self._reading.notices, *self._evaluation.failure_notices]

    def _entries(self) -> dict[str, Any]:
        data = self._reading.to_dict(self._evaluation.judge.stakes.positive)
        return {"data": data, **comparison_entries(self._evaluation)}

    def _blocks(self) -> list[Block]:
        return comparison_blocks(self._reading, self._evaluation)


def compare(
    data: Any,
    target: str | None = None,
    *,
    models: Models | None = None,
    costs: Costs | None = None,
    metric: str | None = None,
    positive: object = None,
    resampling: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Comparison:
    """Find out which model is best for a table, how sure that is, and what its mistakes cost."""
    learners = learners_of(models)
    workers = Workers(None if jobs is None else whole("jobs", jobs, 1), progress)
    read = read_table(data, TableOptions.from_keywords({"target": target, **reading}))
    context = context_of(read.table, costs, positive, metric, seed)
    job = Job(read.table, resample(read.table, resampling, seed), learners, context)
    return Comparison(read, evaluate(job, workers))
