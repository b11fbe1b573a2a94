"""The database engines: how each is named, and its documented limits."""

from dataclasses import dataclass

from terazi.messages.names import locate
from terazi.messages.translation import gettext


@dataclass(frozen=True)
class Engine:
    """`dialect` is the name that both users and sqlglot know it by.

    `fence` ends a stage, so that the planner does not paste its values into each of their uses.
    An engine that `packs_rows` can carry a whole row of the table through the stages as one value.
    `tree_height` is how many of a tree's tests may stand inside one another.
    The limits on nodes are ours. docs/methods/sql.md has the measurements.
    """

    dialect: str
    title: str
    fence: str
    packs_rows: bool
    tree_height: int = 24
    most_tree_nodes: int = 200_000
    most_boosted_nodes: int = 700_000
    most_columns: int | None = None
    most_stages: int | None = None
    most_bytes: int | None = None
    longest_name: int | None = None
    counts_name_in_bytes: bool = False
    ignores_case_in_names: bool = True


SQLITE = Engine(
    "sqlite",
    "SQLite",
    fence="LIMIT -1 OFFSET 0",
    packs_rows=False,
    tree_height=5,  # before 3.46 its parser has a stack of 100, and a test takes up to 10
    most_columns=2000,  # SQLITE_MAX_COLUMN
    most_bytes=10**9,  # SQLITE_MAX_SQL_LENGTH
)
DUCKDB = Engine(
    "duckdb",
    "DuckDB",
    fence="",
    packs_rows=True,
    most_tree_nodes=60_000,  # either takes it about 4 GB of memory
    most_boosted_nodes=500_000,
)
POSTGRES = Engine(
    "postgres",
    "PostgreSQL",
    # No limit, but the planner takes it for a tenth of the rows. After a few stages the estimated
    # cost is thus too low for JIT compilation, which takes longer than running a large model.
    fence="LIMIT (SELECT CAST(NULL AS BIGINT))",
    packs_rows=True,
    most_columns=1664,
    most_bytes=2**30 - 1,
    longest_name=63,
    counts_name_in_bytes=True,
    ignores_case_in_names=False,
)
MYSQL = Engine(
    "mysql",
    "MySQL",
    fence="LIMIT 18446744073709551615",
    packs_rows=False,
    most_columns=4096,
    most_stages=63,
    most_bytes=2**24,  # MariaDB's max_allowed_packet, which is the smaller
    longest_name=256,
)
ENGINES = {engine.dialect: engine for engine in (SQLITE, DUCKDB, POSTGRES, MYSQL)}
OTHER_NAMES = {"postgresql": "postgres", "mariadb": "mysql"}


def engine_named(dialect: str) -> Engine:
    names, wanted = list(ENGINES), OTHER_NAMES.get(str(dialect).lower(), dialect)
    return ENGINES[names[locate(wanted, names, gettext("There is no dialect {name}."))]]
