"""Options that several commands share."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from cyclopts import Group, Parameter, Token

from terazi.data.options import FileOptions, TableOptions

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
Specs = Annotated[Sequence[str], Parameter(name="--model", show_default=False)]
File = Annotated[FileOptions, Parameter(name="*", group=READING, show_default=False)]
Reading = Annotated[TableOptions, Parameter(name="*", group=READING, show_default=False)]
Json = Annotated[bool, Parameter(name="--json", help="Print one JSON object.", show_default=False)]


@Parameter(name="*", group=DECIDING, show_default=False)
@dataclass(frozen=True, kw_only=True)
class Goal:
    """What a good decision is.

    Parameters
    ----------
    cost
        The cost of a mistake, as "ACTUAL as PREDICTED=N". Repeatable. Others cost 1.
    metric
        What ranks the models: cost if costs are given, else accuracy. Also balanced_accuracy, f1,
        auc, log_loss, ...
    positive
        The class that precision and recall are about. Of two classes, by default the rarer.
    """

    cost: Annotated[Sequence[str], Parameter(allow_leading_hyphen=True)] = ()
    metric: str | None = None
    positive: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None

    def keywords(self) -> dict[str, Any]:
        given = asdict(self)
        return {"costs": given.pop("cost"), **given}


@Parameter(name="*", group=TESTING, show_default=False)
@dataclass(frozen=True, kw_only=True)
class Trial:
    """How models are tested.

    Parameters
    ----------
    resampling
        cv:10 or cv:10x5 (five repeats). By default 10 folds, repeated on small tables.
    seed
        The seed of every random choice. By default 0.
    jobs
        The number of threads. By default one a core.
    """

    resampling: str | None = None
    seed: Whole = 0
    jobs: Whole | None = None
