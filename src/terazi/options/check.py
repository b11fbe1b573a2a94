"""The options of `check`."""

from dataclasses import KW_ONLY, dataclass

from terazi.messages.translation import N_
from terazi.options.decisions import MetricFunction
from terazi.options.declaration import option
from terazi.options.groups import ByOption
from terazi.options.reading import DataArgument, FileOptions, NameOrValues


@dataclass(frozen=True)
class CheckOptions(ByOption, FileOptions, DataArgument):
    target: NameOrValues | None = option(
        None,
        N_("The rows' true classes, unless data has them in the model's class column."),
        python_only=True,
    )
    _: KW_ONLY
    metric: MetricFunction | None = option(
        None,
        N_("The function or scorer that the model was chosen by, which no model file holds."),
        python_only=True,
    )
