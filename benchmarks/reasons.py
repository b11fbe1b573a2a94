"""Three reasons for each of 100,000 rows of adult, as a whole command."""

import resource

import polars as pl

from benchmarks.harness import TERAZI, path_of, process, record, scratch

ROWS = 100_000


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run():
    adult = pl.read_csv(path_of("adult.csv.gz"), infer_schema=False)
    rows, few, model = scratch("adult-long.csv"), scratch("adult-few.csv"), scratch("explained")
    adult.sample(ROWS, with_replacement=True, seed=0).write_csv(rows)
    adult.head().write_csv(few)
    for name in ("boost", "ensemble"):
        training = ["train", path_of("adult.csv.gz"), "--model", name, "--save", model]
        process(*TERAZI, *training, repeats=1)
        options = ["--reasons", 3, "--output", scratch("reasons.csv")]
        process(*TERAZI, "predict", model, few, *options, repeats=1)  # compiles the kernels
        before = processor_seconds()
        timed = process(*TERAZI, "predict", model, rows, *options, repeats=1)
        check = f"{processor_seconds() - before:.3g} s of processor time"
        record(f"`predict --reasons 3` with {name}, {ROWS:,} rows of adult", timed, check=check)


if __name__ == "__main__":
    run()
