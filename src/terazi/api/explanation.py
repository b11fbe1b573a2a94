"""Gathering a model's explanation of itself or of one row."""

from dataclasses import asdict, replace

from terazi import writers
from terazi.api.change import explained_change
from terazi.api.policy import judged_by
from terazi.data.reading.typed_case import table_or_case
from terazi.data.table import Table
from terazi.data.weighting import weighting_entry
from terazi.evaluation.importance import Importance, columns_to_shuffle, losses, ranked
from terazi.evaluation.summaries import decision_entries, policy_entries
from terazi.io.files import PathLike
from terazi.learners.contract import Context
from terazi.messages import document
from terazi.messages.abridging import Extent
from terazi.messages.document import Block
from terazi.messages.errors import InputError
from terazi.messages.notices import warn
from terazi.messages.translation import gettext
from terazi.metrics.metric import Metric
from terazi.models.predictor import Prediction, Predictor
from terazi.models.trained import TrainedModel
from terazi.options import checks
from terazi.options.decisions import MetricFunction
from terazi.options.jobs import ExplainOptions
from terazi.options.reading import FileOptions
from terazi.reasons.contributions import Explainer
from terazi.reasons.one_row import Breakdown
from terazi.reasons.partial_dependence import can_be_probed, influences
from terazi.reasons.sampling import TooWideToSample
from terazi.report.models import decision_blocks, expected_cost_blocks, model_blocks
from terazi.report.reasons import breakdown_blocks, dependence_blocks
from terazi.working.cases import case_working
from terazi.writers import Explanation
from terazi.writers.view import View


def explanation(
    trained: TrainedModel, options: ExplainOptions, training: Explanation
) -> Explanation:
    """The notices of `data` are raised as warnings, and are also among the facts.

    `training` is the working of the model's training, which is empty unless it was asked for.
    """
    is_typed, options = options.set is not None, with_case_as_row(trained, options)
    data, row, extent = options.data, options.row, options.working
    if options.change:
        return explained_change(trained, options, is_typed=is_typed)
    if data is None:
        if row is not None or (extent and not training.blocks):
            raise InputError(gettext("--row and --steps need a table: explain MODEL DATA."))
        return _of_model(trained, training)
    predictor = Predictor(trained, options)
    if row is not None:
        table = predictor.read_row(data, row)
        explained = _of_row(predictor, table, None if is_typed else row, extent)
    elif extent:
        from terazi.working.trees.saved import saved_tree_working  # it loads the grower

        table = predictor.read_labelled(data)
        explained = _of_model(trained, Explanation([])) + saved_tree_working(trained, table, extent)
    else:
        raise InputError(gettext("With a table, name a row with --row N, or ask for --steps."))
    warn(table.notices)
    return explained + Explanation([], {"warnings": [asdict(each) for each in table.notices]})


def with_case_as_row(trained: TrainedModel, options: ExplainOptions) -> ExplainOptions:
    """A typed case is row 1 of a table of its own."""
    if options.set is None:
        return options
    if options.row is not None:
        checks.refuse_together("--set", "--row", gettext("Type one case, or give a table."))
    case = table_or_case(trained.schema, options.data, options.set)
    return replace(options, data=case, row=1, set=None)


def _of_model(trained: TrainedModel, training: Explanation) -> Explanation:
    facts: dict[str, object] = {
        "kind": trained.kind,
        "name": trained.name,
        "target": trained.schema.target,
        "classes": trained.schema.classes,
        "rows": trained.rows,
        "weighting": weighting_entry(trained.weighting),
        **policy_entries(trained.policy, trained.schema.classes),
        "threshold": trained.policy.threshold,
        "promise": trained.promise and trained.promise.entry(),
    }
    return Explanation(model_blocks(trained), facts) + training + description(trained)


