"""`terazi.rank` and its result."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import polars as pl

from terazi.api.line_up import LineUp
from terazi.api.policy import context_of
from terazi.api.result import Reported
from terazi.data.reading.dataset import Dataset, read_dataset
from terazi.data.reading.sources import read_cells
from terazi.data.resampling.given_splits import GivenSplitter
from terazi.data.resampling.schemes import Resampling, resample
from terazi.data.weighting import weighting_notices
from terazi.evaluation.mean_ranks import MeanRanks, RankVerdict
from terazi.evaluation.result_checks import result_notices
from terazi.evaluation.run import Run
from terazi.evaluation.workers import Workers
from terazi.io.files import display_name
from terazi.learners.catalog import BASELINE
from terazi.messages.document import Block
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext
from terazi.options.command_line import command_line
from terazi.options.decisions import PolicyOptions
from terazi.options.jobs import RankOptions
from terazi.options.keywords import function_of
from terazi.options.python_call import is_array, is_splitter, name_in
from terazi.report.mean_ranks import ranks_blocks

if TYPE_CHECKING:
    from terazi.report.charts import Chart


class Ranking(Reported):
    """The result of `terazi.rank`: models' mean ranks over several tables.

    Print it to read it, or take all its figures from `to_dict`.
    """

    def __init__(self, ranks: MeanRanks, warnings: list[Notice], command: str) -> None:
        self._ranks, self._warnings, self._command = ranks, warnings, command

    @property
    def verdict(self) -> RankVerdict:
        """Which model ranks best.

        `best` has the best mean rank, and `tied` are not shown to be worse. Those of them in
        `equal` have its very mean rank.
        """
        return self._ranks.verdict

    @property
    def scores(self) -> pl.DataFrame:
        """A line for each ranked model on each table, the best model first.

        The columns are `name`, `mean_rank`, `table` and `score`.
        """
        lines = [
            (name, mean_rank, table, scores[name])
            for name, mean_rank in self._ranks.mean_ranks.items()
            for table, scores in self._ranks.scores.items()
        ]
        columns = ["name", "mean_rank", "table", "score"]
        return pl.DataFrame(lines, schema=columns, orient="row").fill_nan(None)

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
            "verdict": asdict(ranks.verdict),
        }

    def _blocks(self) -> list[Block]:
        return ranks_blocks(self._ranks)

    def _charts(self, wanted: str | None = None) -> "dict[str, Chart]":
        from terazi.report.gallery import ranks_charts

        return ranks_charts(self._ranks)

    def _page(self) -> str:
        from terazi.report.ranks_page import ranks_page

        return ranks_page(self._ranks, self._charts(), self.warnings, self._command)


@function_of(RankOptions)
def rank(options: RankOptions) -> Ranking:
    """Rank models over several tables, by Friedman's test and Nemenyi's critical difference.

    The baseline is scored but not ranked, since beating it would make the other models seem to
    differ.

    Returns
    -------
    Ranking
        Its `verdict` names the best model, and its `scores` has every score.
    """
    line_up, tables = LineUp.of(options.models), _named(options.tables)
    workers = Workers(options.jobs, options.progress, options.scheduler)
    if is_array(options.target) or is_array(options.weight):
        raise InputError(gettext("For several tables, target and weight must be names of columns."))
    prepared = {name: _dataset_and_resampling(data, options) for name, data in tables.items()}
    scores, warnings = {}, []
    for name, (dataset, resampling) in prepared.items():
        table = dataset.table
        context = context_of(table, PolicyOptions(metric=options.metric), options.seed)
        job = line_up.job(table, resampling, context)
        evaluation = Run(job, workers).execute()
        scores[name] = {each.name: each.value for each in evaluation.scores}
        about = gettext("{table}: {warning}")
        warnings += [
            Notice(notice.code, about.format(table=name, warning=notice.message))
            for notice in (
                *table.notices,
                *weighting_notices(table.weighting),
                *result_notices(evaluation),
            )
        ]
    ranked = [
        name
        for name in line_up.candidates
        if name != BASELINE and all(name in each for each in scores.values())
    ]
    if len(ranked) < 2:
        raise InputError(
            gettext("Ranking needs two models, besides the baseline, that run on every table.")
        )
    repeated = replace(options, tables=tuple(tables.values()), models=line_up.specs)
    ranks = MeanRanks(context.metric, scores, ranked, dict(job.learners))
    return Ranking(ranks, warnings, command_line("rank", repeated))


def _dataset_and_resampling(data: object, options: RankOptions) -> tuple[Dataset, Resampling]:
    if not is_splitter(options.resampling):
        dataset = read_dataset(data, options)
        return dataset, resample(dataset.table, name_in(options.resampling), options.seed)
    cells = read_cells(data, options)
    dataset = read_dataset(cells, options)
    return dataset, GivenSplitter(options.resampling, data, cells).resampling(dataset)


def _named(tables: Sequence[Any] | Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(tables, str) or not isinstance(tables, Sequence | Mapping) or len(tables) < 2:
        raise InputError(gettext("Ranking needs two tables or more. For one, use compare."))
    if isinstance(tables, Mapping):
        return {str(name): data for name, data in tables.items()}
    named: dict[str, Any] = {}
    for number, data in enumerate(tables, 1):
        name = display_name(data) if isinstance(data, str | os.PathLike) else f"table {number}"
        named[f"{name} ({number})" if name in named else name] = data
    return named
