"""`terazi.train`."""

from dataclasses import replace

from terazi.api.arrays import with_named_columns
from terazi.api.line_up import Candidate
from terazi.api.model import Model
from terazi.api.policy import context_of, with_positive_notice
from terazi.data.reading.dataset import read_dataset
from terazi.evaluation.data_checks import table_notices
from terazi.evaluation.time_estimate import warn_of_long_work
from terazi.learners.tracing import Tracer
from terazi.messages.notices import warn
from terazi.metrics.costs import amount_columns
from terazi.models.training import text_notices, train_model
from terazi.options.jobs import TrainOptions
from terazi.options.keywords import function_of


@function_of(TrainOptions, listed=("weight", "ignore"))
def train(options: TrainOptions) -> Model:
    """Train one model on all rows, without testing it.

    To learn how good a model is, use `compare` and take its `model`.

    Returns
    -------
    Model
        It can predict, explain itself and be saved.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> train(X, y, model="nb").predict(X[:2]).tolist()
    [0, 0]
    """
    options = with_named_columns(options)
    candidate = Candidate.of(options.model)
    name, learner = candidate.name, candidate.learner
    if not (options.costs or options.cost_file):
        options = replace(options, costs=candidate.costs)
    dataset = read_dataset(
        options.data,
        options,
        measurements=learner.takes_measurements,
        amounts=amount_columns(options.costs),
    )
    dataset = with_positive_notice(dataset, options.positive)
    table = dataset.table
    context = context_of(table, options, options.seed if candidate.seed is None else candidate.seed)
    candidate.check_costs(table, context)
    warn_of_long_work({name: learner}, table, 1)
    tracer = Tracer(options.working) if options.working else None
    trained = train_model(table, name, learner, replace(context, tracer=tracer))
    warn([*dataset.table.notices, *table_notices(table), *text_notices({name: learner}, table)])
    model = Model(trained)
    model._tracer = tracer
    return model
