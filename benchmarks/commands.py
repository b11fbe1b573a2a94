"""Whole commands: start-up, the default line-up, threads, and large tables."""

import shutil

import polars as pl

from benchmarks.harness import TERAZI, path_of, process, record, scratch
from benchmarks.tables import synthetic


def write_table(rows):
    table, path = synthetic(rows, 10, 10), scratch(f"mixed-{rows}.csv")
    columns = {f"x{i}": line.round(4) for i, line in enumerate(table.numbers)}
    columns |= {
        f"z{i}": pl.Series(list("abcdef")).gather(line) for i, line in enumerate(table.codes)
    }
    pl.DataFrame(columns | {"y": table.labels}).write_csv(path)
    return path


def start_up():
    record("`--help`", process(*TERAZI, "--help"))
    first = process(*TERAZI, "demo", repeats=1, cwd=scratch(""), NUMBA_CACHE_DIR=scratch("cache"))
    record("The first demo, with compilation", first)
    record("The default line-up on credit-g", process(*TERAZI, "compare", path_of("credit-g.arff")))
    process(*TERAZI, "train", write_table(1000), "--save", scratch("small"), repeats=1)
    record("`predict`, one row", process(*TERAZI, "predict", scratch("small"), write_table(1)))


def threads():
    one, two = (process(*TERAZI, "compare", path_of("adult.csv.gz"), "--jobs", n) for n in (1, 2))
    record("The default line-up on adult, two threads", two, "one thread", one)


def large_tables():
    models = [part for name in ("c45", "nb", "tan", "logistic") for part in ("--model", name)]
    paths = write_table(100_000), write_table(1_000_000)
    small, large = (process(*TERAZI, "compare", path, *models, repeats=1) for path in paths)
    check = f"{large.seconds / small.seconds:.1f}× the time of 100,000 rows"
    record("c45, nb, tan and logistic on 1M × 20", large, check=check)
    with scratch("long.csv").open("wb") as long:
        for copy in range(10):
            with paths[1].open("rb") as part:
                part.seek(len(part.readline()) if copy else 0)
                shutil.copyfileobj(part, long)
    command = [
        *TERAZI,
        "predict",
        scratch("small"),
        scratch("long.csv"),
        "--output",
        scratch("out"),
    ]
    record("`predict`, 10 million rows", process(*command, repeats=1))


def run():
    start_up()
    threads()
    large_tables()


if __name__ == "__main__":
    run()
