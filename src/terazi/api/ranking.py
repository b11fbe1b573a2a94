"""`terazi.rank` and its result."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from terazi.api.arguments import Models, context_of, learners_of, specs_of, usable, workers_of
from terazi.api.repeating import command_line
from terazi.api.result import Reported
from terazi.data.dataset import read_dataset
from terazi.data.schemes import resample
from terazi.evaluation.comparison import evaluate
from terazi.evaluation.mean_ranks import MeanRanks
from terazi.evaluation.result_checks import result_notices
from terazi.evaluation.runner import Job
from terazi.evaluation.workers import Progress
from terazi.io.files import display_name
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block
from terazi.messages.errors import InputError, Notice
from terazi.options.reading import TableOptions
from terazi.report.mean_ranks import ranks_blocks

if TYPE_CHECKING:
    from terazi.report.charts import Chart


class Ranking(Reported):
    """The result of `terazi.rank`. Print it, or take its figures from `to_dict`."""

    def __init__(self, ranks: MeanRanks, warnings: list[Notice], command: str) -> None:
        self._ranks, self._warnings, self._command = ranks, warnings, command

    @property
    def warnings(self) -> list[Notice]:
        return list(self._warnings)

    def _entries(self) -> dict[str, Any]:
        ranks = self._ranks
        test = {key: value for key, value in asdict(ranks.test).items() if key != "mean_ranks"}
        return {
            "metric": ranks.metric.name,
            "tables": [{"name": name, "scores": scores} for name, scores in ranks.scores.items()],
            "models": [
                {"name": name, "mean_rank": rank} for name, rank in ranks.mean_ranks.items()
            ],
            "friedman": test,
            "verdict": {"best": ranks.best, "tied": ranks.tied},
        }

    def _blocks(self) -> list[Block]:
        return ranks_blocks(self._ranks)

    def _charts(self) -> "dict[str, Chart]":
        from terazi.report.gallery import ranks_charts

        return ranks_charts(self._ranks)

    def _page(self) -> str:
        from terazi.report.pages import ranks_page

        return ranks_page(self._ranks, self._charts(), self.warnings, self._command)


def rank(
    tables: Sequence[Any] | Mapping[str, Any],
    target: str | None = None,
    *,
    models: Models | None = None,
    metric: str | None = None,
    resampling: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Ranking:
    """Rank models over several tables, by Friedman's test and Nemenyi's critical difference.

    The arguments are those of `terazi.compare`. The baseline is scored but not ranked, since
    beating it would make the other models seem to differ.
    """
    learners, workers = learners_of(models), workers_of(jobs, progress, scheduler)
    options = TableOptions.from_keywords({"target": target, **reading})
    readings = {name: read_dataset(data, options) for name, data in _named(tables).items()}
    scores, warnings = {}, []
    for name, read in readings.items():
        context = context_of(read.table, None, None, None, metric, seed)
        scheme, able = resample(read.table, resampling, seed), usable(learners, models, read.table)
        evaluation = evaluate(Job(read.table, scheme, able, context), workers)
        scores[name] = {each.name: each.value for each in evaluation.scores}
        notices = [*read.notices, *result_notices(evaluation)]
        warnings += [Notice(notice.code, f"{name}: {notice.message}") for notice in notices]
    ranked = [
        name
        for name in learners
        if name != BASELINE and all(name in each for each in scores.values())
    ]
    if len(ranked) < 2:
        raise InputError("Ranking needs two models, besides the baseline, that run on every table.")
    named = {"models": specs_of(models), "metric": metric, "resampling": resampling, "seed": seed}
    command = command_line("rank", _named(tables).values(), asdict(options) | named)
    return Ranking(MeanRanks(context.metric, scores, ranked), warnings, command)


def _named(tables: Sequence[Any] | Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(tables, str) or not isinstance(tables, Sequence | Mapping) or len(tables) < 2:
        raise InputError("Ranking needs two tables or more. For one, use compare.")
    if isinstance(tables, Mapping):
        return {str(name): data for name, data in tables.items()}
    named: dict[str, Any] = {}
    for number, data in enumerate(tables, 1):
        name = display_name(data) if isinstance(data, str | os.PathLike) else f"table {number}"
        named[f"{name} ({number})" if name in named else name] = data
    return named
