"""Reading and typing a 200 MB CSV, beside pandas.read_csv."""

import sys

import polars as pl

from benchmarks.harness import Timed, process, record, scratch
from benchmarks.tables import synthetic

TIMED = "import sys, time; {}; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
OURS = TIMED.format(
    "from terazi.data.reading.dataset import read_dataset;"
    "from terazi.options.reading import TableOptions",
    "read_dataset(sys.argv[1], TableOptions())",
)
PANDAS = TIMED.format("import pandas", "pandas.read_csv(sys.argv[1])")


def write_table(rows):
    table, path = synthetic(rows, 12, 7), scratch(f"{rows}.csv")
    words = pl.Series(["north", "south", "east", "west", "centre", "abroad"])
    columns = {f"x{i}": line.round(5) for i, line in enumerate(table.numbers)}
    columns |= {f"z{i}": words.gather(line) for i, line in enumerate(table.codes)}
    pl.DataFrame(columns | {"y": pl.Series(["no", "yes"]).gather(table.labels)}).write_csv(path)
    return path


def reading(code, path):
    run = process(sys.executable, "-c", code, path)
    return Timed(float(run.result), None, run.megabytes)


def run():
    large, small = write_table(1_360_000), write_table(136_000)
    ours = reading(OURS, large)
    check = f"{ours.seconds / reading(OURS, small).seconds:.1f}× the time of a tenth of the rows"
    record(
        f"Read and type a {large.stat().st_size / 1e6:.0f} MB CSV",
        ours,
        "pandas.read_csv",
        reading(PANDAS, large),
        check,
    )


if __name__ == "__main__":
    run()
