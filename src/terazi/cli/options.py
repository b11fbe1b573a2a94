"""Options that several commands share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter, Token

from terazi.options.reading import FileOptions, TableOptions

READING = Group("Reading the table", sort_key=3)
DECIDING = Group("What a good decision is", sort_key=1)
TESTING = Group("How models are tested", sort_key=2)


def _whole(_: object, tokens: Sequence[Token]) -> int:
    """The parser's own converter would round 2.7 to 3."""
    try:
        return int(tokens[0].value)
    except ValueError:
        raise ValueError("It must be a whole number.") from None


Whole = Annotated[int, Parameter(converter=_whole)]
Data = Annotated[str, Parameter(allow_leading_hyphen=True)]
Specs = Annotated[
    Sequence[str],
    Parameter(
        name="--model",
        help="A model, as knn or knn:k=5,vote=inverse. Alternatives, as in knn:k=1/5/15, are tuned."
        ' Repeatable; "all" is every model.',
    ),
]
File = Annotated[FileOptions, Parameter(name="*", group=READING)]
Reading = Annotated[TableOptions, Parameter(name="*", group=READING)]
Flag = Annotated[bool, Parameter(negative=())]
Report = Annotated[str | None, Parameter(help="An HTML report to write.")]
Json = Annotated[Flag, Parameter(name="--json", help="Print one JSON object.")]


@Parameter(name="*", group=DECIDING)
@dataclass(frozen=True, kw_only=True)
class Stakes:
    """What is at stake.

    Parameters
    ----------
    costs
        The cost of a mistake, as "ACTUAL as PREDICTED=N". Repeatable. Others cost 1.
    cost_file
        A table of costs: a row for each actual class, a column for each predicted one.
    positive
        The class that precision and recall are about. Of two classes, by default the rarer.
    """

    costs: Annotated[Sequence[str], Parameter(name="--cost", allow_leading_hyphen=True)] = ()
    cost_file: str | None = None
    positive: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None


@Parameter(name="*", group=DECIDING)
@dataclass(frozen=True, kw_only=True)
class Goal(Stakes):
    """What a good decision is.

    Parameters
    ----------
    metric
        What ranks models and settings: cost if costs are given, else accuracy. Also
        balanced_accuracy, f1, auc, log_loss, ...
    threshold
        Decide for the positive class from this probability up.
    recall
        Choose the threshold, on the training rows, to reach this recall.
    precision
        Choose the threshold, on the training rows, to reach this precision.
    """

    metric: str | None = None
    threshold: float | None = None
    recall: float | None = None
    precision: float | None = None


@Parameter(name="*", group=TESTING)
@dataclass(frozen=True, kw_only=True)
class Trial:
    """How models are tested on any table.

    Parameters
    ----------
    resampling
        cv:10, cv:10x5 (five repeats), loo, holdout:0.33, subsample:30, bootstrap:200 or
        bootstrap632:200. By default 10 folds, repeated on small tables.
    seed
        The seed of every random choice. By default 0.
    jobs
        The number of threads. By default one a core.
    scheduler
        The address of a Dask scheduler to run the work on.
    """

    resampling: str | None = None
    seed: Whole = 0
    jobs: Whole | None = None
    scheduler: str | None = None


@Parameter(name="*", group=TESTING)
@dataclass(frozen=True, kw_only=True)
class Testing(Trial):
    """How models are tested on one table.

    Parameters
    ----------
    test
        A table to test on, instead of resampling.
    group
        A column whose equal rows must stay on one side of every split.
    time
        A column of times: train on the past only.
    margin
        The largest difference in score that is too small to matter. By default 0.01.
    learning_curves
        Also score each model on growing shares of the training rows.
    importance
        Also measure how much the recommended model needs each column.
    """

    test: str | None = None
    group: str | None = None
    time: str | None = None
    margin: float | None = None
    learning_curves: Flag = False
    importance: Flag = False
