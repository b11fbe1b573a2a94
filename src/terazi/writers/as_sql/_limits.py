"""Refusing a query that an engine would not take."""

from collections.abc import Sequence

from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import quote, sentences
from terazi.writers.as_sql._engines import Engine


def check_tree_nodes(engine: Engine, count: int) -> None:
    remedy = N_("Train boost, or grow fewer or smaller trees with the settings trees and min_leaf.")
    _check_nodes(engine, count, engine.most_tree_nodes, remedy)


def check_boosted_nodes(engine: Engine, count: int) -> None:
    remedy = N_("Train additive, or boost with lower settings of trees and bags.")
    _check_nodes(engine, count, engine.most_boosted_nodes, remedy)


def _check_nodes(engine: Engine, count: int, limit: int, remedy: str) -> None:
    if count > limit:
        reason = gettext(
            "This model's trees have {count:,} nodes to write as SQL, and the limit for {engine} is"
            " {limit:,}."
        ).format(count=count, engine=engine.title, limit=limit)
        raise InputError(sentences(reason, gettext(remedy)))


def check_stages(engine: Engine, widths: Sequence[int]) -> None:
    """`widths` are the numbers of columns in each SELECT."""
    columns = N_("This query needs {count:,} columns at once, and {engine} allows {limit:,}.")
    _check(engine, max(widths), engine.most_columns, columns)
    stages = N_("This query needs {count:,} nested SELECTs, and {engine} allows {limit:,}.")
    _check(engine, len(widths), engine.most_stages, stages)


def check_length(engine: Engine, sql: str) -> None:
    length = N_("This query has {count:,} bytes, and by default {engine} allows {limit:,}.")
    _check(engine, len(sql.encode()), engine.most_bytes, length)


def _check(engine: Engine, count: int, limit: int | None, problem: str) -> None:
    if limit is not None and count > limit:
        reason = gettext(problem).format(count=count, engine=engine.title, limit=limit)
        remedy = gettext("Train a smaller model, such as logistic, or use another dialect.")
        raise InputError(sentences(reason, remedy))


def check_name(engine: Engine, name: str) -> None:
    """PostgreSQL would cut a long name short, and so make two columns one."""
    length = len(name.encode()) if engine.counts_name_in_bytes else len(name)
    if engine.longest_name is not None and length > engine.longest_name:
        message = gettext(
            "The column {name} needs a name of length {count:,}, and {engine} allows {limit:,}."
            " Shorten that class in the training table."
        )
        places = {"name": quote(name), "engine": engine.title, "limit": engine.longest_name}
        raise InputError(message.format(count=length, **places))
