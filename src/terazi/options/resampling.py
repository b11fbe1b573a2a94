"""The options that say which models are tested, and how."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Protocol

from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.options import checks
from terazi.options.declaration import TESTING, Options, option
from terazi.options.reading import AS_VALUES, NameOrValues

Models = str | Iterable[Any] | Mapping[str, Any]
Progress = Callable[[int, int], None]
"""Called with the number of tasks done and the number of all tasks."""


class Splitter(Protocol):
    """As scikit-learn's: `split(X, y, groups)` gives each round's training and test positions."""

    def split(self, *arguments: Any, **keywords: Any) -> Iterable[Any]: ...


def _scheme_or_splitter(name: str, value: Any) -> Any:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return f"cv:{value}"
    if isinstance(value, type) or not (hasattr(value, "split") or isinstance(value, Iterable)):
        message = gettext(
            'resampling must be a scheme such as "cv:5", a number of folds, a splitter such as'
            " KFold(5), or pairs of training and test positions, not {value!r}."
        )
        raise InputError(message.format(value=value))
    return value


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

    resampling: str | int | Splitter | Iterable[Any] | None = option(
        None,
        N_(
            "The scheme is cv:10, cv:10x5 (five repeats), loo, holdout:0.33, subsample:30,"
            " bootstrap:200 or bootstrap632:200. By default 10 folds, repeated on small tables."
        ),
        python_help=N_(
            "It may also be a number of folds, a scikit-learn splitter, or (train, test) pairs of"
            " row positions."
        ),
        check=_scheme_or_splitter,
        typed_as=str | None,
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
        repeated=False,
    )


@dataclass(frozen=True, kw_only=True)
class EvaluationOptions(ResamplingOptions):
    """How models are tested on one table."""

    heading = TESTING

    test: Any = option(
        None,
        N_("A table to test on, instead of resampling."),
        python_help=N_("It may also be a pair (X, y)."),
        typed_as=str | None,
        file="read",
    )
    group: NameOrValues | None = option(
        None,
        N_("A column whose equal rows must stay on one side of every split."),
        python_help=AS_VALUES,
        typed_as=str | None,
    )
    time: NameOrValues | None = option(
        None,
        N_("A column of times: train on the past only."),
        python_help=AS_VALUES,
        typed_as=str | None,
    )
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
