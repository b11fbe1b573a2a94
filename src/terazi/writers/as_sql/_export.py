"""A trained model as one SELECT over the user's table."""

from collections.abc import Mapping

from sqlglot import exp

from terazi.data.schema import Schema
from terazi.messages.errors import InputError, Notice
from terazi.messages.notices import warn
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.models.trained import TrainedModel
from terazi.writers.as_sql import _limits, _policy
from terazi.writers.as_sql._engines import Engine, engine_named
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._reading import read_columns
from terazi.writers.as_sql._statement import statement
from terazi.writers.as_sql._structures import probabilities
from terazi.writers.as_sql._syntax import Value, cast


def select(model: TrainedModel, dialect: str, table: str) -> str:
    query, source, policy = Query(engine_named(dialect)), _table(table), model.policy
    columns = read_columns(query, model.schema)
    shares = _policy.after_prior(query, policy, probabilities(model.fitted, columns))
    outputs = {"prediction": _policy.prediction(policy, shares, columns)}
    for label, share in zip(model.schema.classes, shares, strict=True):
        outputs[f"p({label})"] = cast(share)
    if policy.referral_cost is not None:
        outputs["refer"] = _policy.referral(policy, shares, columns)
    return statement(query, source, _apart(outputs, model.schema, query.engine))


def _table(name: str) -> exp.Table:
    """Its parts are quoted, so whatever they hold stays a name."""
    parts = str(name).split(".")
    if len(parts) > 3 or not all(parts):
        message = gettext("{name} is not a table's name. Give NAME, or SCHEMA.NAME.")
        raise InputError(message.format(name=quote(str(name))))
    table, db, catalog = [*reversed(parts), "", ""][:3]
    return exp.table_(table, db or None, catalog or None, quoted=True)


def _apart(outputs: Mapping[str, Value], schema: Schema, engine: Engine) -> dict[str, Value]:
    """Under names that the training table does not have: `*` cannot rename a column, as `predict`
    does.
    """

    def compared(name: str) -> str:
        return name.lower() if engine.ignores_case_in_names else name

    taken = {compared(name) for name in (schema.target, *(each.name for each in schema.columns))}
    renamed = {}
    for wanted, value in outputs.items():
        name = wanted
        while compared(name) in taken:
            name = f"{name} (model)"
        if name != wanted:
            message = gettext("The name {wanted} is taken, so the query calls its column {name}.")
            warn([Notice("taken-name", message.format(wanted=quote(wanted), name=quote(name)))])
        _limits.check_name(engine, name)
        taken.add(compared(name))
        renamed[name] = value
    return renamed
