"""`explain --change`: the smallest change that alters one row's decision."""

from dataclasses import asdict

from terazi.data.table import Table
from terazi.evaluation.summaries import decision_entries
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.notices import warn
from terazi.messages.translation import gettext
from terazi.models.counterfactual import Change, smallest_change
from terazi.models.predictor import Predictor
from terazi.models.trained import TrainedModel
from terazi.options import checks
from terazi.options.jobs import ExplainOptions
from terazi.report.change import change_blocks
from terazi.report.models import decision_blocks, expected_cost_blocks
from terazi.writers import Explanation


def explained_change(
    trained: TrainedModel, options: ExplainOptions, *, is_typed: bool
) -> Explanation:
    """The row's notices are raised as warnings, and are also among the facts."""
    if options.working:
        checks.refuse_together("--change", "--steps", gettext("Ask for one at a time."))
    if options.data is None or options.row is None:
        raise InputError(gettext("--change needs one row: give DATA and --row N, or --set."))
    if not trained.schema.classes:
        raise InputError(gettext("--change needs a model that decides a class, not a number."))
    names = [column.name for column in trained.schema.columns]
    problem = gettext("The model has no column {name}.")
    fixed = [names[locate(name, names, problem)] for name in options.fixed]
    predictor = Predictor(trained, options)
    row = predictor.read_row(options.data, options.row)
    warn(row.notices)
    before, change = predictor.predict_table(row), smallest_change(predictor, row, fixed)
    facts = {
        "kind": trained.kind,
        "row": options.row,
        **decision_entries(before),
        "change": change and {**decision_entries(change.prediction), "values": _values(change)},
        "warnings": [asdict(each) for each in row.notices],
    }
    decided = decision_blocks(
        trained,
        None if is_typed else options.row,
        before.probabilities[0],
        int(before.decisions[0]),
    )
    return Explanation(
        [*decided, *expected_cost_blocks(before), *change_blocks(row, change, fixed)], facts
    )


def _values(change: Change) -> dict[str, str | float]:
    columns = change.row.schema.features
    return {columns[feature].name: _value(change.row, feature) for feature in change.features}


def _value(row: Table, feature: int) -> str | float:
    if row.schema.features[feature].kind != "numeric":
        return row.cell(feature, 0)
    number = float(row.numbers[feature, 0])
    return int(number) if number.is_integer() else number
