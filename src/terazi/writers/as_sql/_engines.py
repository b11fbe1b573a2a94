"""The database engines: how each is named, and its documented limits."""

from dataclasses import dataclass

from terazi.messages.names import locate
from terazi.messages.translation import gettext


@dataclass(frozen=True)
class Engine:
    """`dialect` is the name that both users and sqlglot know it by.

    `fence` ends a stage, so that the planner does not paste its values into each of their uses.
    An engine that `packs_rows` can carry a whole row of the table through the stages as one value.
    """

    dialect: str
    title: str
    fence: str
    packs_rows: bool
    tree_height: int = 24
    most_columns: int | None = None
    most_stages: int | None = None
    most_bytes: int | None = None


SQLITE = Engine(
    "sqlite", "SQLite", "LIMIT -1 OFFSET 0", packs_rows=False, tree_height=5, most_columns=2000, most_bytes=10**9
)
DUCKDB = Engine("duckdb", "DuckDB", "", packs_rows=True)
POSTGRES = Engine("postgres", "PostgreSQL", "OFFSET 0", packs_rows=True, most_columns=1664)
MYSQL = Engine(
    "mysql",
    "MySQL",
    "LIMIT 18446744073709551615",
    packs_rows=False,
    most_columns=1017,
    most_stages=60,
    most_bytes=2**24,
)
ENGINES = {engine.dialect: engine for engine in (SQLITE, DUCKDB, POSTGRES, MYSQL)}


def engine_named(dialect: str) -> Engine:
    names = list(ENGINES)
    return ENGINES[names[locate(dialect, names, gettext("There is no dialect {name}."))]]
