"""The options of `export`."""

from dataclasses import dataclass

from terazi.messages.translation import N_
from terazi.options.declaration import REQUIRED, Options, option


@dataclass(frozen=True)
class ExportOptions(Options):
    dialect: str = option(
        REQUIRED, N_("The database: sqlite, duckdb, postgres, or mysql, which suits MariaDB too.")
    )
    table: str = option(
        "data", N_("The table or view that holds the rows, as NAME or SCHEMA.NAME.")
    )
