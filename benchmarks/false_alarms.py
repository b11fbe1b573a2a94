"""python -m benchmarks.false_alarms [MODELS] prints the error rates of `terazi check`.

Each model is chosen by `compare` on a training table of its own, so the rates allow for the chance
in the profile and the promise as well as for that in the checked rows.
"""

import sys
import warnings
from dataclasses import dataclass

import numpy as np
import polars as pl

import terazi

SIZES = (200, 1000, 10_000)


@dataclass(frozen=True)
class Population:
    """Columns of every kind. The class depends on x0 alone, with an AUC of 0.81."""

    columns: int
    positives: float = 0.5

    def rows(self, count, random, *, later=False):
        positive = random.random(count) < self.positives
        makers = [
            lambda: random.normal(size=count),
            lambda: np.where(random.random(count) < 0.1, np.nan, random.lognormal(size=count)),
            lambda: np.array(list("abcd"))[random.choice(4, count, p=[0.6, 0.3, 0.09, 0.01])],
            lambda: np.char.add("v", (random.zipf(1.5, count) % 300).astype(str)),
            lambda: random.poisson(1, count),
        ]
        columns = {f"x{i}": makers[i % len(makers)]() for i in range(self.columns)}
        columns["x0"] += 1.25 * positive
        if self.columns > len(makers):
            offsets = random.integers(0, 365, count) + 365 * later
            days = np.datetime64("2024-01-01") + offsets.astype("timedelta64[D]")
            words = [
                " ".join(f"w{word}" for word in random.integers(50, size=9)[:n])
                for n in range(4, 10)
            ]
            columns |= {"x5": days, "x6": random.choice(words, count)}
        return pl.DataFrame(columns | {"y": np.where(positive, "yes", "no")}).fill_nan(None)

    def model(self, count, random, models):
        kinds = {"nominal": [f"x{i}" for i in range(3, self.columns, 5)]}
        kinds["text"] = ["x6"] if self.columns > 5 else []
        table = self.rows(count, random)
        return terazi.compare(table, models=models, resampling="cv:5", jobs=1, **kinds).model


def shifted(rows, column, random):
    return rows.with_columns(pl.col(column) + int(random.choice([-1, 1])) * rows[column].std())


def shuffled(rows, random):
    return rows.with_columns(pl.col("y").shuffle(int(random.integers(2**31))))


def rates(population, training_rows, n_models, seed=0, sizes=SIZES, models=("logistic", "c45")):
    """The share of checks that fail: on fresh rows of each size, shifted, and shuffled.

    Shuffled rows are just enough for 50 of the rarer class, and count only for a model whose AUC on
    the largest fresh sample is 0.8 or more.
    """
    random = np.random.default_rng(seed)
    alarms = {name: [] for name in (*sizes, "shifted", "shuffled")}
    for _ in range(n_models):
        model = population.model(training_rows, random, list(models))
        for size in sizes:
            result = model.check(population.rows(size, random, later=True)).to_dict()
            alarms[size].append(not result["holds"])
        auc = next(each["score"] for each in result["measures"] if each["metric"] == "auc")
        for column in ("x0", "x1", "x4"):
            rows = population.rows(500, random, later=True).drop("y")
            alarms["shifted"].append(not model.check(shifted(rows, column, random)).holds)
        for _ in range(3 * (auc >= 0.8)):
            rows = population.rows(round(50 / population.positives), random, later=True)
            alarms["shuffled"].append(not model.check(shuffled(rows, random)).holds)
    return alarms


def run(n_models):
    warnings.simplefilter("ignore", terazi.Notice)
    print("| columns | positives | training rows |", *(f"{n:,} fresh |" for n in SIZES), end=" ")
    print("shifted | shuffled |\n" + "| --- " * (len(SIZES) + 5) + "|")
    for columns, positives, training_rows in [
        (5, 0.5, 100),
        (5, 0.5, 300),
        (5, 0.5, 3000),
        (5, 0.1, 300),
        (5, 0.1, 3000),
        (100, 0.5, 100),
        (100, 0.5, 1000),
    ]:
        count = n_models // 4 if (columns, training_rows) == (100, 100) else n_models
        alarms = rates(Population(columns, positives), training_rows, count)
        cells = [f"{sum(each)} of {len(each)}" for each in alarms.values()]
        print(
            f"| {columns} | {positives:.0%} | {training_rows:,} |",
            " | ".join(cells),
            "|",
            flush=True,
        )


if __name__ == "__main__":
    run(int(sys.argv[1]) if sys.argv[1:] else 100)
