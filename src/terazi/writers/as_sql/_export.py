"""A trained model as one SELECT over the user's table."""

from sqlglot import exp

from terazi.models.trained import TrainedModel
from terazi.writers.as_sql import _policy
from terazi.writers.as_sql._engines import engine_named
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._reading import read_columns
from terazi.writers.as_sql._statement import statement
from terazi.writers.as_sql._structures import probabilities
from terazi.writers.as_sql._syntax import cast


def select(model: TrainedModel, dialect: str, table: str) -> str:
    query, policy = Query(engine_named(dialect)), model.policy
    columns = read_columns(query, model.schema)
    shares = _policy.after_prior(query, policy, probabilities(model.fitted, columns))
    outputs = {"prediction": _policy.prediction(policy, shares, columns)}
    for label, share in zip(model.schema.classes, shares, strict=True):
        outputs[f"p({label})"] = cast(share)
    if policy.referral_cost is not None:
        outputs["refer"] = _policy.referral(policy, shares, columns)
    return statement(query, exp.table_(table, quoted=True), outputs)
