"""The size of exported queries, and the time that each engine takes to score all of adult.

.ci/with-databases python -m benchmarks.sql [SPEC...] prints that table of the manual.
"""

import os
import sys

import terazi
from benchmarks.harness import call, shared
from tests import databases
from tests.writers.real_tables import real_frame

SPECS = ["c45", "ensemble"]


def measured(model, rows, dialect):
    """The query's size and time, once its answers have been held to `predict`'s."""
    query = model.to_sql(dialect=dialect)
    with databases.connect(dialect) as database:
        database.load(rows)
        timed = call(lambda: database.run(query), repeats=1)
    databases.assert_as_predicted(timed.result, model, rows)
    return f"{len(query.encode()) / 1000:,.0f} kB, {timed}"


def run(specs):
    servers = databases.SERVER_VARIABLES
    dialects = [each for each in databases.DIALECTS if each not in servers]
    dialects += [each for each, variable in servers.items() if variable in os.environ]
    rows = real_frame(shared(), "adult")
    print("| model |", " | ".join(dialects), "|\n" + "| --- " * (len(dialects) + 1) + "|")
    for spec in specs:
        model = terazi.train(rows, model=spec)
        cells = [measured(model, rows, dialect) for dialect in dialects]
        print(f"| `{spec}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    run(sys.argv[1:] or SPECS)
