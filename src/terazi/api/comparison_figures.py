"""A comparison's figures as Python wants them: a typed verdict, and frames."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from terazi.api.selection import yes_or_no
from terazi.compute.arrays import Longs
from terazi.evaluation.comparison import Evaluation
from terazi.evaluation.cost_range import CostRange
from terazi.evaluation.summaries import model_entries
from terazi.evaluation.verdict import Verdict
from terazi.messages.document import plain
from terazi.messages.names import unused_name
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

Columns = list[tuple[str, pl.Series]]


@dataclass(frozen=True)
class ComparisonVerdict(Verdict):
    """`Comparison.verdict` describes its attributes."""

    cost_range: CostRange | None

    @classmethod
    def of(cls, verdict: Verdict, cost_range: CostRange | None) -> "ComparisonVerdict":
        low, high = verdict.expected_interval
        without_numpy = replace(verdict, expected_interval=(float(low), float(high)))
        return cls(**vars(without_numpy), cost_range=cost_range)


def scores_frame(evaluation: Evaluation) -> pl.DataFrame:
    lines: list[dict[str, Any]] = []
    for model in plain(model_entries(evaluation)):
        low, high = model["interval"] or (None, None)
        line = {"name": model["name"], "score": model["score"], "low": low, "high": high}
        line |= {key: model[key] for key in ("train_score", "fit", "status", "rounds")}
        lines.append(
            line | {key: each for key, each in model["metrics"].items() if key not in line}
        )
    kinds: dict[str, Any] = dict.fromkeys(lines[0], pl.Float64)
    kinds |= dict.fromkeys(("name", "fit", "status"), pl.String) | {"rounds": pl.List(pl.Float64)}
    return pl.DataFrame(lines, schema=kinds)


def predictions_frame(evaluation: Evaluation, row_numbers: Longs) -> pl.DataFrame:
    classes = pl.Series(evaluation.job.table.schema.class_values().tolist())
    columns: dict[str, pl.Series] = {}
    for name, cells in prediction_columns(evaluation, row_numbers, classes):
        # A target may be called "round".
        columns[unused_name(name, lambda each: each in columns)] = cells
    return pl.DataFrame(columns)


def prediction_columns(evaluation: Evaluation, row_numbers: Longs, classes: pl.Series) -> Columns:
    """`classes` are the values to write for the schema's."""
    job = evaluation.job
    splits, schema = job.resampling.splits, job.table.schema
    columns = [
        ("row", pl.Series(row_numbers[splits.test_rows])),
        ("round", pl.Series(splits.rounds + 1)),
        (schema.target, classes.gather(job.table.labels[splits.test_rows])),
    ]
    if (amounts := job.table.amounts_of(splits.test_rows)) is not None:
        by_column = zip(schema.amounts, amounts.T, strict=True)
        columns += [(name, pl.Series(each, nan_to_null=True)) for name, each in by_column]
    for name in evaluation.ranking:
        tested = evaluation.holding(name)
        outcomes = tested.results[name].held_out
        if tested.job.trial_rows != job.trial_rows:  # it was tested on other rows
            outcomes = outcomes.part(slice(0))
        n_missing = len(splits.test_rows) - len(outcomes.actual)
        own = [
            (name, classes.gather(outcomes.decided)),
            *_referral_and_probabilities(name, outcomes, schema.classes, job.context.policy),
        ]
        columns += [(title, cells.extend_constant(None, n_missing)) for title, cells in own]
    return columns


def _referral_and_probabilities(
    name: str, outcomes: Outcomes, classes: tuple[str, ...], policy: DecisionPolicy
) -> Iterator[tuple[str, pl.Series]]:
    if (referred := policy.referred(outcomes.probabilities, outcomes.amounts)) is not None:
        yield f"{name} refer", yes_or_no(referred)  # not a message
    for label, probabilities in zip(classes, outcomes.probabilities.T, strict=True):
        yield f"{name} p({label})", pl.Series(probabilities)
