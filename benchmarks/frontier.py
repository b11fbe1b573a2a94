"""python -m benchmarks.frontier [LINE...] prints how good the probabilities are on twelve tables.

Each tool trains on two thirds of a table, on one thread, and gives probabilities for the rest.
Log loss is a share of CatBoost's on the same table, as a geometric mean. AUC is the mean over
tables, and over classes against the rest. CPU seconds are for all the tables: reading, training
and predicting, but not compiling.
"""

import argparse
import json
import os
import sys
import time
import warnings
from dataclasses import dataclass, fields
from functools import partial
from statistics import fmean, geometric_mean

os.environ["POLARS_MAX_THREADS"] = "1"  # Polars reads it once, on being imported

import numpy as np
import pandas as pd
import polars as pl
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

import terazi
from benchmarks.harness import scratch, shared
from terazi.messages.errors import Notice

MODELS = ["ensemble", "boost", "additive", "mlp", "logistic", "forest"]
RECOMMENDED = "recommended"
STORED = {
    "autogluon": "AutoGluon, medium preset, without its two neural networks (stored)",
    "terazi_1_0_0": "terazi 1.0.0, the model that `compare` recommends (stored)",
}
LEAST_PROBABILITY = 1e-15
WARM_UP_ROWS = 300


@dataclass(frozen=True)
class Figures:
    log_loss: float
    auc: float
    accuracy: float
    cpu_seconds: float


@dataclass(frozen=True)
class Split:
    """Two files. Counting from 0, the rows whose number is divisible by 3 are the test third."""

    name: str
    train: os.PathLike
    test: os.PathLike
    target: str
    actual: np.ndarray

    @classmethod
    def of(cls, name, most_rows=None):
        cells = pl.read_csv(shared("data", "frontier", f"{name}.csv.gz"), infer_schema=False)
        cells, target = cells[:most_rows], cells.columns[-1]
        tested = pl.int_range(pl.len()) % 3 == 0
        train, test = (scratch(f"{name}-{len(cells)}-{part}.csv") for part in ("train", "test"))
        cells.filter(~tested).write_csv(train)
        cells.filter(tested).drop(target).write_csv(test)
        return cls(name, train, test, target, cells.filter(tested)[target].to_numpy())


def run_terazi(line, split):
    if line == RECOMMENDED:
        model = terazi.compare(split.train, target=split.target, jobs=1).model
        print(f"{split.name}: compare recommends {model.name}", file=sys.stderr)
    else:
        model = terazi.train(split.train, target=split.target, model=line)
    return model.classes, model.predict_proba(split.test)


def run_catboost(split):
    """With its defaults. Dates are numbers, and every other column of words is a category."""
    from catboost import CatBoostClassifier

    train, test = (
        pd.read_csv(path, keep_default_na=False, na_values=[""], low_memory=False)
        for path in (split.train, split.test)
    )
    labels, categories = train.pop(split.target), []
    for name in train.select_dtypes(exclude="number"):
        is_date = train[name].dropna().str.match(r"\d{4}-\d\d-\d\d").all()
        for part in (train, test):
            part[name] = days_since_1970(part[name]) if is_date else part[name].fillna("")
        if not is_date:
            categories.append(name)
    model = CatBoostClassifier(thread_count=1, verbose=False, allow_writing_files=False)
    model.fit(train, labels, cat_features=categories)
    return model.classes_, model.predict_proba(test, thread_count=1)


def days_since_1970(dates):
    return (pd.to_datetime(dates, format="ISO8601") - pd.Timestamp(0)) / pd.Timedelta(days=1)


def measure(tool, split):
    start = time.process_time()
    classes, probabilities = tool(split)
    seconds = time.process_time() - start
    is_actual = split.actual[:, None] == np.array([str(label) for label in classes])
    of_actual = (probabilities * is_actual).sum(axis=1)
    tested_classes = np.flatnonzero(is_actual.any(axis=0))
    return Figures(
        log_loss=-np.log(np.maximum(of_actual, LEAST_PROBABILITY)).mean(),
        auc=fmean(roc_auc_score(is_actual[:, k], probabilities[:, k]) for k in tested_classes),
        accuracy=is_actual[np.arange(len(is_actual)), probabilities.argmax(axis=1)].mean(),
        cpu_seconds=seconds,
    )


def measure_all(line, tool, splits):
    results = {}
    for split in splits:
        results[split.name] = measure(tool, split)
        print(line, split.name, results[split.name], file=sys.stderr, flush=True)
    return results


def measure_terazi(line, splits):
    tool = partial(run_terazi, line)
    for name in ("bird_strikes", "hpc_jobs"):  # loads the kernels, for two classes and for more
        tool(Split.of(name, WARM_UP_ROWS))
    return measure_all(line, tool, splits)


def stored(reference, tool):
    return {
        name: Figures(*(table["results"][tool][field.name] for field in fields(Figures)))
        for name, table in reference.items()
    }


def loss_ratios(results, catboost):
    return {name: each.log_loss / catboost[name].log_loss for name, each in results.items()}


def print_summary(lines, catboost):
    print("| tool | log loss | AUC | accuracy | CPU s |", "| --- " * 5 + "|", sep="\n")
    for title, results in lines.items():
        tables = results.values()
        print(
            f"| {title} | {geometric_mean(loss_ratios(results, catboost).values()):.3f}"
            f" | {fmean(each.auc for each in tables):.3f}"
            f" | {fmean(each.accuracy for each in tables):.3f}"
            f" | {sum(each.cpu_seconds for each in tables):.0f} |"
        )


def print_ensemble(ratios):
    print("\n| table | the ensemble's log loss, as a share of CatBoost's |\n| --- | --- |")
    for name, ratio in ratios.items():
        print(f"| {name} | {ratio:.3f} |")
    worst = max(ratios, key=ratios.get)
    print(f"\nThe worst is {worst}, at {ratios[worst]:.3f}.")


def title_of(line):
    if line == RECOMMENDED:
        return "terazi, the model that `compare` recommends"
    return f"terazi, `train --model {line}`"


def main():
    reference = json.loads(shared("reference", "frontier.json").read_text())["tables"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "lines",
        nargs="*",
        default=[*MODELS, RECOMMENDED],
        metavar="LINE",
        help=f"a model's SPEC, or {RECOMMENDED}; by default %(default)s",
    )
    parser.add_argument(
        "--stored-catboost", action="store_true", help="take its stored figures, and do not run it"
    )
    parser.add_argument("--tables", nargs="+", choices=list(reference), default=list(reference))
    arguments = parser.parse_args()
    reference = {name: reference[name] for name in arguments.tables}
    splits = [Split.of(name) for name in reference]

    warnings.simplefilter("ignore", Notice)
    title = "CatBoost, defaults, told which columns are categories"
    with threadpool_limits(1):
        ours = {line: measure_terazi(line, splits) for line in arguments.lines}
        if arguments.stored_catboost:
            title, catboost = f"{title} (stored)", stored(reference, "catboost")
        else:
            catboost = measure_all("catboost", run_catboost, splits)

    lines = {title_of(line): results for line, results in ours.items()} | {title: catboost}
    lines |= {title: stored(reference, tool) for tool, title in STORED.items()}
    print_summary(lines, catboost)
    if "ensemble" in ours:
        print_ensemble(loss_ratios(ours["ensemble"], catboost))


if __name__ == "__main__":
    main()
