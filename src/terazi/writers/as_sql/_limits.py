"""Refusing a query that an engine would not take."""

from collections.abc import Sequence

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.writers.as_sql._engines import Engine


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
