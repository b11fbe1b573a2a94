"""The options that say what a good decision is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from terazi.io.files import PathLike
from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.options import checks
from terazi.options.declaration import DECIDING, Options, option
from terazi.options.priors import Prior, prior_sentences

LARGEST_COST = 1e100
Costs = Mapping[tuple[Any, Any], float | str] | Iterable[str] | str
"""{(actual, predicted): cost}, or sentences such as "bad as good=5" or "bad as good=2*amount"."""
MetricFunction = Callable[..., Any]
AS_FUNCTION = N_(
    "It may also be a function metric(actual, predicted), in which higher is better, or a"
    " scikit-learn scorer."
)


def _readable_twice(name: str, costs: Any) -> Costs:
    """An iterator is not."""
    return costs if isinstance(costs, Mapping | str) else checks.names(name, costs)


def _fee(name: str, value: Any) -> float:
    """No fee that is past the limit could ever be paid."""
    return min(checks.number(0)(name, value), LARGEST_COST)


@dataclass(frozen=True, kw_only=True)
class PositiveOption(Options):
    heading = DECIDING

    positive: object = option(
        None,
        N_("The class that precision and recall are about. Of two classes, by default the rarer."),
        leading_hyphen=True,
        typed_as=str | None,
    )


@dataclass(frozen=True, kw_only=True)
class CostOptions(PositiveOption):
    heading = DECIDING

    costs: Costs | None = option(
        None,
        N_(
            'The cost of a mistake, as "ACTUAL as PREDICTED=N". N may be a multiple of a column, as'
            " in 0.6*amount. Other mistakes cost 1."
        ),
        check=_readable_twice,
        python_help=N_("Give a list of these, or a dict of costs by (actual, predicted)."),
        typed_as=Sequence[str] | None,
        flag="--cost",
        leading_hyphen=True,
    )
    cost_file: PathLike | None = option(
        None,
        N_("A table of costs: a row for each actual class, a column for each predicted one."),
        typed_as=str | None,
        file="read",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.costs and self.cost_file is not None:
            raise InputError(gettext("Give costs with --cost or with --cost-file, not both."))


@dataclass(frozen=True, kw_only=True)
class MetricOption(Options):
    heading = DECIDING

    metric: str | MetricFunction | None = option(
        None,
        N_(
            "What ranks models and settings: cost, given costs or --refer, else accuracy. Also"
            " balanced_accuracy, f1, f_score:beta=2, weighted_accuracy:tp=2,fn=2, auc,"
            " average_precision, log_loss, ..."
        ),
        python_help=AS_FUNCTION,
        typed_as=str | None,
    )


@dataclass(frozen=True, kw_only=True)
class PolicyOptions(MetricOption, CostOptions):
    heading = DECIDING

    threshold: float | None = option(
        None,
        N_("Decide for the positive class from this probability up."),
        check=checks.number(0, 1),
    )
    recall: float | None = option(
        None,
        N_("Choose the threshold, on the training rows, to reach this recall."),
        check=checks.number(0, 1),
    )
    precision: float | None = option(
        None,
        N_("Choose the threshold, on the training rows, to reach this precision."),
        check=checks.number(0, 1),
    )
    refer: float | None = option(
        None,
        N_("Let a doubtful row go to a person, who decides it rightly, at this cost."),
        check=_fee,
    )
    prior: Prior | None = option(
        None,
        N_(
            'A class\'s share where the model will be used, as "bad=0.05". Classes that are not'
            " named share the rest in proportion."
        ),
        python_help=N_("Give a list of these, or a dict of shares by class."),
        check=prior_sentences,
        typed_as=Sequence[str] | None,
        leading_hyphen=True,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        asked = self.threshold_options
        if len(asked) > 1:
            raise InputError(gettext("Give only one of --threshold, --recall and --precision."))
        if asked and self.refer is not None:
            reason = gettext("A row is referred by its costs, which a threshold would overrule.")
            checks.refuse_together("--refer", f"--{asked[0]}", reason)

    @property
    def threshold_options(self) -> list[str]:
        """The names of those that are given."""
        names = ("threshold", "recall", "precision")
        return [name for name in names if getattr(self, name) is not None]
