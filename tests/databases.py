"""Real SQL engines, holding tables as a user would, and the comparison of a query with `predict`.

Nothing here uses sqlglot, so a fault in its spelling cannot cancel itself out.
"""

import os
import sqlite3
import uuid
import warnings
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import polars as pl

from terazi.models.predictor import Predictor

DIALECTS = ("sqlite", "duckdb", "postgres", "mysql")
SERVER_VARIABLES = {"postgres": "TERAZI_POSTGRES", "mysql": "TERAZI_MYSQL"}
TOLERANCE = 1e-4
ROW_NUMBER = "row number"
"""A column that `load` adds, since a query's rows come in no order."""

USUAL_TYPES = {
    pl.String: "TEXT",
    pl.Null: "TEXT",
    pl.Boolean: "BOOLEAN",
    pl.Int8: "SMALLINT",
    pl.Int16: "SMALLINT",
    pl.Int32: "INTEGER",
    pl.Int64: "BIGINT",
    pl.Float32: "REAL",
    pl.Float64: "DOUBLE PRECISION",
    pl.Decimal: "DECIMAL(18, 6)",
    pl.Date: "DATE",
    pl.Datetime: "TIMESTAMP",
}
OWN_TYPES = {
    "sqlite": {pl.Boolean: "INTEGER", pl.Date: "TEXT", pl.Datetime: "TEXT"},
    "mysql": {pl.String: "VARCHAR(100)", pl.Float32: "FLOAT", pl.Datetime: "DATETIME(6)"},
}


@dataclass
class Database:
    dialect: str
    cursor: Any

    def quoted(self, name):
        mark = "`" if self.dialect == "mysql" else '"'
        return mark + name.replace(mark, mark * 2) + mark

    def load(self, rows, table="data", types=None):
        """Replace `table`. `types` gives SQL types by column name, where the usual won't do."""
        rows = rows.with_columns(pl.int_range(rows.height).alias(ROW_NUMBER))
        by_dtype = USUAL_TYPES | OWN_TYPES.get(self.dialect, {})
        types = {name: by_dtype[dtype.base_type()] for name, dtype in rows.schema.items()} | (
            types or {}
        )
        columns = ", ".join(f"{self.quoted(name)} {types[name]}" for name in rows.columns)
        self.cursor.execute(f"DROP TABLE IF EXISTS {self.quoted(table)}")
        self.cursor.execute(f"CREATE TABLE {self.quoted(table)} ({columns})")
        self._insert(rows, self.quoted(table))

    def _insert(self, rows, table):
        if self.dialect == "postgres":
            with self.cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows.iter_rows():
                    copy.write_row(row)
            self.cursor.execute(f"ANALYZE {table}")
        elif self.dialect == "duckdb":
            self.cursor.register("loaded rows", _ArrowStream(rows))
            self.cursor.execute(f'INSERT INTO {table} SELECT * FROM "loaded rows"')
        elif self.dialect == "mysql":
            places = ", ".join(["%s"] * rows.width)
            self.cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows.rows())
        else:
            as_text = rows.with_columns(
                pl.col(pl.Date, pl.Decimal).cast(pl.String),
                pl.col(pl.Datetime).dt.to_string("%Y-%m-%d %H:%M:%S%.f"),
            )
            places = ", ".join("?" * rows.width)
            self.cursor.executemany(f"INSERT INTO {table} VALUES ({places})", as_text.rows())

    def run(self, query):
        """The result's columns by name, in the loaded order if it has the row numbers."""
        self.cursor.execute(query)
        names = [column[0] for column in self.cursor.description]
        assert len(set(names)) == len(names), names
        rows = list(self.cursor.fetchall())
        if ROW_NUMBER in names:
            place = names.index(ROW_NUMBER)
            rows.sort(key=lambda row: row[place])
        return {name: [row[place] for row in rows] for place, name in enumerate(names)}

    def assert_agrees(self, model, rows, table="data", types=None):
        """Load `rows`, run the model's query, and hold it to `predict`. Gives the result."""
        self.load(rows, table, types)
        result = self.run(model.to_sql(dialect=self.dialect, table=table))
        assert_as_predicted(result, model, rows)
        return result


@dataclass
class _ArrowStream:
    """Given a Polars frame itself, DuckDB asks for pyarrow."""

    frame: pl.DataFrame

    def __arrow_c_stream__(self, requested_schema=None):
        return self.frame.__arrow_c_stream__(requested_schema)


@contextmanager
def connect(dialect):
    """An empty database of its own, so that processes can share a server."""
    if dialect not in SERVER_VARIABLES:
        with closing(_embedded(dialect)) as connection:
            yield Database(dialect, connection.cursor())
        return
    name = f"terazi_{uuid.uuid4().hex}"
    with closing(_server(dialect)) as connection:
        cursor = connection.cursor()
        cursor.execute(f"CREATE SCHEMA {name}")
        cursor.execute(f"USE {name}" if dialect == "mysql" else f"SET search_path = {name}")
        try:
            yield Database(dialect, cursor)
        finally:
            cursor.execute(f"DROP SCHEMA {name}" + ("" if dialect == "mysql" else " CASCADE"))


def _embedded(dialect):
    if dialect == "sqlite":
        return sqlite3.connect(":memory:")
    import duckdb

    return duckdb.connect(config={"autoinstall_known_extensions": False})


def _server(dialect):
    url = os.environ[SERVER_VARIABLES[dialect]]
    if dialect == "postgres":
        import psycopg

        return psycopg.connect(url, autocommit=True)
    import pymysql

    parts = urlsplit(url)
    return pymysql.connect(
        host=parts.hostname,
        port=parts.port or 3306,
        user=parts.username,
        password=parts.password or "",
        autocommit=True,
    )


def assert_as_predicted(result, model, rows):
    """The probabilities within TOLERANCE, and the same decisions wherever that settles them."""
    with warnings.catch_warnings(action="ignore"):
        prediction = Predictor(model._trained).predict(rows)
    classes = prediction.model.schema.classes
    assert result[ROW_NUMBER] == list(range(rows.height))
    probabilities = np.array([result[f"p({label})"] for label in classes], dtype=float).T
    np.testing.assert_allclose(probabilities, prediction.probabilities, rtol=0, atol=TOLERANCE)

    clear = ~_near_ties(prediction)
    assert clear.any(), "every row is a near tie"
    # A class may come back as its name, or as the number or boolean that it was given as.
    places = {value: place for place, value in enumerate(model.classes)}
    places |= {label: place for place, label in enumerate(classes)}
    decisions = np.array([places[value] for value in result["prediction"]])
    np.testing.assert_array_equal(decisions[clear], prediction.decisions[clear])
    if prediction.referred is not None:
        referred = np.where(prediction.referred, "yes", "no")
        np.testing.assert_array_equal(np.array(result["refer"])[clear], referred[clear])


def _near_ties(prediction):
    """The rows whose decision or referral changes if a probability moves by the tolerance."""
    policy, amounts = prediction.model.policy, prediction.amounts
    decisions, referred = prediction.decisions, prediction.referred
    nudges = np.eye(prediction.probabilities.shape[1]) * 2 * TOLERANCE
    near = np.zeros(len(decisions), dtype=bool)
    for nudge in (*nudges, *-nudges):
        moved = np.clip(prediction.probabilities + nudge, 0, None)
        moved /= moved.sum(axis=1, keepdims=True)
        near |= policy.decide(moved, amounts) != decisions
        if referred is not None:
            near |= policy.referred(moved, amounts) != referred
    return near