def description(trained: TrainedModel) -> Explanation:
    """A model in its own terms and, if those hide it, which way its columns push."""
    if not (writers.is_opaque(trained) and can_be_probed(trained)):
        return writers.describe(trained)
    directions = dependence_blocks(influences(trained, View.of(trained).positive))
    own = writers.describe(trained, ranks_columns=False)
    return Explanation([*own.blocks, *directions], own.facts)


def _of_row(
    predictor: Predictor, row: Table, number: int | None, extent: Extent | None
) -> Explanation:
    """A typed case has no `number`."""
    trained, prediction = predictor.model, predictor.predict_table(row)
    facts: dict[str, object] = {"kind": trained.kind, "row": number or 1}
    if trained.schema.classes:
        facts |= decision_entries(prediction)
        probabilities, decision = prediction.probabilities[0], int(prediction.decisions[0])
        blocks = decision_blocks(trained, number, probabilities, decision)
        blocks += expected_cost_blocks(prediction)
    else:
        facts["prediction"] = estimate = prediction.values[0]
        if number is None:
            message = gettext("This case: {estimate:g}.")
        else:
            message = gettext("Row {number:,}: {estimate:g}.")
        blocks = [message.format(number=number, estimate=estimate)]
    # The reasons call an unseen value blank, which would puzzle a reader without this.
    unseen = [notice.message for notice in row.notices if notice.code == "new-values"]
    try:
        breakdown = _breakdown(prediction, row)
    except TooWideToSample as refusal:
        facts["contributions"] = None
        reasons: list[Block] = [str(refusal)]
    else:
        facts["contributions"] = {
            "class": breakdown.label,
            "base": breakdown.base,
            "columns": [asdict(part) for part in breakdown.parts],
        }
        reasons = breakdown_blocks(breakdown)
    if extent is None:
        own_terms = writers.explain_row(trained, row, steps=False)
        return Explanation([*blocks, *unseen, *reasons], facts) + own_terms
    working = writers.explain_row(trained, row, steps=True) + case_working(trained, row, extent)
    return Explanation([*blocks, *unseen], facts) + working  # the reasons are no part of it


def _breakdown(prediction: Prediction, row: Table) -> Breakdown:
    label = int(prediction.decisions[0]) if row.n_classes else 0
    return Breakdown.of(Explainer.of(prediction.model), row, label)


def draw_row(trained: TrainedModel, options: ExplainOptions, path: PathLike) -> None:
    """The notices of `data` are raised as warnings."""
    from terazi.report.charts import save_chart
    from terazi.report.reason_charts import waterfall

    is_typed, options = options.set is not None, with_case_as_row(trained, options)
    if options.data is None or options.row is None:
        raise InputError(gettext("To draw a row's reasons, give a table and name the row."))
    predictor = Predictor(trained, options)
    row = predictor.read_row(options.data, options.row)
    breakdown = _breakdown(predictor.predict_table(row), row)
    if is_typed:
        title = gettext("Why this case gets {prediction}")
    else:
        title = gettext("Why row {number:,} gets {prediction}")
    title = title.format(
        number=options.row, prediction=breakdown.label or document.number(breakdown.total)
    )
    save_chart(waterfall(breakdown, title), path)
    warn(row.notices)


def importances(
    trained: TrainedModel,
    data: object,
    options: FileOptions,
    metric: str | MetricFunction | None = None,
    seed: int = 0,
) -> tuple[list[Importance], Metric]:
    """The notices of `data` are raised as warnings."""
    if data is None or not trained.schema.classes:
        message = gettext(
            "Importance needs a classifier, and a table of held-out rows with their classes."
        )
        raise InputError(message)
    table = Predictor(trained, options).read_labelled(data)
    warn(table.notices)
    usual = "accuracy" if trained.policy.is_zero_one else "cost"
    context = judged_by(Context(trained.policy, seed=seed), metric or usual, table)
    names = columns_to_shuffle(table)
    lost = losses(trained.fitted, trained.policy, table, names, context)
    return ranked(names, lost), context.metric
