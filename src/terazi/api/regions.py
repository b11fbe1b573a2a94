"""Drawing a model's decision regions."""

from collections.abc import Sequence

from terazi.data.reading.new_rows import read_rows_with_any_targets
from terazi.evaluation.regions import decision_regions, region_columns
from terazi.io.files import PathLike
from terazi.messages.notices import warn
from terazi.messages.translation import gettext
from terazi.models.trained import TrainedModel
from terazi.options import checks
from terazi.options.charts import picture_format
from terazi.options.jobs import ExplainOptions
from terazi.report.charts import save_chart
from terazi.report.regions_chart import regions_chart


def draw_regions(
    trained: TrainedModel, names: Sequence[str], options: ExplainOptions, path: PathLike
) -> None:
    """The notices of `data` are raised as warnings."""
    picture_format(path)
    for flag, value in (("--row", options.row), ("--set", options.set)):
        if value is not None:
            checks.refuse_together("--regions", flag, gettext("Ask for one at a time."))
    columns, table = region_columns(trained.schema, names), None
    if options.data is not None:
        table = read_rows_with_any_targets(trained.schema, options.data, options)
        warn(table.notices)
    save_chart(regions_chart(decision_regions(trained, columns, table)), path)
