"""`terazi.train`."""

from typing import Any

from terazi.api.arguments import context_of, name_of, with_threshold
from terazi.api.model import Model, _warn
from terazi.data.dataset import read_dataset
from terazi.evaluation.data_checks import table_notices
from terazi.evaluation.time_estimate import warn_of_long_work
from terazi.io.files import PathLike
from terazi.learners.specs import learner_for
from terazi.metrics.costs import Costs
from terazi.models.training import text_notices, train_model
from terazi.options.reading import TableOptions


def train(
    data: Any,
    target: str | None = None,
    *,
    model: Any = "c45",
    costs: Costs | None = None,
    cost_file: PathLike | None = None,
    metric: str | None = None,
    positive: object = None,
    threshold: float | None = None,
    recall: float | None = None,
    precision: float | None = None,
    seed: int = 0,
    **reading: Any,
) -> Model:
    """Train one model on all rows. The arguments are those of `terazi.compare`."""
    learner, name = learner_for(model), name_of(model)
    options = TableOptions.from_keywords({"target": target, **reading})
    read = read_dataset(data, options, measurements=learner.takes_measurements)
    table = read.table
    context = context_of(table, costs, cost_file, positive, metric, seed)
    context = with_threshold(context, table, threshold, recall, precision)
    warn_of_long_work({name: learner}, table, 1)
    trained = train_model(table, name, learner, context)
    _warn([*read.notices, *table_notices(table), *text_notices({name: learner}, table)])
    return Model(trained)
