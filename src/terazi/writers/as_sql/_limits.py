"""Refusing a query that an engine would not take."""

from collections.abc import Sequence

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.writers.as_sql._engines import Engine

MOST_NODES = 1_000_000


def check_stages(engine: Engine, stages: Sequence[Sequence[str]]) -> None:
    widest = max(map(len, stages), default=0) + 1  # one carries the row
    if engine.most_columns and widest > engine.most_columns:
        message = gettext(
            "This model needs {count:,} columns at once, and {engine} allows {limit:,}. Use"
            " --dialect duckdb, or train a smaller model."
        )
        raise InputError(
            message.format(count=widest, engine=engine.title, limit=engine.most_columns)
        )


def check_nodes(count: int) -> None:
    if count > MOST_NODES:
        message = gettext(
            "This model's trees would take {count:,} nodes in SQL, and the limit is {limit:,}."
            " Train boost, or grow fewer or smaller trees with the settings trees and min_leaf."
        )
        raise InputError(message.format(count=count, limit=MOST_NODES))
