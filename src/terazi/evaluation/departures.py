"""Which models did not run to the end, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from terazi.evaluation.comparison import Evaluation
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import listing, sentences

STOPPED, LEFT_OUT = "stopped", "left out"  # not a message


@dataclass(frozen=True)
class Departure:
    """Models that went the same way. An `expected` one is the race's own doing, and no warning."""

    names: tuple[str, ...]
    status: str
    reason: str
    expected: bool = True


def departures(evaluation: Evaluation) -> list[Departure]:
    kinds = (_fallen_behind, _unsuited, _failed, _cut_short)
    return [each for kind in kinds for each in kind(evaluation) if each.names]


def _fallen_behind(evaluation: Evaluation) -> Iterator[Departure]:
    for look, names in evaluation.stops.items():
        if look.job.trial_rows:
            message = ngettext(
                "{models} was far behind on a sample of {rows:,} rows, and went no further.",
                "{models} were far behind on a sample of {rows:,} rows, and went no further.",
                len(names),
            )
        else:
            message = ngettext(
                "{models} was clearly behind, and stopped after round {done:,} of {planned:,}.",
                "{models} were clearly behind, and stopped after round {done:,} of {planned:,}.",
                len(names),
            )
        reason = message.format(
            models=listing(names),
            rows=look.job.trial_rows,
            done=len(look.job.resampling.splits),
            planned=look.planned_rounds,
        )
        yield Departure(tuple(names), STOPPED, reason)


def _unsuited(evaluation: Evaluation) -> Iterator[Departure]:
    job = evaluation.job
    blind = tuple(name for name, why in job.left_out.items() if why == "only-text")
    message = ngettext(
        "{models} was left out: the table has only text, which it cannot read.",
        "{models} were left out: the table has only text, which they cannot read.",
        len(blind),
    )
    yield Departure(blind, LEFT_OUT, message.format(models=listing(blind)))
    costly = tuple(name for name, why in job.left_out.items() if why == "too-costly")
    message = ngettext(
        "{models} was left out: it would take too much time or memory on a table of this"
        " shape (rows: {rows:,}, columns: {columns:,}, classes: {classes:,}).",
        "{models} were left out: they would take too much time or memory on a table of this"
        " shape (rows: {rows:,}, columns: {columns:,}, classes: {classes:,}).",
        len(costly),
    ).format(
        models=listing(costly),
        rows=job.table.n_rows,
        columns=len(job.table.schema.used),
        classes=job.table.n_classes,
    )
    yield Departure(costly, LEFT_OUT, message)


def _failed(evaluation: Evaluation) -> Iterator[Departure]:
    for name, failure in evaluation.failures.items():
        left_out = gettext("{model} failed and is left out.").format(model=name)
        yield Departure((name,), LEFT_OUT, sentences(left_out, failure.message), expected=False)


def _cut_short(evaluation: Evaluation) -> Iterator[Departure]:
    job, planned = evaluation.job, evaluation.planned_rounds
    if job.trial_rows:
        reason = gettext(
            "The run was stopped early, so the result and its model rest on a sample of {rows:,}"
            " rows. A longer run would probably do better."
        ).format(rows=job.trial_rows)
        yield Departure(tuple(evaluation.results), STOPPED, reason, expected=False)
    elif (done := len(job.resampling.splits)) < planned:
        reason = ngettext(
            "The run was stopped, so the result rests on {done:,} round of {planned:,}.",
            "The run was stopped, so the result rests on {done:,} rounds of {planned:,}.",
            done,
        ).format(done=done, planned=planned)
        yield Departure(tuple(evaluation.results), STOPPED, reason, expected=False)
    unfinished = tuple(evaluation.unfinished)
    reason = gettext("The run was stopped before {models} finished a round.")
    yield Departure(unfinished, STOPPED, reason.format(models=listing(unfinished)), expected=False)


def sample_sentences(evaluation: Evaluation) -> list[str]:
    """Of the models that ran every round, but on fewer rows than the others."""
    job = evaluation.job
    message = gettext("{model} learns from a sample of {rows:,} rows, to save time and memory.")
    return [
        message.format(model=name, rows=rows)
        for name in evaluation.results
        if not job.trial_rows and (rows := job.learners[name].most_rows)
    ]
