"""The options of each published function, and so of its command."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.options import checks
from terazi.options.budget import TopOption
from terazi.options.change import ChangeOptions
from terazi.options.decisions import (
    AS_FUNCTION,
    CostOptions,
    MetricFunction,
    MetricOption,
    PolicyOptions,
    PositiveOption,
)
from terazi.options.declaration import REQUIRED, Options, declared, option
from terazi.options.groups import ByOption
from terazi.options.matrix import MatrixOptions
from terazi.options.predicting import SetOption
from terazi.options.python_call import is_array
from terazi.options.reading import (
    AS_VALUES,
    DataArgument,
    FileOptions,
    NameOrValues,
    TableOptions,
    WeightOption,
)
from terazi.options.resampling import (
    EvaluationOptions,
    ModelsOption,
    ResamplingOptions,
    SeedOption,
)
from terazi.options.steps import StepsOptions

Format = Literal["text", "rules", "sql", "dot", "json"]
_WITHOUT_DATA = N_("Without data, give the values themselves, or a dict of them by name.")


@dataclass(frozen=True, kw_only=True)
class CompareOptions(
    StepsOptions,
    ByOption,
    EvaluationOptions,
    TopOption,
    PolicyOptions,
    ModelsOption,
    TableOptions,
    DataArgument,
):
    pick: str | None = option(
        None,
        N_(
            "The model to save and to explain in the report: one of the comparison by its name, or"
            " recommended, best or readable. By default the recommended one."
        ),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        rivals = [*self.threshold_options, *([] if self.refer is None else ["refer"])]
        if self.top is not None and rivals:
            reason = gettext("Each is a rule for which rows to act on. Give one of them.")
            checks.refuse_together("--top", f"--{rivals[0]}", reason)


@dataclass(frozen=True)
class DescribeOptions(PositiveOption, TableOptions, DataArgument):
    pass


@dataclass(frozen=True, kw_only=True)
class TrainOptions(StepsOptions, SeedOption, PolicyOptions, TableOptions, DataArgument):
    model: Any = option(
        "c45",
        N_("The model, as nb or knn:k=5. By default c45."),
        python_help=N_("It may also be a scikit-learn classifier."),
        typed_as=str,
    )


@dataclass(frozen=True)
class _TablesArgument(Options):
    tables: Sequence[Any] | Mapping[str, Any] = option(
        REQUIRED,
        N_("Two tables or more."),
        python_help=N_("Give a list, or a dict by name, of paths and frames."),
        typed_as=Sequence[str],
        flag="DATA",
        argument=True,
        file="read",
    )


@dataclass(frozen=True)
class RankOptions(ResamplingOptions, MetricOption, ModelsOption, TableOptions, _TablesArgument):
    pass


@dataclass(frozen=True)
class ScoreOptions(
    StepsOptions, MatrixOptions, ByOption, TopOption, CostOptions, WeightOption, FileOptions
):
    data: Any = option(
        None,
        N_("A table of true classes and predictions, or - for CSV on standard input."),
        python_help=N_("It may also be a pandas or Polars frame, an array, or a dict of columns."),
        typed_as=str | None,
        argument=True,
        leading_hyphen=True,
        file="read",
    )
    target: NameOrValues | None = option(
        None,
        N_("The column of true classes. DATA needs it."),
        python_help=AS_VALUES,
        typed_as=str | None,
    )
    _: KW_ONLY
    predicted: NameOrValues = option(
        (),
        N_("A column of predicted classes."),
        python_help=_WITHOUT_DATA,
        check=checks.names,
        typed_as=Sequence[str],
    )
    scores: NameOrValues = option(
        (),
        N_("A column in which higher means that the positive class is likelier."),
        python_help=_WITHOUT_DATA,
        check=checks.names,
        typed_as=Sequence[str],
        flag="--score",
    )
    metric: str | MetricFunction | None = option(
        None,
        N_(
            "What ranks the predicted classes: cost, given costs, else accuracy. Also"
            " balanced_accuracy, f1, f_score:beta=2, weighted_accuracy:tp=2,fn=2, ..."
        ),
        python_help=AS_FUNCTION,
        typed_as=str | None,
    )

    def __post_init__(self) -> None:
        if self.data is None and self.matrix is None and is_array(self.target):
            self._gather_arrays()
        super().__post_init__()
        if self.matrix is not None:
            self._refuse_options_of_a_table()
        elif self.classes:
            raise InputError(gettext("--classes names the classes of --matrix, which is missing."))
        elif self.data is None:
            raise InputError(
                gettext("Give a table of predictions with --target, or a matrix with --matrix.")
            )
        elif self.target is None:
            raise InputError(gettext("Name the column of true classes with --target."))
        if self.metric is not None and self.top is not None:
            reason = gettext("A list is judged by its precision or, given costs, by its cost.")
            checks.refuse_together("--top", "--metric", reason)

    def _gather_arrays(self) -> None:
        """Without a table, `predicted` and `scores` hold the values, and become the table."""
        columns: dict[str, Any] = {}
        for name, usual in (("predicted", "prediction"), ("scores", "score")):
            given = getattr(self, name)
            if not isinstance(given, Mapping):
                given = {usual: given} if is_array(given) and len(given) else {}
            columns |= given
            object.__setattr__(self, name, tuple(given))
        object.__setattr__(self, "data", columns or None)

    def _refuse_options_of_a_table(self) -> None:
        if self.data is not None:
            reason = gettext("Give one of them, and put the whole matrix in quotes.")
            checks.refuse_together("--matrix", "DATA", reason)
        allowed = {
            "metric",
            *declared(StepsOptions),
            *declared(MatrixOptions),
            *declared(CostOptions),
        }
        for name, each in declared(ScoreOptions).items():
            value = getattr(self, name)
            is_set = value is not None if each.default is None else value != each.default
            if name not in allowed and is_set:
                reason = gettext("That option is for a table of predictions.")
                checks.refuse_together("--matrix", each.spelling, reason)


@dataclass(frozen=True)
class ExplainOptions(StepsOptions, ChangeOptions, SetOption, FileOptions):
    data: Any = option(
        None,
        N_("A table, for a row's explanation or for the working."),
        typed_as=str | None,
        argument=True,
        leading_hyphen=True,
        file="read",
    )
    _: KW_ONLY
    row: int | None = option(
        None, N_("The row to explain, counting from 1."), check=checks.whole_number(1)
    )
    format: Format = option(
        "text", N_("The form to give the model in. By default text."), repeated=False
    )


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


@dataclass(frozen=True)
class ExportOptions(Options):
    dialect: str = option(
        REQUIRED, N_("The database: sqlite, duckdb, postgres, or mysql, which suits MariaDB too.")
    )
    table: str = option(
        "data", N_("The table or view that holds the rows, as NAME or SCHEMA.NAME.")
    )
