"""`terazi.compare`, and the run behind it."""

from dataclasses import replace

from terazi.api.budget import comparison_context
from terazi.api.comparison import Comparison
from terazi.api.line_up import LineUp
from terazi.api.picking import checked_pick, tested_model
from terazi.api.policy import with_positive_notice
from terazi.compute.importing import importing_meanwhile
from terazi.data.dataset import read_dataset
from terazi.data.new_rows import with_test_rows
from terazi.data.schemes import given_test
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.importance import across_folds
from terazi.evaluation.learning_curves import learning_curves
from terazi.evaluation.run import Run
from terazi.evaluation.workers import Workers
from terazi.evaluation.workload import raced
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.metrics.costs import amount_columns
from terazi.options.command_line import command_line
from terazi.options.jobs import CompareOptions
from terazi.options.keywords import function_of


@function_of(CompareOptions)
def compare(options: CompareOptions) -> Comparison:
    """Find out which model is best for a table, how sure that is, and what its mistakes cost."""
    return ComparisonRun(options).execute()


class ComparisonRun:
    """Making one reads the table and refuses what is wrong. No model is fitted until `execute`."""

    def __init__(self, options: CompareOptions) -> None:
        line_up = LineUp.of(options.models)
        _refuse_rival_splits(options)
        with importing_meanwhile("scipy.special"):  # every verdict needs it
            dataset = read_dataset(
                options.data,
                options,
                group=options.group,
                time=options.time,
                by=options.by if options.test is None else None,
                amounts=amount_columns(options.costs),
            )
        dataset = with_positive_notice(dataset, options.positive)
        if options.test is None:
            table = dataset.table
            resampling = line_up.resampling(table, options.resampling, options.seed)
        else:
            dataset, table, source = with_test_rows(dataset, options.test, options, options.by)
            resampling = given_test(table, dataset.table.n_rows, source)
        job = line_up.job(table, resampling, comparison_context(dataset.table, table, options))
        pick = None if options.pick is None else checked_pick(options.pick, job)
        if line_up.is_default:
            job = raced(job, in_full=[pick] if pick else [])
        self._dataset = dataset
        self._workers = Workers(options.jobs, options.progress, options.scheduler)
        self._run = Run(job, self._workers, options.margin)
        self._options = replace(
            options,
            target=table.schema.target,
            models=line_up.specs,
            pick=pick,
            resampling=resampling.spec if options.test is None else None,
        )

    def stop(self) -> None:
        """From any thread: make `execute` give its result from what is done."""
        self._run.stop()

    def execute(self) -> Comparison:
        options, evaluation = self._options, self._run.execute()
        job, curves, importance = evaluation.job, {}, []
        if options.learning_curves:
            curves = learning_curves(job, _tested_on_all_rows(evaluation), self._workers)
        if options.importance and (picked := tested_model(options.pick, evaluation)):
            importance = across_folds(job, picked, self._workers)
        command = command_line("compare", options)
        return Comparison(self._dataset, evaluation, curves, importance, command, options.pick)


def _tested_on_all_rows(evaluation: Evaluation) -> list[str]:
    """With the models that were stopped, unless a sample was all that they were worth."""
    stopped = [name for name, look in evaluation.stopped.items() if not look.job.trial_rows]
    return [*evaluation.results, *stopped]


def _refuse_rival_splits(options: CompareOptions) -> None:
    rivals = sum(each is not None for each in (options.group, options.time, options.test))
    if rivals > 1 or (options.resampling and options.test is not None):
        raise InputError(
            gettext("Give only one of --group, --time and --test, and no --resampling with --test.")
        )
