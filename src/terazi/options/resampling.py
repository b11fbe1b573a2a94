"""The options that say which models are tested, and how."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from terazi.messages.translation import N_
from terazi.options import checks
from terazi.options.declaration import TESTING, Options, option

Models = str | Iterable[Any] | Mapping[str, Any]
Progress = Callable[[int, int], None]
"""Called with the number of tasks done and the number of all tasks."""


@dataclass(frozen=True, kw_only=True)
class ModelsOption(Options):
    models: Models | None = option(
        None,
        N_(
            "A model, as knn or knn:k=5,vote=inverse. Alternatives, as in knn:k=1/5/15, are tuned."
            ' "all" is every model.'
        ),
        python_help=N_("Give a list, or a dict by name, of these and scikit-learn classifiers."),
        typed_as=Sequence[str] | None,
        flag="--model",
    )


@dataclass(frozen=True, kw_only=True)
class SeedOption(Options):
    seed: int = option(
        0, N_("The seed of every random choice. By default 0."), check=checks.whole_number(0)
    )


@dataclass(frozen=True, kw_only=True)
class ResamplingOptions(SeedOption):
    """How models are tested on any table."""

    heading = TESTING

    resampling: str | None = option(
        None,
        N_(
            "The scheme is cv:10, cv:10x5 (five repeats), loo, holdout:0.33, subsample:30,"
            " bootstrap:200 or bootstrap632:200. By default 10 folds, repeated on small tables."
        ),
    )
    jobs: int | None = option(
        None,
        N_("The number of threads. By default one a core."),
        check=checks.whole_number(1),
        repeated=False,
    )
    scheduler: Any = option(
        None,
        N_("The address of a Dask scheduler to run the work on."),
        python_help=N_("It may also be a distributed.Client."),
        typed_as=str | None,
        repeated=False,
    )
    progress: Progress | None = option(
        None,
        N_("A function to call with the number of tasks done and the number of all tasks."),
        python_only=True,
    )


@dataclass(frozen=True, kw_only=True)
class EvaluationOptions(ResamplingOptions):
    """How models are tested on one table."""

    heading = TESTING

    test: Any = option(
        None, N_("A table to test on, instead of resampling."), typed_as=str | None, file="read"
    )
    group: str | None = option(
        None, N_("A column whose equal rows must stay on one side of every split.")
    )
    time: str | None = option(None, N_("A column of times: train on the past only."))
    margin: float | None = option(
        None,
        N_("The largest difference in score that is too small to matter. By default 0.01."),
        check=checks.number(0),
    )
    learning_curves: bool = option(
        False, N_("Also score each model on growing shares of the training rows.")
    )
    validation_curves: bool = option(
        False,
        N_(
            "Also give the training and held-out error at each value of a setting, as in --model"
            " knn:k=1/5/15, to show underfitting and overfitting."
        ),
    )
    importance: bool = option(
        False, N_("Also measure how much the picked model needs each column.")
    )
    time_limit: float | None = option(
        None,
        N_(
            "After so many seconds, give the verdict on what is done. Training the model to save or"
            " to report comes on top."
        ),
        check=checks.seconds,
    )
