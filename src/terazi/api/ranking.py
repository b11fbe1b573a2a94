"""`terazi.rank` and its result."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from terazi.api.line_up import LineUp
from terazi.api.policy import context_of
from terazi.api.result import Reported
from terazi.data.dataset import read_dataset
from terazi.data.schemes import resample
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
from terazi.report.mean_ranks import ranks_blocks

if TYPE_CHECKING:
    from terazi.report.charts import Chart


class Ranking(Reported):
    """The result of `terazi.rank`. Print it, or take its figures from `to_dict`."""

    def __init__(self, ranks: MeanRanks, warnings: list[Notice], command: str) -> None:
        self._ranks, self._warnings, self._command = ranks, warnings, command

    @property
    def verdict(self) -> RankVerdict:
        """The model with the best mean rank, and those that cannot be told from it."""
        return self._ranks.verdict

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
    """
    line_up, tables = LineUp.of(options.models), _named(options.tables)
    workers = Workers(options.jobs, options.progress, options.scheduler)
    datasets = {name: read_dataset(data, options) for name, data in tables.items()}
    scores, warnings = {}, []
    for name, dataset in datasets.items():
        table = dataset.table
        context = context_of(table, PolicyOptions(metric=options.metric), options.seed)
        job = line_up.job(table, resample(table, options.resampling, options.seed), context)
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
