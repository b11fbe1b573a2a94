"""The options that say what a good decision is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from terazi.io.files import PathLike
from terazi.messages.translation import N_
from terazi.options import checks
from terazi.options.declaration import DECIDING, Options, option

Costs = Mapping[tuple[Any, Any], float] | Iterable[str] | str
"""{(actual, predicted): cost}, or sentences such as "bad as good=5"."""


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
        N_('The cost of a mistake, as "ACTUAL as PREDICTED=N". Other mistakes cost 1.'),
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


@dataclass(frozen=True, kw_only=True)
class MetricOption(Options):
    heading = DECIDING

    metric: str | None = option(
        None,
        N_(
            "What ranks models and settings: cost if costs are given, else accuracy. Also"
            " balanced_accuracy, f1, auc, average_precision, log_loss, ..."
        ),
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
