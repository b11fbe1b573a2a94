"""The default comparison on very long tables, a very wide one, and one of very many classes.

python -m benchmarks.shapes [SHAPE...] prints that table of docs/performance.md.

The recommended model is saved and scored on fresh rows, beside `boost` and `logistic` alone.
"""

import argparse
import json

import numpy as np
import polars as pl

from benchmarks.harness import TERAZI, process, scratch
from benchmarks.tables import synthetic

FRESH_ROWS = 20_000
TIME_LIMIT = 20


def long_table(rows):
    table = synthetic(rows, 14, 6)
    columns = {f"x{i}": line.round(4) for i, line in enumerate(table.numbers)}
    for i, line in enumerate(table.codes):
        columns[f"z{i}"] = pl.Series(list("abcdef")).gather(line)
    return pl.DataFrame(columns | {"y": pl.Series(["no", "yes"]).gather(table.labels)})


def wide_table(rows):
    """Of 20,000 columns, 30 say a little about the class."""
    random = np.random.default_rng(0)
    labels, numbers = random.integers(2, size=rows), random.normal(size=(rows, 20_000))
    numbers[:, :30] += 0.8 * labels[:, None]
    return pl.DataFrame(numbers.round(3)).with_columns(y=np.where(labels, "ill", "well"))


def many_classes(rows):
    """Each of 1,000 classes is a cloud around a point of its own, in 20 columns."""
    random = np.random.default_rng(0)
    labels = np.arange(rows) % 1000
    numbers = random.normal(size=(1000, 20))[labels] + random.normal(scale=0.9, size=(rows, 20))
    return pl.DataFrame(numbers.round(3)).with_columns(y="c" + pl.Series(labels).cast(str))


SHAPES = {
    "long": ("300,000 rows, 20 mixed columns", long_table, 300_000, FRESH_ROWS),
    "million": ("1,000,000 rows, 20 mixed columns", long_table, 1_000_000, FRESH_ROWS),
    "wide": ("200 rows, 20,000 columns", wide_table, 200, 1000),
    "classes": ("20,000 rows, 1,000 classes", many_classes, 20_000, FRESH_ROWS),
}


def terazi(*arguments):
    return process(*TERAZI, *arguments, repeats=1)


def fresh_accuracy(model, fresh):
    decided = scratch("decided.parquet")
    terazi("predict", model, fresh, "--output", decided)
    rows = pl.read_parquet(decided)
    return f"{(rows['prediction'].cast(str) == rows['y'].cast(str)).mean():.3f}"


def measure(shape, rivals):
    title, make, rows, fresh_rows = SHAPES[shape]
    frame, model = make(rows + fresh_rows), scratch("model.terazi")
    data, fresh = scratch(f"{shape}.csv"), scratch("fresh.csv")
    frame.head(rows).write_csv(data)
    frame.tail(fresh_rows).write_csv(fresh)
    alone = []
    for rival in rivals:
        terazi("train", data, "--model", rival, "--save", model)
        alone.append(f"{rival} {fresh_accuracy(model, fresh)}")
    variants = {title: []}
    if shape == "long":
        variants[f"the same, with `--time-limit {TIME_LIMIT}`"] = ["--time-limit", TIME_LIMIT]
    for label, options in variants.items():
        run = terazi("compare", data, "--json", "--save", model, *options)
        recommended = json.loads(run.result)["verdict"]["recommended"]
        ours = f"{recommended} {fresh_accuracy(model, fresh)}"
        print(f"| {label} | {run} | {ours} | {', '.join(alone)} |", flush=True)
    if shape == "wide":
        print(f"| the same, `describe` | {terazi('describe', data)} | | |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=SHAPES, help=f"of {', '.join(SHAPES)}")
    parser.add_argument("--rivals", nargs="*", default=["boost", "logistic"])
    arguments = parser.parse_args()
    print("| table | `compare --save` | recommended | alone |", "| --- " * 4 + "|", sep="\n")
    for shape in arguments.shapes:
        measure(shape, arguments.rivals)


if __name__ == "__main__":
    main()
